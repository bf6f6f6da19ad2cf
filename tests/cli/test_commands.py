import csv
import os
import subprocess
import sys

import pytest

from minesweeper import Board, cli, generate
from minesweeper.bot import results
from minesweeper.cli.arguments import ARGUMENTS, SUBCOMMANDS
from minesweeper.cli.options import Options
from minesweeper.cli.parser import parse
from minesweeper.engine.level import Kind, Level
from minesweeper.records.record import Guesses
from tests.support.commands import PROGRAM, SMALL, environment, run, run_json
from tests.support.processes import children_of, is_running, wait_until
from tests.support.stores import rewrite_game


@pytest.mark.parametrize("command", SUBCOMMANDS)
def test_each_command_has_examples(command):
    assert f"examples:\n  minesweeper {command}" in run(command, "--help").out


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("fly", 2, "invalid choice"),
        ("", 2, "minesweeper text"),
        ("play 300x2", 2, "1 to 255"),
        ("play --theme neon", 2, "no theme"),
        ("play expert --board x", 2, "does not go with a LEVEL"),
        ("generate --random --logic hard", 2, "does not go with"),
        ("generate --count 0", 2, "at least 1"),
        ("generate --seed many", 2, "not a whole number"),
        ("generate --start 0,0", 2, "off the board"),
        ("generate --count 2 --format mbf", 2, "one board"),
        ("generate 9x9/70", 1, "no-guess"),
        ("convert missing\x1b[2J", 2, "missing\\x1b[2J: "),
        ("convert .", 2, ".: "),
        ("convert 9x9:4,2,mzz", 2, "does not belong"),
        ("review last", 2, "no game is stored"),
        ("export 99999999999999999999", 2, "there is no game"),
        ("text --resume", 1, "no unfinished game"),
    ],
)
def test_an_error_is_one_line_with_its_cause(line, status, cause):
    result = run(*line.split(), status=status)
    assert cause in result.err
    assert (result.err.count("\n"), result.out) == (1, "")


def test_generate_and_convert():
    board = generate("expert", seed=7, start=(4, 4))
    arguments = ["generate", "e", "--seed", "7", "--start", "4,4"]
    grids = run(*arguments, "--count", "3").out.split("\n\n")
    assert Board.parse(grids[0]) == board
    assert len(set(grids)) == 3
    assert run(*arguments, "--format", "code").out == board.code + "\n"
    mbf = run("convert", board.code, "--format", "mbf").stdout
    assert Board.parse(run("convert", "-", stdin=mbf).out).mines == board.mines


def test_a_closed_pipe_is_no_error():
    command = [*PROGRAM, "generate", "--count", "1000000"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_analyze_counts_flags_as_mines_unless_told_not_to():
    position = "2x2x1\nF1\nH1\n"
    trusting = run_json("analyze", "-", stdin=position)
    assert trusting["probabilities"] == [[1, None], [0, None]]
    assert (trusting["safe"], trusting["certain_mines"]) == ([[1, 2]], [[1, 1]])
    assert "takes the flags" in trusting["hint"]["text"]
    doubting = run_json("analyze", "-", "--ignore-flags", stdin=position)
    assert (doubting["exact"], doubting["hint"]["kind"]) == (True, "guess")
    assert "50%" in run("analyze", "-", "--ignore-flags", stdin=position).out
    assert "--ignore-flags" in run("analyze", "-", stdin="2x2x1\nF1\nF1", status=2).err
    assert run_json("analyze", "-", stdin="2x1x1\nH1")["hint"] is None


def test_export_review_and_stats(file_with):
    run("text", "--board", file_with(SMALL), stdin="5 3\n")
    assert "unfinished" in run("export", "last", status=2).err
    run("text", "--resume", stdin="4 4\n")
    review = run_json("review", file_with(run("export", "1").out.encode("utf-16"), "record"))
    assert review == run_json("review", "last")
    assert [move["verdict"] for move in review["moves"]] == ["proven", "proven", "blunder"]
    assert (review["result"], review["3bv"], review["width"]) == ("lost", 3, 5)
    assert "provably a mine" in run("review", "1").out
    assert "5x4/2" in run("stats").out.partition("Latest games")[2]
    (row,) = csv.DictReader(run("stats", "--csv").out.splitlines())
    assert (row["id"], row["level"], row["result"]) == ("1", "5x4/2", "lost")


def test_stored_text_stays_text(home):
    run("text", stdin="1 1\n")
    rewrite_game(1, started="=cmd()", kind="\x1b[2J")
    assert ",'=cmd()," in run("stats", "--csv").out
    assert "\x1b" not in run("stats", "--csv").out + run("stats").out


def test_the_bot_gives_the_same_result_for_any_jobs():
    one, two = (run_json("bot", "b", "--games", "40", "--seed", "1", "--jobs", n) for n in "12")
    assert one["interval"][0] < one["win_rate"] == two["wins"] / 40 < one["interval"][1]


def test_ctrl_c_prints_the_bots_result_so_far(terminal):
    bot = terminal("bot", "beginner", "--games", "10000000", "--jobs", "2")
    bot.wait_for("% won")
    bot.send("\x03")
    assert bot.finish() == 0
    assert "Win rate" in bot.text


def test_the_bot_runs_on_more_processes_than_windows_can_wait_on():
    one, many = (list(results(Level(4, 4, 3), "safe", 1, 70, jobs)) for jobs in (1, 64))
    assert one == many


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
@pytest.mark.parametrize("victim", ["first worker", "second worker", "parent"])
def test_no_kill_leaves_the_bot_hanging(terminal, victim):
    bot = terminal("bot", "beginner", "--games", "10000000", "--jobs", "2")
    bot.wait_for("% won")
    first, second = children_of(bot.process.pid)
    os.kill({"first worker": first, "second worker": second}.get(victim, bot.process.pid), 9)
    assert bot.finish() == (-9 if victim == "parent" else 1)
    assert ("a worker process was killed" in bot.text) == (victim != "parent")
    wait_until(lambda: not (is_running(first) or is_running(second)))


def test_all_but_the_full_screen_works_without_curses(home):
    script = "import sys; sys.modules['curses'] = None; from minesweeper import *; "
    run("-c", script + "assert generate().mines", program=[sys.executable])
    assert not home.exists()
    script += "from minesweeper.cli import main; sys.exit(main(['text']))"
    assert "Mines left" in run("-c", script, program=[sys.executable], stdin="1 1").out


@pytest.mark.parametrize("line", ["", "play expert", "play beginner"])
def test_a_call_that_skips_argparse_means_the_same(line):
    quick, full = cli._parse(line.split()), parse(line.split())
    assert all(getattr(quick, name) == getattr(full, name) for name in Options.__annotations__)


def test_each_argument_has_its_field_and_no_other_name_has():
    names = {name.partition(":")[0].lstrip("-").replace("-", "_") for name in ARGUMENTS}
    assert set(Options.__annotations__) == {"handler", *names}


def test_words_reach_a_command_as_values():
    options = parse(["play", "--logic", "HARD", "--guesses", "Fair"])
    assert options.logic is Kind.HARD and options.guesses is Guesses.FAIR
    assert parse(["analyze", "-", "--signs", "x=f"]).signs == {"X": "F"}


def test_an_import_with_no_date_has_its_time_in_json_and_an_empty_csv_field(home, file_with):
    run("text", "--board", file_with(SMALL), stdin="5 3\n5 4\n")
    rewrite_game(1, started="", origin="imported")
    (row,) = csv.DictReader(run("stats", "--csv").out.splitlines())
    (level,) = run_json("stats")["levels"]
    assert row["started"] == ""
    assert "Best times: 5x4/2" in run("stats").out
    assert level["best_times"] == [{"id": 1, "seconds": float(row["seconds"]), "started": ""}]


def test_the_help_says_what_competition_turns_off():
    words = " ".join(run("play", "--help").out.split())
    assert "Tab, flagging from a number or flag mode" in words

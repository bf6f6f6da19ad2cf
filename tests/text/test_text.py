import re

import pytest

from minesweeper import Board
from minesweeper.engine.game import Rules
from minesweeper.play import start
from tests.support.commands import SMALL, run, run_json
from tests.support.sessions import grant_xp


@pytest.fixture
def rosetta(file_with):
    return lambda *lines: run("text", "--board", file_with(SMALL), stdin="\n".join(lines)).out


@pytest.fixture
def classic(file_with):
    def play(*lines, grid=SMALL):
        typed = "\n".join(["1", *lines])
        return run("text", "--style", "classic", "--board", file_with(grid), stdin=typed).out

    return play


def test_rosetta_deals_six_by_four_with_three_or_four_mines():
    outputs = [run("text", "--seed", str(seed), stdin="1 1").out for seed in range(5)]
    assert {output.split(" on a")[0] for output in outputs} == {"3 mines", "4 mines"}
    assert all("4 | . . . . . . |" in output and "You lost" not in output for output in outputs)


def test_rosetta_is_won_by_exact_marks(rosetta):
    output = rosetta("m 4 3", "M (4, 4)")
    assert "3 |     2 ? . |" in output
    assert "4 |     2 + 2 |" in output
    assert "You won" in output


def test_marking_everything_does_not_win(rosetta):
    assert "You won" not in rosetta("m 5 3", "m 5 4", "m 4 3", "m 4 4")


def test_a_rosetta_loss_shows_the_solution_and_offers_undo(rosetta):
    output = rosetta("m 5 3", "4,3", "undo", "m 5 3", " 5   3 ", "(5, 4)")
    assert "3 |     2 * - |" in output
    assert "You lost. Avoidable" in output
    assert "You won, as practice" in output
    assert run_json("stats")["games"][0]["result"] == "lost"


def test_bad_lines_get_a_reason_and_cost_nothing(rosetta):
    output = rosetta("nonsense", "9 9", "1 1", "x y", "", "row", "\x1b[2J", "7" * 5000, "undo")
    for reason in ["not a move", "off the board", "already open", "not a column", "which row"]:
        assert reason in output
    assert "\x1b" not in output
    assert output.count("Mines left") == 1
    assert not run_json("stats")["games"][0]["assisted"]


def test_the_helpers(rosetta, store):
    grant_xp(store, 30)
    lines = ["help", "hint", "hint", "hint", "row 3", "power", "power probe 4 3", "chord 5 2"]
    output = rosetta(*lines, "quit", "5 4")
    assert "A safe move exists." not in output
    assert "first. Type hint again for more." in output
    assert "(5,3) is safe" in output
    assert "Row 3: columns 1 to 2 empty; column 3 number 2; columns 4 to 5 hidden." in output
    assert "unlocks at Scout" in output
    assert "3 |     2 * 2 |" in output
    assert "You won" not in output


def test_a_hint_makes_the_game_assisted(rosetta):
    assert "Assisted: half XP" in rosetta("hint", "5 3", "5 4")
    assert run_json("stats")["games"][0]["assisted"]


def test_the_end_of_input_keeps_the_game_and_its_style(classic):
    assert "text --resume" in classic("3 4 y")
    output = run("text", "--resume", stdin="3 5\n4 5\n").out
    assert "3 | 0 0 2 M * |" in output
    assert "You won" in output


@pytest.mark.parametrize("style", ["rosetta", "classic"])
@pytest.mark.parametrize("flags_win", [False, True])
def test_a_win_by_marks_is_promised_only_under_rules_that_have_it(store, style, flags_win):
    start.given_game(store, Board.parse(SMALL), Rules(flags_win=flags_win)).close()
    output = run("text", "--resume", "--style", style, stdin="help\n").out
    assert "every safe cell" in output
    assert ("mark exactly the mines" in output) == flags_win


def test_classic_has_its_menu_before_and_after(classic):
    output = classic("3 5 y", "3 5 n", "4,5", "7", "1", "0")
    assert output.count("1  play") == 2
    assert "Type 1 to play or 0 to exit" in output
    assert output.index("1  play") < output.index("You won") < output.rindex("2 mines")


def test_a_classic_loss_shows_both_boards(classic):
    output = classic("3 4", "0")
    assert "Your board:\n    1 2 3 4 5\n1 | 0 0 0 0 0 |\n2 | 0 0 1 1 1 |\n3 | 0 0 2 # * |" in output
    assert "4 | 0 0 2 # 2 |" in output
    assert "\a" not in output


def test_the_flood_opens_marks_in_classic_only(file_with):
    board = file_with("S*....\n")
    assert (
        "You won"
        in run("text", "--style", "classic", "--board", board, stdin="1\n1 5 y\n1 6\n1 3").out
    )
    assert "? " in run("text", "--board", board, stdin="m 5 1\n6 1").out.split("Mines left")[2]


def test_classic_labels(classic):
    assert "1 2 3 4 5 6 7 8 9 A B C\n" in (output := classic("1 c Y", grid="S*" + "." * 10))
    assert "* M |" in output
    assert re.search("39 40\n", classic(grid="S*" + "." * 38))


def test_no_guess_failure_offers_a_random_board():
    output = run("text", "9x9/70", "--no-guess", stdin="5 5\nn\n5 5\ny\n").out
    assert output.count("Play a random board instead?") == 2
    assert run_json("stats")["games"][0]["boards"] == "random"


def test_the_bell_rings_on_a_terminal_however_dumb(terminal, file_with):
    game = terminal("text", "--style", "classic", "--board", file_with(SMALL), TERM="dumb")
    game.send("1\n3 4\n0\n")
    assert game.finish() == 0
    assert b"\a" in game.output
    assert b"\x1b" not in game.output


def test_spoken_says_what_changed_and_prints_no_grid():
    out = run(
        "text",
        "--style",
        "spoken",
        "--board",
        Board.parse(SMALL).code,
        stdin="m 4 3\naround 3 2\nnumbers\ncolumn 4\n5 3\n4 4\nrow 1\naround\nhint\nrow 99\nundo\n",
    ).out
    for words in [
        "16 cells opened, in columns 1 to 5 and rows 1 to 4. At the edge: number 1 at (3,2)",
        "(4,3) is flagged.",
        "(3,2) is number 1. Around it: empty at",
        "4 unfinished numbers.\n1 at (4,2): 1 flagged; hidden (5,3).",
        "Column 4: row 1 empty; row 2 number 1; row 3 flagged; row 4 hidden.",
        "(5,3) is number 2.",
        "(4,4) is an exploded mine.\nYou lost. Avoidable: (4,4) was provably a mine.\n(4,4) was a "
        "mine",
        "Row 1: columns 1 to 5 empty.",
        "That is off the board",
        "(4,4) is hidden.",
    ]:
        assert words in out
    assert "|" not in out


def test_classic_names_cells_row_first_and_reads_after_the_end():
    out = run(
        "text",
        "--style",
        "classic",
        "--board",
        Board.parse(SMALL).code,
        stdin="1\nhint\nhint\nhint\n3 4\nrow 3\n0\n",
    ).out
    assert (
        "(3,5) is safe: one number.\nThe corner 1 at (2,3) has just 1 hidden neighbour, so (3,4) "
        "is a mine." in out
    )
    assert "Avoidable: (3,4) was provably a mine." in out
    assert "column 4 exploded mine" in out


def test_the_verdict_on_the_hints_guess_tells_of_no_better_one():
    out = run("text", "--board", "6x4:0,0,mb48a8c", stdin="3 3\nhint\n3 4\n").out
    assert "The best guess is (3,4)" in out
    assert "risk; the best there was." in out

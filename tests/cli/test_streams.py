"""Text from a file can't act on the terminal or forge a line, and our own codes still work."""

import sys

import pytest

from minesweeper import Board
from minesweeper.cli import analysis, completion, main
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.streams import safe_streams
from minesweeper.formats.replays.record_json import write_record
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.text.console import ring
from tests.support.commands import SMALL, run
from tests.support.links import evfs, zipped

FORGED = "\x1b[2J\x9b\r\nforged\u2028"
SPELLED = r"\x1b[2J\x9b\r\nforged\u2028"


def test_a_power_ups_name_is_spelled_out_in_a_review(file_with):
    board = Board.parse(SMALL)
    entries = [Entry(0, Move.DIG, ((1, 1),)), Entry(900, Move.UNCOVER, ((5, 3),), FORGED)]
    record = Record(board.level, "random", Origin.IMPORTED, "", entries, board)
    assert f"before the {SPELLED} at (5,3)" in run("review", file_with(write_record(record))).out


def test_the_name_of_a_file_or_a_member_is_spelled_out(file_with):
    assert SPELLED in run("review", FORGED, status=2).err
    for archive in (zipped({FORGED: b"x"}), zipped({FORGED: evfs({"game": b"x"})})):
        result = run("import", file_with(archive), status=2)
        assert SPELLED in result.out and SPELLED in result.err


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize(
    ("text", "shown"),
    [("\x1b]0;title\a\r\nnext", "\\x1b]0;title\\x07\\r\nnext"), ("é\x9b\u202e", "é\\x9b\\u202e")],
)
def test_whatever_a_command_prints_is_made_safe(monkeypatch, capsys, stream, text, shown):
    monkeypatch.setattr(completion, "completion", lambda _: print(text, file=getattr(sys, stream)))
    assert main(["completion", "bash"]) == 0
    assert "".join(capsys.readouterr()) == f"{shown}\n"


def test_our_colours_pass(monkeypatch, capsys, file_with):
    monkeypatch.setattr(analysis, "_shows_colour", lambda: True)
    assert main(["analyze", file_with("4x2x1\nH100\nH100\n")]) == 0
    assert "\x1b[35m 50%\x1b[m" in capsys.readouterr().out


def test_the_bell_and_the_progress_bar_pass(monkeypatch, capsys, time):
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    with safe_streams():
        ring()
        bar = ProgressBar()
        for _ in range(2):
            bar.show(1, "done")
            time.wait(1)
        bar.clear()
    assert capsys.readouterr() == ("\a", f"\r[{'#' * 30}] done\r{' ' * 37}\r")

"""What a command gets for the name that it was given, and what it says where that is wrong."""

import sys

import pytest

from minesweeper import Board, InputError, Position
from minesweeper.formats.load import load_board, load_position, load_record, read_paste
from minesweeper.formats.mbf import write_mbf
from tests.support.commands import SMALL

BOARD = Board.parse(SMALL)


def refusal(read, *arguments):
    with pytest.raises(InputError) as caught:
        read(*arguments)
    return str(caught.value)


def test_a_code_stands_for_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load_board(BOARD.code) == load_board(f"try {BOARD.code}") == BOARD
    assert refusal(load_board, "5x4:zz") == "'z' does not belong in a board code"
    assert refusal(load_board, "5x4.txt") == "5x4.txt: no such file or directory"
    assert refusal(load_board, "a\0b") == "a\0b: that is no file name"


def test_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert refusal(load_board, "-") == "standard input: it is closed"


def test_signs_reach_the_readers(file_with):
    assert load_board(file_with(SMALL.replace("*", "m")), {"M": "*"}) == BOARD
    assert (
        str(load_position(file_with("2x2x1\no1\no1"), None, {"O": "H"}).position) == "2x2x1\nH1\nH1"
    )


def test_the_total_of_a_position_comes_from_the_file_or_the_option(file_with):
    assert not load_position(file_with("H1\nH1")).position.has_total
    assert load_position(file_with("H1\nH1"), 1) == load_position(file_with("2x2x1\nH1\nH1"), 1)
    cause = refusal(load_position, file_with("2x2x1\nH1\nH1"), 2)
    assert cause.endswith(": it says 1 mines, and --mines 2; drop the option")


@pytest.mark.parametrize(
    ("load", "data", "cause"),
    [
        (load_record, SMALL, "this is not a replay or a game record"),
        (load_record, " [1, 2]", "this is not a replay or a game record"),
        (load_record, write_mbf(BOARD), "only its board can be read, not moves; play it with"),
        (load_position, write_mbf(BOARD), "this is not text; a position starts with a line such"),
        (load_board, '{"format": 1}', "this is not a game record"),
        (load_board, "..*..........**.", "line 1: these 16 cells may be one row or a grid"),
        (load_board, "", "it is empty"),
    ],
    ids=lambda value: getattr(value, "__name__", repr(value)),
)
def test_a_file_of_the_wrong_kind_is_named_for_what_it_is(file_with, load, data, cause):
    assert f": {cause}" in refusal(load, file_with(data))


def test_a_paste_is_a_board_or_a_position():
    assert read_paste(SMALL) == BOARD
    assert read_paste("2x2x1\nH1\nH1") == Position.parse("2x2x1\nH1\nH1")


@pytest.mark.parametrize(
    ("text", "legend"),
    [
        ("..*\n.o.", "for a safe cell"),
        ("HH*\nHo1", "for an open cell"),
        ("H11\n1o1", "for an open cell"),
        ("..*\n.o.\nMines left: 1", "for an open cell"),
    ],
)
def test_a_bad_paste_is_refused_as_what_it_looks_like(text, legend):
    assert legend in refusal(read_paste, text)

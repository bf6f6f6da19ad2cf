"""What an exported EVF or RAWVF says about its game."""

import struct

import pytest

from minesweeper import Board, InputError, __version__
from minesweeper.formats.load import load_board, read_any
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.rawvf import write_rawvf
from minesweeper.formats.replays.record_json import write_record
from minesweeper.records.record import Entry, Flaw, Guesses, Move, Origin, Record
from tests.support.commands import SMALL

BOARD = Board.parse(SMALL)
WIN = [(0, "dig", (1, 1)), (500, "dig", (5, 3)), (1250, "dig", (5, 4))]


def game(moves=WIN, **changes):
    entries = [Entry(ms, Move(move), tuple(cells)) for ms, move, *cells in moves]
    record = Record(BOARD.level, "normal", Origin.DEALT, "2021-06-04T12:39:02Z", entries, BOARD)
    return record._replace(**changes)


@pytest.mark.parametrize(
    ("record", "evf_mode", "rawvf_modes"),
    [
        (game(), 5, []),
        (game(kind="random"), 4, []),
        (game(origin=Origin.CHOSEN), 1, ["Mode: Upk"]),
        (game(flaw=Flaw.BREAK), 1, ["Mode: Upk"]),
        (game([WIN[0], (100, "hint"), *WIN[1:]]), 2, ["Mode: Cheat"]),
        (game(guesses=Guesses.FAIR), 2, ["Mode: Cheat"]),
        (game(guesses=Guesses.STRICT), 2, ["Mode: Cheat"]),
        (game(guesses=Guesses.FAIR, origin=Origin.CHOSEN), 2, ["Mode: Cheat"]),
    ],
)
def test_help_a_guess_rule_or_a_known_board_shows_in_the_mode(record, evf_mode, rawvf_modes):
    assert int.from_bytes(write_evf(record)[8:10]) == evf_mode
    text = write_rawvf(record)
    assert [line for line in text.splitlines() if line.startswith("Mode")] == rawvf_modes
    assert read_any(text.encode()).board_may_be_known == bool(rawvf_modes)


def test_the_text_of_a_rawvf():
    head = (
        f"RawVF_Version: Rev5/Program: minesweeper {__version__}/Timestamp: 2021-06-04T12:39:02Z/"
        "Width: 5/Height: 4/Mines: 2/Marks: Off/Time: 1.250/BBBV: 3/Status: won/"
        "Board:/00000/00000/000*0/000*0/Events:"
    )
    assert write_rawvf(game()).splitlines() == [
        *head.split("/"),
        "0.000 lc 1 1 (8 8)",
        "0.000 lr 1 1 (8 8)",
        "0.500 lc 5 3 (72 40)",
        "0.500 lr 5 3 (72 40)",
        "1.250 lc 5 4 (72 56)",
        "1.250 lr 5 4 (72 56)",
    ]


def test_the_bytes_of_an_evf():
    head = bytes([3, 0x90, 0x80, 4, 5, 0, 2, 16, 0, 5, 0, 3]) + (1250).to_bytes(3)
    times = "1622810342000000", "1622810343250000"
    texts = "\0".join([f"minesweeper {__version__}", "", "", "", *times, "", "", ""]).encode()
    events = b"".join(
        bytes([kind]) + ms.to_bytes(3) + struct.pack(">HH", x, y)
        for ms, x, y in [(0, 8, 8), (500, 72, 40), (1250, 72, 56)]
        for kind in (2, 3)
    )
    assert write_evf(game()) == head + texts + b"\x00\x04\x20" + events + b"\xff"
    assert write_evf(game([WIN[0], (9, "flag", (4, 3)), (20, "dig", (4, 4))]))[1] == 0


def test_an_evf_holds_a_time_of_three_bytes():
    assert write_evf(game([WIN[0], (2**24 - 1, "dig", (4, 4))]))[12:15] == b"\xff\xff\xff"
    with pytest.raises(InputError, match=r"^EVF holds at most 4 hours and 39 minutes; use"):
        write_evf(game([WIN[0], (2**24, "dig", (4, 4))]))


@pytest.mark.parametrize("write", [write_record, write_rawvf])
def test_an_exported_game_gives_its_board(file_with, write):
    assert load_board(file_with(write(game()))).mines == BOARD.mines

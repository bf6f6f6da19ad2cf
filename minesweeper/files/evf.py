"""Writing EVF, version 3. It says nothing about the player or the machine."""

import struct

from minesweeper import __version__
from minesweeper.clock import moment_of
from minesweeper.engine.level import Kind
from minesweeper.errors import InputError
from minesweeper.files.mouse import CELL_PIXELS, events_of, pixels
from minesweeper.records.record import Guesses, Record, Result
from minesweeper.records.timeline import Timeline

_VERSION, _WON, _NO_FLAGS, _NO_QUESTION_MARKS, _NO_CHECKSUM = 3, 0x80, 0x10, 0x80, b"\xff"
_KINDS = {"lc": 2, "lr": 3, "rc": 4, "rr": 5}
_KNOWN_BOARD, _ASSISTED, _OPENING_START, _NO_GUESS = 1, 2, 4, 5
_MOST_MS = 2**24 - 1


def _mode(timeline: Timeline) -> int:
    """Never the standard one, on which the field's rankings are played."""
    record = timeline.record
    if timeline.assisted or record.guesses != Guesses.LUCK:
        return _ASSISTED
    if record.board_may_be_known or timeline.flaw:
        return _KNOWN_BOARD
    return _OPENING_START if record.kind == Kind.RANDOM else _NO_GUESS


def write_evf(record: Record) -> bytes:
    events, timeline = events_of(record, "EVF"), Timeline(record)
    summary, board = timeline.summary(), timeline.game.board
    if summary.ms > _MOST_MS:
        raise InputError("EVF holds at most 4 hours and 39 minutes; use --format record")
    flags = _WON * (summary.result == Result.WON) | _NO_FLAGS * summary.no_flags
    size = board.height, board.width, board.level.mines, CELL_PIXELS
    head = struct.pack(
        ">5BHBHH", _VERSION, flags, _NO_QUESTION_MARKS, *size, _mode(timeline), board.three_bv
    )
    began = 10**6 * moment_of(record.started)
    texts = (
        f"minesweeper {__version__}",
        "",
        "",
        "",
        str(began),
        str(began + 1000 * summary.ms),
        "",
        "",
    )
    grid = board.grid
    bits = "".join(
        str(mine) for y in range(1, grid.height + 1) for mine in grid.row(board.mine_array, y)
    )
    length = -(-len(bits) // 8)
    parts = [head, summary.ms.to_bytes(3), *(text.encode() + b"\0" for text in texts)]
    parts.append(int(bits.ljust(8 * length, "0"), 2).to_bytes(length))
    for event in events:
        # ms-toollib knows one place off the board: just past its far corner.
        x, y = (
            pixels(event.cell)
            if grid.contains(*event.cell)
            else (CELL_PIXELS * grid.width, CELL_PIXELS * grid.height)
        )
        parts.append(bytes([_KINDS[event.kind]]) + event.ms.to_bytes(3) + struct.pack(">HH", x, y))
    return b"".join(parts) + _NO_CHECKSUM

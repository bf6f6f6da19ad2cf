"""Writing EVF, version 3. It says nothing about the player or the machine."""

import struct
from math import ceil

from minesweeper import __version__
from minesweeper.clock import moment_of
from minesweeper.errors import InputError
from minesweeper.formats.replays.mouse_events import CELL_PIXELS, events_of, mode_of, pixels
from minesweeper.records.record import Record, Result
from minesweeper.records.timeline import Timeline

PROGRAM = "minesweeper"  # With our version after it.
_VERSION = 3
_WON, _NO_FLAGS = 0x80, 0x10  # Bits of the summary byte.
_NO_QUESTION_MARKS = 0x80  # A bit of the settings byte.
_NO_CHECKSUM = b"\xff"
_KINDS = {"lc": 2, "lr": 3, "rc": 4, "rr": 5}
_MOST_MS = 2**24 - 1


def write_evf(record: Record) -> bytes:
    events, timeline = events_of(record, "EVF"), Timeline(record)
    summary, board, grid = timeline.summary(), timeline.game.board, timeline.game.grid
    if summary.ms > _MOST_MS:
        raise InputError("EVF holds at most 4 hours and 39 minutes; use --format record")
    flags = _WON if summary.result == Result.WON else 0
    if summary.no_flags:
        flags |= _NO_FLAGS
    data = bytearray([_VERSION, flags, _NO_QUESTION_MARKS, board.height, board.width])
    data += struct.pack(">HBHH", board.level.mines, CELL_PIXELS, mode_of(timeline), board.three_bv)
    data += summary.ms.to_bytes(3)
    began = 10**6 * moment_of(record.started)
    ended = began + 1000 * summary.ms
    # The empty texts would name the player, the country and the machine.
    for text in (f"{PROGRAM} {__version__}", "", "", "", began, ended, "", ""):
        data += f"{text}\0".encode()
    rows = (grid.row(board.mine_array, y) for y in range(1, grid.height + 1))
    bits = "".join(str(mine) for row in rows for mine in row)
    length = ceil(len(bits) / 8)
    data += int(bits.ljust(8 * length, "0"), 2).to_bytes(length)
    # ms-toollib knows one place off the board: just past its far corner.
    outside = CELL_PIXELS * grid.width, CELL_PIXELS * grid.height
    for ms, kind, cell in events:
        place = pixels(cell) if grid.contains(*cell) else outside
        data += bytes([_KINDS[kind]]) + ms.to_bytes(3) + struct.pack(">HH", *place)
    return bytes(data + _NO_CHECKSUM)

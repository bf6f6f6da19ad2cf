"""Replays in EVF version 3, for the tests to import."""

import struct

from tests.support.naive import all_cells

_EVENTS = {"dig": (2, 3), "flag": (4, 5), "chord": (2, 4, 3, 5)}


def evf(board, moves, won):
    """`moves` are (milliseconds, "dig", "flag" or "chord", cell)."""
    size = board.height, board.width, len(board.mines)
    head = struct.pack(">3B2BHBHH", 3, 0x80 * won, 0x80, *size, 16, 0, board.three_bv)
    head += moves[-1][0].to_bytes(3) + b"tests\0\0\0\0" + b"1000000\0" * 2 + b"\0\0"
    bits = "".join("01"[cell in board.mines] for cell in all_cells(board.width, board.height))
    length = -(-len(bits) // 8)
    events = (
        bytes([kind]) + ms.to_bytes(3) + struct.pack(">HH", 16 * x - 8, 16 * y - 8)
        for ms, move, (x, y) in moves
        for kind in _EVENTS[move]
    )
    return head + int(bits.ljust(8 * length, "0"), 2).to_bytes(length) + b"".join(events) + b"\xff"

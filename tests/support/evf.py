"""Replays in EVF version 3, for the tests to import."""

import struct

from tests.support.naive import all_cells

_EVENTS = {"dig": "lc lr", "flag": "rc rr", "chord": "lc rc lr rr"}
_KINDS = ["", "mv", "lc", "lr", "rc", "rr", "mc", "mr"]


def evf(board, moves, won):
    """`moves` are (milliseconds, "dig", "flag" or "chord", cell)."""
    return evf_of_events(
        board, [(ms, k, c) for ms, move, c in moves for k in _EVENTS[move].split()], won
    )


def evf_of_events(board, moves, won):
    """A cell of None is off the board."""
    size = board.height, board.width, len(board.mines)
    head = struct.pack(">3B2BHBHH", 3, 0x80 * won, 0x80, *size, 16, 0, board.three_bv)
    head += moves[-1][0].to_bytes(3) + b"tests\0\0\0\0" + b"1000000\0" * 2 + b"\0\0"
    bits = "".join("01"[cell in board.mines] for cell in all_cells(board.width, board.height))
    length = -(-len(bits) // 8)
    events = (
        bytes([_KINDS.index(kind)]) + ms.to_bytes(3) + struct.pack(">HH", 16 * x - 16, 16 * y - 16)
        for ms, kind, cell in moves
        for x, y in [cell or (board.width + 1, board.height + 1)]
    )
    return head + int(bits.ljust(8 * length, "0"), 2).to_bytes(length) + b"".join(events) + b"\xff"

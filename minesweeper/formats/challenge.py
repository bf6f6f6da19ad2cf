"""A challenge: a board, with a player's time and pace on it, as one line for a chat.

The line is letters and digits in either case, so whatever a chat puts between them can be dropped.
They spell a checksum in base 32, and then the rest, masked by a hash of that checksum.
"""

import html
import re
import struct
from base64 import b32decode, b32encode
from binascii import crc32
from contextlib import suppress
from hashlib import shake_128
from itertools import pairwise
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError
from minesweeper.records.pace import Ghost, ghost_of
from minesweeper.records.player_name import read_name
from minesweeper.records.record import Flaw, Origin, Record, Result
from minesweeper.records.timeline import Timeline, without_practice

_PREFIX = "minesweeper-race:"
_NO_NAME = "A friend"
_VERSION = 1
_LEAD = 6  # Bytes: four of the checksum, and two for the length of all that follows it.
# The version, shape, width, height, start, result, whether help was had, and milliseconds.
_HEAD = struct.Struct(">7B?I")
_SPANS = 32  # Of the time. The pace is the share that was open after each, in a byte.
_STEPS_A_SPAN = 16
_SHAPES, _RESULTS = list(SHAPES), list(Result)
_LONGEST_TEXT = 100_000
_DAMAGED = "this challenge is damaged or cut short; ask for it again, and copy the whole line"
# What a chat may put before each line: a colour code, a time, or a name in brackets.
_DRESSING = re.compile(r"\x1b\[[0-9;]*m|\[[-0-9:./, APMapm]{4,25}\]|<[^<>\n:]{1,24}>")


class Challenge(NamedTuple):
    board: Board
    ghost: Ghost


def write_challenge(record: Record, name: str) -> str:
    timeline = Timeline(without_practice(record))
    if not timeline.is_alone:
        raise InputError("a co-op game has no time of your own, so it makes no challenge")
    board, ghost = timeline.game.board.with_start(), ghost_of(record)
    assert board.start
    ms, safe = min(ghost.times[-1], 2**32 - 1), board.level.cells - board.level.mines
    knew_the_board = record.origin == Origin.PRACTICE or record.flaw == Flaw.KNOWN_BOARD
    had_help = timeline.assisted or knew_the_board or timeline.lives_used > 0
    place = _SHAPES.index(board.shape), board.width, board.height, *board.start
    body = _HEAD.pack(_VERSION, *place, _RESULTS.index(ghost.result), had_help, ms)
    body += bytes(255 * ghost.opened_at(ms * span // _SPANS) // safe for span in range(_SPANS + 1))
    mines = sum(1 << (y - 1) * board.width + x - 1 for x, y in board.mines)
    body += mines.to_bytes(_bytes_for(board.level.cells)) + (name or _NO_NAME).encode()
    body += b" " * (-(_LEAD + len(body)) % 5)  # So that each letter's bits are checked.
    body = (len(body) + 2).to_bytes(2) + body
    checksum = crc32(body).to_bytes(4)
    return _PREFIX + b32encode(checksum + _masked(body, checksum)).decode().lower()


def is_challenge(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and ":" in text and bool(_after_each_prefix(text))


def read_challenge(text: str) -> Challenge:
    bodies = set(map(_body, _after_each_prefix(text)))
    if len(bodies) > 1:
        raise InputError("this holds more than one challenge; give just one")
    (body,) = bodies
    if body[:1] != bytes([_VERSION]):
        raise InputError("this challenge is from another release; upgrade the game to race it")
    with suppress(struct.error, ValueError, IndexError):
        return _unpacked(body)
    raise InputError(_DAMAGED)


def _after_each_prefix(text: str) -> list[str]:
    bare = re.sub("[^a-z0-9:]", "", _DRESSING.sub("", html.unescape(text)).lower())
    return [rest.replace(":", "") for rest in bare.split(_PREFIX.replace("-", ""))[1:]]


def _body(letters: str) -> bytes:
    """Without the checksum and the length. Any words after the challenge are left unread."""
    with suppress(ValueError):
        start = b32decode(letters[:16], casefold=True)
        length = int.from_bytes(_masked(start[4:_LEAD], start[:4]))
        data = b32decode(letters[: (4 + length) * 8 // 5], casefold=True)
        body = _masked(data[4:], data[:4])
        if len(body) == length > 0 and crc32(body).to_bytes(4) == data[:4]:
            return body[2:]
    raise InputError(_DAMAGED)


def _unpacked(body: bytes) -> Challenge:
    _, shape, width, height, x, y, result, had_help, ms = _HEAD.unpack_from(body)
    mines_at = _HEAD.size + _SPANS + 1
    name_at = mines_at + _bytes_for(width * height)
    bits = f"{int.from_bytes(body[mines_at:name_at]):b}"[::-1]
    mines = [(n % width + 1, n // width + 1) for n, bit in enumerate(bits) if width and bit == "1"]
    board = Board(width, height, mines, (x, y), _SHAPES[shape])
    name = read_name(body[name_at:].decode())
    shares = sorted(body[_HEAD.size : mines_at])
    parts = [step / _STEPS_A_SPAN for step in range(_STEPS_A_SPAN)]
    steps = [low + (high - low) * part for low, high in pairwise(shares) for part in parts]
    safe = board.level.cells - board.level.mines
    opened = [round(safe * share / 255) for share in (*steps, shares[-1])]
    times = [ms * step // len(steps) for step in range(len(opened))]
    return Challenge(board, Ghost(times, opened, _RESULTS[result], name=name, had_help=had_help))


def _bytes_for(cells: int) -> int:
    return (cells + 7) // 8


def _masked(data: bytes, checksum: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(data, shake_128(checksum).digest(len(data)), strict=True))

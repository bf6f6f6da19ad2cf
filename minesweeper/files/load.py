"""Tell a file's format by its content, and read it as a board, a position or a game."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

from minesweeper.engine.board import Board
from minesweeper.engine.position import Position
from minesweeper.errors import InputError
from minesweeper.files.mbf import read_mbf, stated_length, write_mbf
from minesweeper.files.rawvf import looks_like_rawvf, read_rawvf
from minesweeper.files.replays import read_replay, replay_format
from minesweeper.files.source import contents
from minesweeper.history.export import read_record
from minesweeper.history.record import Record
from minesweeper.history.timeline import Timeline
from minesweeper.notation.board_code import looks_like_code
from minesweeper.notation.lines import decode

BOARD_WRITERS: dict[str, Callable[[Board], str | bytes]] = {
    "grid": str,
    "code": lambda board: board.code,
    "mbf": write_mbf,
}


def load_board(name: str) -> Board:
    """`name` is a file, a board code, or `-`."""
    if not os.path.exists(name) and (looks_like_code(name) or re.match(r"\s*\d+x\d+\w*[:#]", name)):
        return Board.parse(name)
    with contents(name) as data:
        found = read_any(data)
    return found if isinstance(found, Board) else Timeline(found).game.board


def load_record(name: str) -> Record:
    with contents(name) as data:
        return read_game(data)


def read_game(data: bytes, scratch: str | None = None) -> Record:
    found = read_any(data, _no_game, scratch)
    if isinstance(found, Board):
        raise InputError("only its board can be read, not moves; play it with `play --board`")
    return found


def _no_game(text: str) -> Record:
    if text.lstrip()[:1] in "{[":
        return read_record(text)
    raise InputError("this is no replay and no game record; `minesweeper export` writes one")


def load_position(name: str) -> Position:
    with contents(name) as data:
        text = _as_text(data)
        if text is None:
            raise InputError("this is not text; a position starts with a line such as 9x9x10")
        return Position.parse(text)


def read_any(
    data: bytes, default: Callable[[str], Board | Record] = Board.parse, scratch: str | None = None
) -> Board | Record:
    """Text with no mark of a format of its own goes to `default`."""
    if len(data) == stated_length(data):
        with suppress(InputError):  # MBF has no magic number, so the length may be chance.
            return read_mbf(data)
    text = _as_text(data)
    if text is None:
        return read_replay(data, scratch) if replay_format(data) else read_mbf(data)
    if re.match(r'\s*\{\s*"', text):
        return read_record(text)
    return read_rawvf(text) if looks_like_rawvf(text) else default(text)


def _as_text(data: bytes) -> str | None:
    text = decode(data)
    return None if re.search("[\0-\x06\x0e-\x19]", text[:4000]) else text

"""Tell a file's format by its content, and read it as a board, a position or a game."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from minesweeper.engine.board import Board
from minesweeper.engine.position import Position
from minesweeper.errors import InputError
from minesweeper.files.mbf import read_mbf, stated_length, write_mbf
from minesweeper.files.rawvf import looks_like_rawvf, read_rawvf
from minesweeper.files.replays import read_replay, replay_format
from minesweeper.files.source import contents, decode
from minesweeper.pastes.board import find_board
from minesweeper.pastes.code import find_code, looks_like_code
from minesweeper.pastes.position import find_position
from minesweeper.pastes.signs import NO_SIGNS, Signs
from minesweeper.records.export import read_record
from minesweeper.records.record import Record, with_mines_moved

BOARD_WRITERS: dict[str, Callable[[Board], str | bytes]] = {
    "grid": str,
    "code": lambda board: board.code,
    "mbf": write_mbf,
}


def load_board(name: str, signs: Signs = NO_SIGNS) -> Board:
    """`name` is a file, a board code, or `-`."""
    if not os.path.exists(name) and (looks_like_code(name) or re.match(r"\s*\d+x\d+\w*[:#]", name)):
        return Board.from_code(find_code(name))
    with contents(name) as data:
        found = read_any(data, partial(_read_board, signs=signs), moves=False)
    if isinstance(found, Board):
        return found
    assert found.board
    return with_mines_moved(found.board, found.entries)


def _read_board(text: str, signs: Signs = NO_SIGNS) -> Board:
    return Board(*find_board(text, signs, may_be_joined=True))


def read_position(text: str, signs: Signs = NO_SIGNS) -> Position:
    """Unlike `Position.parse`, this takes a position with no number of mines."""
    return Position.from_rows(*find_position(text, signs))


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
    raise InputError("this is not a replay or a game record")


def load_position(name: str, mines: int | None = None, signs: Signs = NO_SIGNS) -> Position:
    """`mines` gives the total where the file has none."""
    with contents(name) as data:
        text = _as_text(data)
        if text is None:
            raise InputError("this is not text; a position starts with a line such as 9x9x10")
        position = read_position(text, signs)
        if mines is not None and position.has_total and position.mines != mines:
            raise InputError(
                f"it says {position.mines} mines, and --mines {mines}; drop the option"
            )
        return position.with_total(mines) if mines else position


def read_paste(text: str) -> Board | Position:
    """A board shows its mines, and a position its hidden cells."""
    readers: list[Callable[[str], Board | Position]] = [_read_board, read_position]
    is_our_screen = "Mines left" in text  # In the classic text style, * is a hidden cell.
    if is_our_screen:
        readers.reverse()
    faults = {}
    for read in readers:
        try:
            return read(text)
        except InputError as error:
            faults[read] = error
    raise faults[_read_board if _looks_like_a_board(text) and not is_our_screen else read_position]


def _looks_like_a_board(text: str) -> bool:
    """It has a mine or the head of a code, and no run of hidden cells."""
    return bool(re.search(r"\*|💣|bomb|-1|[0-9]x[0-9]+:", text)) and not re.search("[H⬜]{2}", text)


def read_any(
    data: bytes,
    default: Callable[[str], Board | Record] = Board.parse,
    scratch: str | None = None,
    moves: bool = True,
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
    return read_rawvf(text, moves) if looks_like_rawvf(text) else default(text)


def _as_text(data: bytes) -> str | None:
    text = decode(data)
    head = text[:4000]
    has_control_bytes = re.search("[\0-\x06\x0e-\x19]", head)
    is_undecodable = head.count("\N{REPLACEMENT CHARACTER}") > len(head) / 2
    return None if has_control_bytes or is_undecodable else text

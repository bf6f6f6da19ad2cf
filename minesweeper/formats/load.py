"""Tell a file's format by its content, and read it as a board, a position or a game."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell, cell_name, parse_cell
from minesweeper.engine.layout import Layout
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE, check_same_shape
from minesweeper.engine.sides import Sides
from minesweeper.errors import InputError
from minesweeper.formats.challenge import Challenge, is_challenge, read_challenge
from minesweeper.formats.mbf import read_mbf, stated_length
from minesweeper.formats.pastes.board import find_board
from minesweeper.formats.pastes.position import read_position
from minesweeper.formats.pastes.shared import find_code, naming_what_is_shared, read_shared
from minesweeper.formats.pastes.shared import is_shared as is_shared
from minesweeper.formats.pastes.signs import NO_SIGNS, Signs
from minesweeper.formats.pictures import (
    Loaded,
    picture_format,
    read_picture,
    refuse_picture,
    with_total_of_its_game,
)
from minesweeper.formats.replays.rawvf import looks_like_rawvf, read_rawvf
from minesweeper.formats.replays.record_json import FORMAT, read_record
from minesweeper.formats.replays.toollib import read_replay, replay_format
from minesweeper.formats.source import as_text, contents, decode
from minesweeper.records.record import Record, with_mines_moved

T = TypeVar("T")

_DOUBTS = "Cells in doubt:"
_DIGITS_ALONE = re.compile(r"[\s\[]*+(?:[0-9]\]*+[,;]?[\s\[]*+)++")


def load_board(name: str, signs: Signs = NO_SIGNS, shape: str | None = None) -> Board:
    """`name` is a file, a board code, a link, hex text, or `-`."""
    with contents(name) as data:
        found = read_any(data, partial(_read_board, signs=signs, shape=shape), moves=False)
        check_same_shape(shape, found.level.shape, "its board")
    if isinstance(found, Board):
        return found
    assert found.board
    return with_mines_moved(found.board, found.entries)


def _read_board(text: str, signs: Signs = NO_SIGNS, shape: str | None = None) -> Board:
    return Board(*find_board(text, signs, may_be_joined=True, shape=shape))


def read_code_or_link(text: str) -> Board:
    return _read_board(text) if is_shared(text) else Board.from_code(find_code(text))


def for_one_line(text: str) -> str:
    """A field drops line ends, which tell where a link or a byte in hex ends."""
    if not is_shared(text):
        return text
    with suppress(InputError):
        return _read_board(text).code
    return " ".join(text.split())


def load_record(name: str) -> Record:
    with contents(name) as data:
        return read_game(data)


def load_rival(name: str) -> Record | Challenge:
    with contents(name) as data:
        text = decode(data)
        return read_challenge(text) if is_challenge(text) else read_game(data)


def read_game(data: bytes) -> Record:
    found = read_any(data, _no_game)
    if isinstance(found, Board):
        raise InputError("only its board can be read, not moves; play it with `play --board`")
    return found


def _no_game(text: str) -> Record:
    if FORMAT in text:
        return read_record(text)  # It names the line that is no JSON.
    with naming_what_is_shared(text, read_shared(text)):
        raise InputError("this is not a replay or a game record")


def load_position(
    name: str,
    mines: int | None = None,
    signs: Signs = NO_SIGNS,
    shape: str | None = None,
    sides: Sides | None = None,
) -> Loaded:
    """From text or a screenshot. `mines` gives the total where the file has none, and `sides`
    overrules what it says of its open sides."""
    with contents(name) as data:
        loaded = _read_text_or_picture(data, signs, shape, sides)
        position = loaded.position
        if mines is None:
            return loaded
        if position.has_total and position.mines != mines:
            raise InputError(
                f"it says {position.mines} mines, and --mines {mines}; drop the option"
            )
        if loaded.is_from_picture and sides is None:
            return loaded._replace(position=with_total_of_its_game(position, mines))
        return loaded._replace(position=position.with_total(mines))


def _read_text_or_picture(
    data: bytes, signs: Signs, shape: str | None, sides: Sides | None
) -> Loaded:
    if picture_format(data):
        if signs:
            raise InputError("this is a picture, and --signs is for text; drop the option")
        check_same_shape(shape, SQUARE, "the board in a picture")
        return read_picture(data, sides)
    text = as_text(data)
    if text is None:
        raise InputError("this is not text; a position starts with a line such as 9x9x10")
    return _read_draft(text, partial(read_position, signs=signs, shape=shape, sides=sides))


def write_draft(position: Position, doubts: frozenset[Cell]) -> str:
    """The doubts share the position's file, so that it is never read without them."""
    names = " ".join(map(cell_name, sorted(doubts)))
    return f"{position}\n{_DOUBTS} {names}\n" if doubts else f"{position}\n"


def load_draft(path: str) -> Loaded:
    """One that the editor keeps, so no guess about pastes can change it."""
    with contents(path) as data:
        return _read_draft(decode(data), Position.from_text)


def _read_draft(text: str, read: Callable[[str], Position]) -> Loaded:
    grid, _, names = text.partition(_DOUBTS)
    position = read(grid)
    doubts = frozenset(map(parse_cell, names.split()))
    if not all(position.grid.contains(*cell) for cell in doubts):
        raise InputError("a cell in doubt is not on the board")
    return Loaded(position, doubts)


def read_dragged(data: bytes) -> Board | Loaded | Record | Challenge:
    """A file that may hold anything but a picture."""

    def read_text(text: str) -> Board | Loaded | Challenge:
        if is_challenge(text):
            return read_challenge(text)
        if _DOUBTS in text:
            return _read_draft(text, read_position)
        found = read_paste(text)
        return Loaded(found) if isinstance(found, Position) else found

    return read_any(data, read_text)


def read_paste(text: str) -> Board | Position:
    """A board shows its mines, and a position its hidden cells."""
    if _DOUBTS in text:
        raise InputError("this draft has cells in doubt; open its file, not its text")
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
    """It is a board's link or digits alone, or has a mine or a code and no run of hidden cells."""
    if _DIGITS_ALONE.fullmatch(text) or isinstance(read_shared(text), Layout):
        return True
    return bool(re.search(r"\*|💣|bomb|-1|[0-9]x[0-9]+:", text)) and not re.search("[H⬜]{2}", text)


def read_any(
    data: bytes, default: Callable[[str], T | Board] = _read_board, moves: bool = True
) -> Board | Record | T:
    """Text with no mark of a format of its own goes to `default`."""
    if len(data) == stated_length(data):
        with suppress(InputError):  # MBF has no magic number, so the length may be chance.
            return read_mbf(data)
    refuse_picture(data)
    text = as_text(data)
    if text is None:
        return read_replay(data) if replay_format(data) else read_mbf(data)
    if re.match(r'\s*\{\s*"', text):
        return read_record(text)
    return read_rawvf(text, moves) if looks_like_rawvf(text) else default(text)

"""Screenshots of other games, from a file or the clipboard, through the optional extra."""

import io
import re
import sys
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.position import Position
from minesweeper.engine.sides import ALL_SIDES, Sides
from minesweeper.engine.usual_levels import is_strip_of_a_level, is_whole_level
from minesweeper.errors import InputError, UnavailableError
from minesweeper.formats.source import contents
from minesweeper.solver.analysis import fits, survey

_MARKS = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "HEIC": rb"....ftyp(?:hei|hev|mif1)",
    "AVIF": rb"....ftypavi",
}
_READABLE = ("PNG", "JPEG", "WebP")


class Look(NamedTuple):
    """What some tiles in doubt have in common."""

    number: int
    dots: tuple[str, ...]  # The glyph's rows, with "#" for ink and " " for none.


class Loaded(NamedTuple):
    """A position as it was read. Nothing may be proven from it while it has doubts."""

    position: Position
    doubts: frozenset[Cell] = frozenset()
    is_from_picture: bool = False
    looks: Mapping[Cell, Look] = {}  # Of the tiles in doubt. Those that look alike share one.


def in_reading_order(cells: frozenset[Cell]) -> list[Cell]:
    return sorted(cells, key=lambda cell: cell[::-1])


def picture_format(data: bytes) -> str | None:
    return next((name for name, mark in _MARKS.items() if re.match(mark, data, re.DOTALL)), None)


def refuse_picture(data: bytes) -> None:
    """For where a board or a game is wanted."""
    if name := picture_format(data):
        advice = "give it" if name in _READABLE else "save it as PNG, and give that"
        raise InputError(
            f"this is a {name} picture, not a board or a replay; for the odds in a screenshot, "
            f"{advice} to `minesweeper analyze` or `minesweeper edit`"
        )


def read_picture(data: bytes, sides: Sides | None = None) -> Loaded:
    """`sides` are the open ones, where the player has named them."""
    name = picture_format(data)
    if name not in _READABLE:
        raise InputError(f"{name or 'such'} pictures are not read; save it as PNG, JPEG or WebP")
    reading = _from_the_extra("minesweeper.formats.screenshots.reading")
    position, looks = reading.read_screenshot(data, sides)
    return Loaded(position, frozenset(looks), True, looks)


def read_clipboard() -> Loaded:
    grabber, file = _from_the_extra("PIL.ImageGrab"), io.BytesIO()
    try:
        found = grabber.grabclipboard()
        if found and not isinstance(found, list):
            found.convert("RGB").save(file, "PNG", compress_level=1)
    except NotImplementedError:
        raise UnavailableError(
            "reading the clipboard needs xclip or wl-paste (xclip on X11, wl-paste on Wayland); "
            "or drag the picture's file here"
        ) from None
    except Exception:  # Pillow has no one error for a damaged picture.
        raise UnavailableError(
            "the clipboard can't be read; drag the picture's file here"
        ) from None
    if not found:
        raise InputError("there is no picture on the clipboard")
    if isinstance(found, list):  # Files that were copied in Windows' Explorer.
        with contents(found[0]) as data:
            return read_picture(data)
    try:
        return read_picture(file.getvalue())
    except InputError as error:
        advice = ". Copying a file in Finder gives only its icon, so drag the file here"
        raise InputError(f"{error}{advice if sys.platform == 'darwin' else ''}") from None


def _from_the_extra(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise UnavailableError(
            "reading pictures needs the `screenshots` extra (Pillow and NumPy); "
            'in your clone, run: python -m pip install ".[screenshots]"'
        ) from None


def with_total_of_its_game(position: Position, mines: int) -> Position:
    """The number of mines can tell whether a picture shows its whole board."""
    whole = position.cells_alone()._replace(mines=mines)
    if is_whole_level(position.width, position.height, mines) and fits(whole):
        return whole
    # Some of the mines must lie beyond a picture that seemed whole.
    is_misfit = not position.open_sides and not fits(whole) and fits(position)
    has_too_many = is_misfit and mines > sum(survey(position).chances.values())
    if has_too_many or is_strip_of_a_level(position.width, position.height, mines):
        position = position.with_open_sides(ALL_SIDES)
    return position.with_total(mines)

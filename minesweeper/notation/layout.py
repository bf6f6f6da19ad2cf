"""What every board format boils down to, and the limits that all of them share."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.errors import InputError, quoted

MAX_SIDE = 255

Cell = tuple[int, int]


class Layout(NamedTuple):
    width: int
    height: int
    mines: Iterable[Cell]
    start: Cell | None = None


def cell_name(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def parse_cell(text: str) -> Cell:
    """`3,4`, `3 4` or `(3, 4)`."""
    match = re.fullmatch(r"[\s(\[]*(-?[0-9]{1,9})[\s,;]+(-?[0-9]{1,9})[\s)\]]*", text)
    if not match:
        raise InputError(f"{quoted(text)} is not a cell; give its column and row, such as 4,2")
    return int(match[1]), int(match[2])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def check_size(width: int, height: int) -> None:
    if not all(isinstance(side, int) and 1 <= side <= MAX_SIDE for side in (width, height)):
        raise InputError(f"sides run from 1 to {MAX_SIDE}, and this board is {width}x{height}")


def check_mine_count(width: int, height: int, mines: int) -> None:
    most = width * height - 1
    if most == 0:
        raise InputError("a 1x1 board has no room for both a mine and a safe cell")
    if not 1 <= mines <= most:
        raise InputError(f"a {width}x{height} board takes 1 to {most} mines, not {mines}")

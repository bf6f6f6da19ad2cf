"""The values in other programs' links: a board's `b` and `m`, and a position's `analysis`."""

import re
from itertools import groupby
from math import ceil
from string import ascii_letters, digits

from minesweeper.engine.layout import Layout
from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.position import Position
from minesweeper.errors import InputError, quoted

_LEVELS = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_BITS = 5  # In a digit of `m`.

_BASE_62 = ascii_letters + digits
# Each kind of cell has a slice of that alphabet, as the digits for the lengths of its runs.
# I is a hidden mine and F a flag, and the numbers leave both out. O is a flag that they count.
_BASES = dict(zip("012345678IHFO", (10, 7, 5, 5, 4, 3, 3, 1, 1, 4, 10, 8, 1), strict=True))
_RUN_DIGITS = [(cell, digit) for cell, base in _BASES.items() for digit in range(base)]
_HEAD = 8  # Letters: two for the width, two for the height and four for the mines.


def _damaged(cause: str) -> InputError:
    return InputError(f"the link is cut off or damaged: {cause}; copy it again")


def read_bitmap(size: str, bitmap: str) -> Layout:
    """The `b` and `m` of Llamasweeper and the ZiNi calculator."""
    if size in _LEVELS:
        width, height = _LEVELS[size]
    elif re.fullmatch("[0-9]{2,6}", size):
        half = len(size) // 2
        width, height = int(size[:half]), int(size[half:])
    else:
        raise _damaged(f"b={quoted(size)} is no size")
    check_size(width, height)
    if stranger := re.search("[^0-9a-vA-V]", bitmap):
        raise _damaged(f"{quoted(stranger[0])} does not belong in m=")
    cells = width * height
    needed = ceil(cells / _BITS)
    if len(bitmap) != needed:
        raise _damaged(f"m= should have {needed} digits for {width}x{height}, not {len(bitmap)}")
    bits = f"{int(bitmap, 2**_BITS):0{needed * _BITS}b}"
    if "1" in bits[cells:]:
        raise _damaged(f"it has a mine outside its {width}x{height} board")
    mines = [(i % width + 1, i // width + 1) for i, bit in enumerate(bits) if bit == "1"]
    return Layout(width, height, mines)


def read_analysis(analysis: str) -> Position:
    """JSMinesweeper's position."""
    if stranger := re.search("[^0-9a-zA-Z]", analysis):
        raise _damaged(f"{quoted(stranger[0])} does not belong in analysis=")
    if len(analysis) <= _HEAD:
        raise _damaged("analysis= holds no cells")
    values = [_BASE_62.index(letter) for letter in analysis]
    width, height, mines = map(_in_base_62, (values[:2], values[2:4], values[4:_HEAD]))
    try:
        check_size(width, height)
        check_mine_count(width, height, mines)
    except InputError as error:
        raise InputError(f"the link's position can't be used: {error}") from None
    cells = _cells(values[_HEAD:], width, height)
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    shown = ["".join(_sign(rows, x, y) for x in range(width)) for y in range(height)]
    return Position.from_rows(shown, mines)


def _in_base_62(values: list[int]) -> int:
    number = 0
    for value in values:
        number = number * len(_BASE_62) + value
    return number


def _cells(values: list[int], width: int, height: int) -> str:
    cells = ""
    for cell, run in groupby((_RUN_DIGITS[value] for value in values), key=lambda pair: pair[0]):
        length = 0
        for _, digit in run:
            if _BASES[cell] == 1:
                length += 1
            else:
                length = length * _BASES[cell] + digit
            if not length:
                raise _damaged("it has a run of no cells")
            if len(cells) + length > width * height:
                raise _damaged(f"it holds more cells than fit {width}x{height}")
        cells += cell * length
    if len(cells) < width * height:
        raise _damaged(f"it holds {len(cells)} of the {width * height} cells of {width}x{height}")
    return cells


def _sign(rows: list[str], x: int, y: int) -> str:
    cell = rows[y][x]
    if cell in "HI":
        return "H"
    if cell in "FO":
        return "F"
    block = "".join(row[max(0, x - 1) : x + 2] for row in rows[max(0, y - 1) : y + 2])
    number = int(cell) + block.count("F") + block.count("I")
    if number > 8:
        raise _damaged(f"it has a {number} in row {y + 1}")
    return str(number)

"""A cell, and the ways in which it is written."""

import re

from minesweeper.errors import InputError, quoted

Cell = tuple[int, int]  # Column and row, from (1, 1).
LABELS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # Of rows and columns, where each has one character.


def cell_name(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def steps_apart(a: Cell, b: Cell) -> int:
    """A diagonal step counts as one, so neighbours are 1 apart."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def parse_cell(text: str) -> Cell:
    """`3,4`, `3 4` or `(3, 4)`."""
    match = re.fullmatch(r"[\s(\[]*(-?[0-9]{1,9})[\s,;]+(-?[0-9]{1,9})[\s)\]]*", text)
    if not match:
        raise InputError(f"{quoted(text)} is not a cell; give its column and row, such as 4,2")
    return int(match[1]), int(match[2])

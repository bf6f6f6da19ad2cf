"""MBF: a byte each for width and height, two for the mine count, then a pair for each mine."""

from minesweeper.errors import InputError
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.notation.layout import Layout


def stated_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])


def mbf_layout(data: bytes) -> Layout:
    """Of data that has its stated length."""
    mines: set[Cell] = set()
    for x, y in zip(data[4::2], data[5::2], strict=True):
        if (x + 1, y + 1) in mines:
            raise InputError(f"the MBF board lists the mine at {cell_name((x + 1, y + 1))} twice")
        mines.add((x + 1, y + 1))
    return Layout(data[0], data[1], sorted(mines))

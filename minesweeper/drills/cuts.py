"""Small boards of any shape: new ones, and those that are cut from a larger one."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import CellSet, Grid, Index, Mask, grid_of
from minesweeper.engine.shapes import check_shape
from minesweeper.errors import InputError
from minesweeper.generator.draw import one_of


@cache
def can_have(shape: str, width: int, height: int) -> bool:
    try:
        check_shape(shape, width, height)
    except InputError:
        return False
    return True


def small_grid(sizes: Sequence[tuple[int, int]], shape: str, source: Random) -> Grid:
    return grid_of(*one_of([size for size in sizes if can_have(shape, *size)], source), shape)


class Box(NamedTuple):
    """Where edges are joined, it may reach past them."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    def widened(self, grid: Grid, left: int, top: int, right: int, bottom: int) -> "Box":
        left, top = self.left - left, self.top - top
        if grid.shape.is_staggered and top % 2 == 0:
            top -= 1  # Or the other rows would be the ones that lie to the right.
        if grid.shape.wraps:
            last_x, last_y = left + grid.width - 1, top + grid.height - 1
        else:
            left, top, last_x, last_y = max(1, left), max(1, top), grid.width, grid.height
        return Box(left, top, min(last_x, self.right + right), min(last_y, self.bottom + bottom))


class Cut:
    """A board of its own, with the same shape. Only its rim has other neighbours than before."""

    def __init__(self, whole: Grid, box: Box) -> None:
        self._whole, self._box = whole, box
        self.grid = grid_of(box.width, box.height, whole.shape_name)

    def index(self, cell: Cell) -> Index:
        x = (cell[0] - self._box.left) % self._whole.width
        y = (cell[1] - self._box.top) % self._whole.height
        return self.grid.index(x + 1, y + 1)

    def part(self, mask: Mask) -> CellSet:
        whole, box = self._whole, self._box
        first = (box.left - 1) % whole.width
        rows = (whole.row(mask, y % whole.height + 1) for y in range(box.top - 1, box.bottom))
        parts = ((row + row)[first : first + box.width] for row in rows)
        return self.grid.bits(self.grid.pad(parts, 0))

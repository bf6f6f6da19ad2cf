"""What every text form of a board boils down to."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.shapes import SQUARE


class Layout(NamedTuple):
    width: int
    height: int
    mines: Iterable[Cell]
    start: Cell | None = None
    shape: str = SQUARE


def write_grid(layout: Layout) -> str:
    rows = [["."] * layout.width for _ in range(layout.height)]
    for x, y in layout.mines:
        rows[y - 1][x - 1] = "*"
    if layout.start:
        rows[layout.start[1] - 1][layout.start[0] - 1] = "S"
    return with_shape_line(layout.shape, "\n".join("".join(row) for row in rows))


def with_shape_line(shape: str, text: str) -> str:
    return text if shape == SQUARE else f"shape: {shape}\n{text}"

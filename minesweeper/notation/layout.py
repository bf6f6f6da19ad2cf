"""What every text form of a board boils down to."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.notation.cell import Cell


class Layout(NamedTuple):
    width: int
    height: int
    mines: Iterable[Cell]
    start: Cell | None = None


def write_grid(layout: Layout) -> str:
    rows = [["."] * layout.width for _ in range(layout.height)]
    for x, y in layout.mines:
        rows[y - 1][x - 1] = "*"
    if layout.start:
        rows[layout.start[1] - 1][layout.start[0] - 1] = "S"
    return "\n".join("".join(row) for row in rows)

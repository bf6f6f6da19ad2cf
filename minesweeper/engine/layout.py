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


def with_shape_line(shape: str, text: str) -> str:
    return text if shape == SQUARE else f"shape: {shape}\n{text}"

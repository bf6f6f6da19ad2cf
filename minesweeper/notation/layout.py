"""What every text form of a board boils down to."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.notation.cell import Cell


class Layout(NamedTuple):
    width: int
    height: int
    mines: Iterable[Cell]
    start: Cell | None = None

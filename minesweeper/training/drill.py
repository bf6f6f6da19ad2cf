"""A position to solve, with its answer."""

from typing import NamedTuple

from minesweeper.engine.grid import Index, grid_of
from minesweeper.engine.position import Position
from minesweeper.proofs.shapes import turned
from minesweeper.proofs.steps import Cells
from minesweeper.proofs.techniques import Technique


class Drill(NamedTuple):
    """Its flags are provable. With no technique it asks for a guess, and any of `safe` will do."""

    position: Position
    technique: Technique | None
    reduced: bool
    safe: Cells
    mines: Cells
    steps: int = 0  # Of the proof that leads in.

    def turned(self, turn: int) -> "Drill":
        old = self.position.grid
        width, height = turned((old.width + 1, old.height + 1), turn)
        new = grid_of(abs(width) - 1, abs(height) - 1)

        def moved(index: Index) -> Index:
            x, y = turned(old.cell(index), turn)
            return (y - min(0, height)) * new.stride + x - min(0, width)

        show = bytearray(new.size)
        for index, value in enumerate(self.position.show):
            show[moved(index)] = value
        return self._replace(
            position=Position(new.width, new.height, self.position.mines, bytes(show)),
            safe=frozenset(map(moved, self.safe)),
            mines=frozenset(map(moved, self.mines)),
        )

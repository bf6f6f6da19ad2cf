"""Rough odds for a part that is too tangled to count."""

from minesweeper.engine.grid import Index
from minesweeper.solver.clues import Clue

_ROUNDS = 12
_MAX_VISITS = 60_000


def estimate(clues: list[Clue], density: float) -> dict[Index, float]:
    """Start at the average density, and scale each clue's cells in turn until they fit it."""
    chances = {cell: min(0.9, max(0.1, density)) for clue in clues for cell in clue.cells}
    for _ in range(max(2, min(_ROUNDS, _MAX_VISITS // max(1, len(clues))))):
        for _, need, cells in clues:
            expected = sum(map(chances.__getitem__, cells))
            if expected > need:
                scale = need / expected
                for cell in cells:
                    chances[cell] *= scale
            elif expected < need:
                scale = (len(cells) - need) / (len(cells) - expected)
                for cell in cells:
                    chances[cell] = 1 - (1 - chances[cell]) * scale
    return chances

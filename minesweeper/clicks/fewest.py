"""The fewest digs, flags and chords that clear a hidden board."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from minesweeper.clicks.model import Model, independent_parts
from minesweeper.clicks.moves import moves_for
from minesweeper.clicks.order import sweep_order
from minesweeper.clicks.reduce import reduce
from minesweeper.clicks.sweep import best_chords
from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Grid, Index
from minesweeper.records.record import Move
from minesweeper.records.zini import play_greedily
from minesweeper.solver.budget import Budget, OverBudgetError

# A step is about seven microseconds.
_PROOF_STEPS = 280_000
_STRIP_STEPS = 35_000
_STRIP_STEPS_FOR_A_CELL = 58
_MOST_STRIP_STEPS = 2_000_000
_CELLS_IN_A_STEP = 6  # Each search first finds the bases on the whole board.
_STRIP_WIDTHS = (6, 9, 11)


class Solution(NamedTuple):
    moves: list[tuple[Move, Cell]]  # Digs, flags and chords, in the order of play.
    exact: bool  # Whether it is proven that no fewer will do.

    @property
    def clicks(self) -> int:
        return len(self.moves)


def fewest_clicks(board: Board) -> Solution:
    """It starts from a closed board, and ignores any start cell."""
    model = Model(board)
    with suppress(OverBudgetError):  # Outside this block, the failed search's memory is free again.
        chords = _best_among(model, model.numbers, set(), Budget(_PROOF_STEPS))
        return Solution(moves_for(board, chords), exact=True)
    chords = _improve(model, set(play_greedily(board).chords))
    return Solution(moves_for(board, chords), exact=False)


def _best_among(model: Model, free: set[Index], fixed: set[Index], budget: Budget) -> set[Index]:
    """The best of the free numbers to chord, along with the fixed ones."""
    budget.spend(len(free) + model.grid.size / _CELLS_IN_A_STEP)
    candidates = model.candidates(free, fixed)
    reduce(candidates, budget)
    chords: set[Index] = set()
    for part in independent_parts(candidates):
        chords |= best_chords(part, sweep_order(model.grid, part, budget), budget)
    return chords


def _improve(model: Model, chords: set[Index]) -> set[Index]:
    """Choose the chords of one strip after another afresh, while all the others stay.

    The strip's old chords are among the choices, so the count never rises.
    """
    steps = _STRIP_STEPS + _STRIP_STEPS_FOR_A_CELL * model.grid.size
    budget = Budget(min(steps, _MOST_STRIP_STEPS))
    with suppress(OverBudgetError):
        for strip in _strips(model.grid, model.numbers):
            fixed = chords - strip
            chords = fixed | _best_among(model, strip, fixed, budget)
    return chords


def _strips(grid: Grid, numbers: set[Index]) -> Iterator[set[Index]]:
    """Columns and then rows, in ever wider strips, so that no seam stays in one place."""
    for width in _STRIP_WIDTHS:
        for axis in (0, 1):
            strips: dict[int, set[Index]] = {}
            for index in sorted(numbers):
                strips.setdefault((grid.cell(index)[axis] - 1) // width, set()).add(index)
            yield from strips.values()

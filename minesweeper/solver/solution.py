"""From clues to each cell's chance of a mine."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from operator import mul, truediv
from typing import NamedTuple

from minesweeper.engine.grid import Index
from minesweeper.solver.budget import Budget, OverBudgetError
from minesweeper.solver.clues import Clue
from minesweeper.solver.parts import best_order, split
from minesweeper.solver.reduce import reduce
from minesweeper.solver.sweep import Part, count_layouts
from minesweeper.solver.weigh import estimated_weights, exact_cost, exact_weights, possible_counts

_WORTH_REDUCING = 30  # Clues in one part.
_SMALL_PART_COST = 15  # Steps for each clue, to set a part up.
_LARGE_PART_COST = 100  # The same where the part must be ordered too.
_ESTIMATE_ROUNDS = 12
_ESTIMATE_VISITS = 60_000  # To clues, over all rounds.
_REMEMBERED = 4  # Positions. A review goes to and fro between a few.
_ALMOST_ZERO = math.nextafter(0.0, 1.0)
_ALMOST_ONE = math.nextafter(1.0, 0.0)


class Solution(NamedTuple):
    """A chance is exactly 0 or 1 only where integer counts prove it."""

    parts: list[Part]
    chances: list[tuple[Sequence[Index], float]]  # Cells, and the chance of each of them.
    free: int  # How many cells touch no clue.
    free_chance: float
    mines: int  # In the parts and the free cells.
    log_layouts: float
    exact: bool


_Counted = dict[tuple[Clue, ...], tuple[Part, float]]  # By its clues: a part, and its steps.
_lately: list[_Counted] = []


def solve(clues: list[Clue], cells: int, mines: int, stride: int, budget: Budget) -> Solution:
    """Solve `cells` unknown cells that hold `mines` mines."""
    settled: dict[Index, bool] = {}
    # Reducing pays only where a part is large. With very many clues, assume that one is.
    pieces = [] if len(clues) > 10 * _WORTH_REDUCING else split(clues)
    if not pieces or max(map(len, pieces)) >= _WORTH_REDUCING:
        clues, settled = reduce(clues, budget)
        pieces = split(clues)
    parts, tangled = _count_parts(pieces, stride, budget)
    mines -= sum(settled.values())
    free = cells - len(settled) - sum(len(part.cells) for part in parts)
    # A short sum is always done: it costs less than the estimate that would replace it.
    exact = not tangled and exact_cost(parts) <= max(budget.left, 100)
    solution = _join(parts, tangled, free, mines, exact)
    solution.chances.extend(((cell,), float(mine)) for cell, mine in settled.items())
    return solution


def _count_parts(
    pieces: list[list[Clue]], stride: int, budget: Budget
) -> tuple[list[Part], list[Clue]]:
    """The parts that the budget allows, the smallest first, and the clues of the others.

    A move leaves most parts as they were, so those of the last few positions are used again. They
    cost the same steps as before, so that no answer depends on what was asked earlier.
    """
    known: _Counted = {}
    for earlier in _lately[:]:
        known |= earlier
    counted: _Counted = {}
    pieces = sorted(pieces, key=len)
    with suppress(OverBudgetError):
        for piece in pieces:
            key = tuple(piece)
            part, steps = known.get(key) or _count_part(piece, stride, budget.left)
            budget.spend(steps)
            counted[key] = part, steps
    _lately[:] = [counted, *_lately][:_REMEMBERED]
    tangled = [clue for piece in pieces[len(counted) :] for clue in piece]
    return [part for part, _ in counted.values()], tangled


def _count_part(clues: list[Clue], stride: int, steps: float) -> tuple[Part, float]:
    budget = Budget(steps + 1)  # With a step to spare, rounding here decides nothing.
    large = len(clues) > _WORTH_REDUCING
    budget.spend(len(clues) * (_LARGE_PART_COST if large else _SMALL_PART_COST))
    return count_layouts(best_order(clues, stride), budget), budget.spent


def assume(solution: Solution, extra: list[Clue], budget: Budget) -> Solution:
    """An exact solution with more clues. Only the parts that they touch are counted again."""
    touched = {cell for clue in extra for cell in clue.cells}
    parts = []
    clues = list(extra)
    free = solution.free
    for part in solution.parts:
        if touched.isdisjoint(part.cells):
            parts.append(part)
        else:
            clues += part.clues
            free += len(part.cells)
    for piece in split(clues):
        parts.append(count_layouts(piece, budget))
        free -= len(parts[-1].cells)
    budget.spend(exact_cost(parts) + sum(len(part.groups) for part in parts) + 20)
    return _join(parts, [], free, solution.mines, exact=True)


def _join(parts: list[Part], tangled: list[Clue], free: int, mines: int, exact: bool) -> Solution:
    """Proofs treat the tangled cells as free, which only admits more layouts, so they hold."""
    possible = possible_counts(parts, free, mines)
    proven = None  # The free cells' chance, if they are provably all safe or all mines.
    if possible.most_free == 0:
        proven = 0.0
    elif possible.fewest_free == free:
        proven = 1.0
    rough = _estimate(tangled, possible.most_free / max(1, free)) if tangled else {}
    free -= len(rough)
    weigh = exact_weights if exact else estimated_weights
    weights = weigh(parts, free, mines - round(sum(rough.values())))
    chances = _chances(parts, possible.counts, weights.counts)
    for cell, chance in rough.items():
        chances.append(((cell,), min(0.99, max(0.01, chance)) if proven is None else proven))
    free_chance = _unproven(weights.free_mines / max(1, free)) if proven is None else proven
    return Solution(parts, chances, free, free_chance, mines, weights.log_layouts, exact)


def _unproven(chance: float) -> float:
    return chance if 0 < chance < 1 else min(_ALMOST_ONE, max(_ALMOST_ZERO, chance))


def _chances(
    parts: list[Part], possible: list[list[bool]], weights: list[list[float]]
) -> list[tuple[Sequence[Index], float]]:
    chances: list[tuple[Sequence[Index], float]] = []
    for part, can_occur, weight in zip(parts, possible, weights, strict=True):
        ways, tallies = part.ways, part.tallies
        if not all(can_occur):
            ways, weight = list(compress(ways, can_occur)), list(compress(weight, can_occur))
            tallies = [list(compress(tally, can_occur)) for tally in tallies]
        total = sum(ways)
        for cells, tally in zip(part.groups, tallies, strict=True):
            mines = sum(tally)
            if mines == 0:
                chance = 0.0
            elif mines == total * len(cells):
                chance = 1.0
            else:
                chance = _unproven(sum(map(mul, map(truediv, tally, ways), weight)) / len(cells))
            chances.append((cells, chance))
    return chances


def _estimate(clues: list[Clue], density: float) -> dict[Index, float]:
    """Rough odds for a part that is too tangled to count.

    Start at the average density, and scale each clue's cells in turn until they fit it.
    """
    chances = {cell: min(0.9, max(0.1, density)) for clue in clues for cell in clue.cells}
    rounds = max(2, min(_ESTIMATE_ROUNDS, _ESTIMATE_VISITS // len(clues)))
    for _ in range(rounds):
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

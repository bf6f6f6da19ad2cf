"""The order in which the sweep takes the candidates. Any is right, but a narrow one is quick.

A tie is a set of candidates that bear on one another: by a mine, a lonely number, a base or links.
The sweep has to remember something for each tie that it has begun and not finished.
"""

from collections.abc import Iterator

from minesweeper.clicks.model import Candidates, clusters, users_of
from minesweeper.engine.grid import Grid, Index
from minesweeper.solver.budget import Budget, OverBudgetError

_GROWTH = 1.25  # About how much each unfinished tie multiplies the sweep's states by.
_HOPELESS = 1e9  # Likely steps. Those of a sweep that ends within a budget are under a hundredth.
_WINDOW = 40  # How far ahead of the straight line a candidate may be taken.
_STEPS_FOR_A_PLACE = 2
_WORTH_ANOTHER_TRY = 3  # The sweep's likely steps, for each step spent on its order so far.

# Each direction, as the weights of x and y: along the sweep, and then along its front.
_DIRECTIONS = (
    ((1, 0), (0, 1)),
    ((0, 1), (1, 0)),
    ((1, 1), (0, 1)),
    ((1, -1), (0, 1)),
    ((1, 0), (0, -1)),
    ((0, 1), (-1, 0)),
)

_Tie = frozenset[Index]


def sweep_order(grid: Grid, candidates: Candidates, budget: Budget) -> list[Index]:
    return [index for one in clusters(candidates) for index in _best_order(grid, one, budget)]


def _best_order(grid: Grid, cluster: Candidates, budget: Budget) -> list[Index]:
    """Try one direction after another, for as long as the sweep still looks dear."""
    tied = list(users_of(cluster).values())
    tied += [candidate.links | {index} for index, candidate in cluster.items()]
    ties_of: dict[Index, list[_Tie]] = {index: [] for index in cluster}
    for tie in {frozenset(tie) for tie in tied if len(tie) > 1}:
        for index in tie:
            ties_of[index].append(tie)
    steps = _STEPS_FOR_A_PLACE * len(cluster)
    best, least = [], _HOPELESS
    for tries, line in enumerate(_lines(grid, cluster), start=1):
        budget.spend(steps)
        order, work = _bend(line, ties_of, least)
        if work < least:
            best, least = order, work
        if least < _WORTH_ANOTHER_TRY * steps * tries:
            break
    if not best:
        raise OverBudgetError
    return best


def _lines(grid: Grid, cluster: Candidates) -> Iterator[list[Index]]:
    """The candidates as a straight front meets them, in each direction and back."""
    cells = {index: grid.cell(index) for index in cluster}
    for backwards in (False, True):
        for (a, b), (c, d) in _DIRECTIONS:
            keys = {index: (a * x + b * y, c * x + d * y) for index, (x, y) in cells.items()}
            yield sorted(keys, key=keys.__getitem__, reverse=backwards)


def _bend(
    line: list[Index], ties_of: dict[Index, list[_Tie]], to_beat: float
) -> tuple[list[Index], float]:
    """Of the next few in line, always take the one that leaves the fewest ties unfinished.

    Returns the order and the sweep's likely steps. It stops once those are too many.
    """
    widening = {index: len(ties_of[index]) for index in line}  # Ties begun, less ties finished.
    left: dict[_Tie, int] = {}  # For each that is begun, the members that are yet to be taken.
    order, unfinished, work = [], 0, 0.0
    while line and work < to_beat:
        index = min(line[:_WINDOW], key=widening.__getitem__)
        line.remove(index)
        order.append(index)
        unfinished += widening[index]
        work += _GROWTH**unfinished
        for tie in ties_of[index]:
            if tie not in left:  # No other member can begin it now.
                left[tie] = len(tie)
                for other in tie:
                    widening[other] -= 1
            left[tie] -= 1
            if left[tie] == 1:  # Its last member will finish it.
                for other in tie:
                    widening[other] -= 1
    return order, work

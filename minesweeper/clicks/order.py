"""The order in which the sweep takes the candidates. Any is right, but a narrow one is quick.

A tie is a set of candidates that bear on one another: by a mine, a lonely number, a base or links.
The sweep has to remember something for each tie that it has begun and not finished.
"""

import math
from collections.abc import Iterator
from itertools import accumulate

from minesweeper.clicks.model import Candidates, clusters, users_of
from minesweeper.engine.grid import Grid, Index
from minesweeper.solver.budget import Budget

_GROWTH = 1.25  # About how much each unfinished tie multiplies the sweep's states by.
_HOPELESS = 200  # More unfinished ties than this count as this many, so that no float overflows.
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
    order = []
    for cluster in clusters(candidates):
        order += _best_order(grid, cluster, budget)
    return order


def _best_order(grid: Grid, cluster: Candidates, budget: Budget) -> list[Index]:
    """Try one direction after another, for as long as the sweep still looks dear."""
    tied = list(users_of(cluster).values())
    tied += [candidate.links | {index} for index, candidate in cluster.items()]
    ties = list({frozenset(tie) for tie in tied if len(tie) > 1})
    steps = _STEPS_FOR_A_PLACE * len(cluster)
    best, least = [], math.inf
    for tries, line in enumerate(_lines(grid, cluster), start=1):
        budget.spend(steps)
        order = _bend(line, ties)
        work = _likely_work(order, ties)
        if work < least:
            best, least = order, work
        if least < _WORTH_ANOTHER_TRY * steps * tries:
            break
    return best


def _lines(grid: Grid, cluster: Candidates) -> Iterator[list[Index]]:
    """The candidates as a straight front meets them, in each direction and back."""
    cells = {index: grid.cell(index) for index in cluster}
    for backwards in (False, True):
        for (a, b), (c, d) in _DIRECTIONS:
            keys = {index: (a * x + b * y, c * x + d * y) for index, (x, y) in cells.items()}
            yield sorted(keys, key=keys.__getitem__, reverse=backwards)


def _bend(line: list[Index], ties: list[_Tie]) -> list[Index]:
    """Of the next few in line, always take the one that leaves the fewest ties unfinished."""
    ties_of: dict[Index, list[_Tie]] = {index: [] for index in line}
    for tie in ties:
        for index in tie:
            ties_of[index].append(tie)
    widening = {index: len(ties_of[index]) for index in line}  # Ties begun, less ties finished.
    left = {tie: len(tie) for tie in ties}
    rest = list(line)
    order = []
    while rest:
        index = min(rest[:_WINDOW], key=widening.__getitem__)
        rest.remove(index)
        order.append(index)
        for tie in ties_of[index]:
            if left[tie] == len(tie):  # No other member can begin it now.
                for other in tie:
                    widening[other] -= 1
            left[tie] -= 1
            if left[tie] == 1:  # Its last member will finish it.
                for other in tie:
                    widening[other] -= 1
    return order


def _likely_work(order: list[Index], ties: list[_Tie]) -> float:
    place = {index: at for at, index in enumerate(order)}
    changes = [0] * len(order)
    for tie in ties:
        places = [place[index] for index in tie]
        changes[min(places)] += 1
        changes[max(places)] -= 1
    return sum(_GROWTH ** min(unfinished, _HOPELESS) for unfinished in accumulate(changes))

"""Count the layouts of one part exactly, by sweeping over its groups.

A state says how many mines each clue has been given so far; layouts that reach the same state
are counted together. Counts are kept per number of mines, packed into one integer as a
polynomial with `width` bits a coefficient, so that Python's own arithmetic does the loops.
"""

from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple

from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import Clue, ContradictionError
from minesweeper.solver.parts import Group, groups_of

_LANE = 5  # Bits per clue in a state: a count of up to 8, and a guard bit.
_GUARD = 16
_TRIM_EVERY = 8  # Groups.
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]

# From a state, by putting some mines in the group in some number of ways, to a state.
Edge = tuple[int, int, int, int]


class Step(NamedTuple):
    edges: list[Edge]
    sources: int
    targets: int


class Part(NamedTuple):
    """`ways[k]` layouts have `fewest + k` mines; `tallies[g][k]` sums group g's mines in them."""

    clues: list[Clue]
    groups: list[Group]
    fewest: int
    ways: list[int]
    tallies: list[list[int]]


def count_layouts(clues: list[Clue], budget: Budget) -> Part:
    groups = groups_of(clues)
    steps, total = trace(clues, groups, budget)
    width = (8 * total).bit_length()
    endings = _count_endings(steps, width, budget)
    (packed,), trimmed = endings[0]
    lowest = ((packed & -packed).bit_length() - 1) // width
    fewest = trimmed + lowest
    shifts = range(0, packed.bit_length() - lowest * width, width)
    mask = (1 << width) - 1

    def unpack(value: int, missing: int) -> list[int]:
        value >>= (fewest - missing) * width
        return [value >> shift & mask for shift in shifts]

    tallies = [unpack(*tally) for tally in _tally(steps, endings, width, budget)]
    return Part(clues, groups, fewest, unpack(packed, trimmed), tallies)


def trace(clues: list[Clue], groups: list[Group], budget: Budget) -> tuple[list[Step], int]:
    """The graph of states that break no clue, and the number of layouts."""
    room = [len(clue.cells) for clue in clues]
    cost = 1 + len(clues) / 200
    states, counts = {0: 0}, [1]
    steps = []
    for cells, places in groups:
        # Adding `over` raises a guard bit where a clue has too many mines. Adding `under`
        # raises it where the clue has enough that its remaining cells can still meet it.
        unit = over = under = 0
        for place in places:
            lane, need = 1 << _LANE * place, clues[place].need
            room[place] -= len(cells)
            unit += lane
            over += lane * (_GUARD - 1 - need)
            under += lane * (_GUARD - need + room[place])
        guards = unit * _GUARD
        choices = _CHOICES[len(cells)]
        reached: dict[int, int] = {}
        reached_counts: list[int] = []
        edges = []
        for state, source in states.items():
            for mines, ways in choices:
                if (state + over) & guards:
                    break
                if (state + under) & guards == guards:
                    target = reached.get(state)
                    if target is None:
                        target = reached[state] = len(reached)
                        reached_counts.append(counts[source] * ways)
                    else:
                        reached_counts[target] += counts[source] * ways
                    edges.append((source, mines, ways, target))
                state += unit
        if not edges:
            raise ContradictionError(clues[min(places, key=room.__getitem__)].at)
        budget.spend((len(edges) + 4) * cost)
        steps.append(Step(edges, len(states), len(reached)))
        states, counts = reached, reached_counts
    return steps, counts[0]


def _trim(values: list[int], width: int) -> tuple[list[int], int]:
    """Drop the low coefficients that are zero in all the polynomials."""
    union = reduce(or_, values)
    zeros = ((union & -union).bit_length() - 1) // width
    return [value >> zeros * width for value in values], zeros


def _count_endings(steps: list[Step], width: int, budget: Budget) -> list[tuple[list[int], int]]:
    """Before each step and after the last: the ways to finish from each state, and their trim."""
    after, trimmed = [1], 0
    endings = [(after, trimmed)]
    for number, step in enumerate(reversed(steps), 1):
        before = [0] * step.sources
        for source, mines, ways, target in step.edges:
            if after[target]:
                before[source] += after[target] * ways << mines * width
        if number % _TRIM_EVERY == 0:
            before, zeros = _trim(before, width)
            trimmed += zeros
            budget.spend(_TRIM_EVERY * len(before) * max(before).bit_length() / 4000)
        endings.append((before, trimmed))
        after = before
    return endings[::-1]


def _tally(
    steps: list[Step], endings: list[tuple[list[int], int]], width: int, budget: Budget
) -> list[tuple[int, int]]:
    """For each group: the ways to get here, times its mines, times the ways to finish."""
    before, trimmed = [1], 0
    tallies = []
    for number, step in enumerate(steps, 1):
        finish, finish_trimmed = endings[number]
        after = [0] * step.targets
        tally = 0
        for source, mines, ways, target in step.edges:
            if finish[target]:
                if mines:
                    reach = before[source] * ways
                    tally += reach * mines * finish[target] << mines * width
                    after[target] += reach << mines * width
                else:
                    after[target] += before[source]
        tallies.append((tally, trimmed + finish_trimmed))
        if number % _TRIM_EVERY == 0:
            after, zeros = _trim(after, width)
            trimmed += zeros
            product = max(after).bit_length() * max(finish).bit_length()
            budget.spend(_TRIM_EVERY * len(after) * product / 4e6)
        before = after
    return tallies

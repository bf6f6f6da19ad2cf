"""Count the layouts of one part exactly, by sweeping over its groups.

Groups are given their mines one after another. All that the later groups need to know is how many
mines each clue has so far: the state. Layouts that reach the same state are counted together, so
the work grows with the number of states, and not of layouts.
"""

from functools import reduce
from itertools import chain, starmap
from math import comb
from operator import or_
from typing import NamedTuple

from minesweeper.engine.grid import Index, low_bits, lowest_bit
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import Clue, ContradictionError
from minesweeper.solver.parts import groups_of

# A field of five bits for each clue: 15, less the mines that it still needs. So one mine too many
# carries into the top bit, its guard.
State = int
# Counts of layouts by their number of mines, `width` bits to each. Adding two adds each count,
# a shift by `width` gives every layout one more mine, and a product joins two halves of a part.
Polynomial = int
# From a state, by putting some mines in the group in some number of ways, to a state. The states
# are numbered within their layer.
Edge = tuple[int, int, int, int]
# Polynomials, and how many low counts were cut from each because all were zero there.
Trimmed = tuple[list[Polynomial], int]

_FIELD = 5
_GUARD = 0b10000
_TRIM_EVERY = 8  # Groups.
_CHOICES = [[(mines, comb(size, mines)) for mines in range(size + 1)] for size in range(9)]


class Layer(NamedTuple):
    """The ways through one group, and the number of states before and after it."""

    cells: list[Index]
    edges: list[Edge]
    sources: int
    targets: int


class Part(NamedTuple):
    """`ways[k]` layouts have `fewest + k` mines; `tallies[g][k]` sums group g's mines in them."""

    clues: list[Clue]
    cells: list[Index]  # Group by group.
    groups: list[list[Index]]
    fewest: int
    ways: list[int]
    tallies: list[list[int]]


def count_layouts(clues: list[Clue], budget: Budget) -> Part:
    layers, total = trace(clues, budget)
    width = (8 * total).bit_length()  # Room for the largest tally: 8 mines in every layout.
    endings = count_endings(layers, width, budget)
    (packed,), trimmed = endings[0]
    fewest = trimmed + lowest_bit(packed) // width
    shifts = range(0, packed.bit_length() - (fewest - trimmed) * width, width)
    one_count = low_bits(width)

    def unpack(value: Polynomial, missing: int) -> list[int]:
        value >>= (fewest - missing) * width
        return [value >> shift & one_count for shift in shifts]

    tallies = list(starmap(unpack, _tally(layers, endings, width, budget)))
    groups = [layer.cells for layer in layers]
    return Part(clues, list(chain(*groups)), groups, fewest, unpack(packed, trimmed), tallies)


def trace(clues: list[Clue], budget: Budget) -> tuple[list[Layer], int]:
    """The graph of states that break no clue, and the number of layouts.

    Each sum acts on all of a group's clues at once. Adding `unit` gives them one more mine. Adding
    `room` carries into the guard of each whose remaining cells can still meet it.
    """
    start = room = 0
    for _, need, own in reversed(clues):
        start = start << _FIELD | _GUARD - 1 - need
        room = room << _FIELD | len(own) + 1
    cost = 1 + len(clues) / 200
    states = {start: 0}
    counts = [1]
    layers = []
    for places, cells in groups_of(clues).items():
        unit = 0
        for place in places:
            unit += 1 << _FIELD * place
        room -= unit * len(cells)
        guards = unit * _GUARD
        choices = _CHOICES[len(cells)]
        reached: dict[State, int] = {}
        reached_counts: list[int] = []
        edges = []
        for state, source in states.items():
            for mines, ways in choices:
                if state & guards:
                    break
                if (state + room) & guards == guards:
                    target = reached.get(state)
                    if target is None:
                        target = reached[state] = len(reached)
                        reached_counts.append(counts[source] * ways)
                    else:
                        reached_counts[target] += counts[source] * ways
                    edges.append((source, mines, ways, target))
                state += unit
        if not edges:
            fullest = min(places, key=lambda place: room >> _FIELD * place & low_bits(_FIELD))
            raise ContradictionError(clues[fullest].at)
        budget.spend((len(edges) + 4) * cost)
        layers.append(Layer(cells, edges, len(states), len(reached)))
        states, counts = reached, reached_counts
    return layers, counts[0]


def _trim(values: list[Polynomial], width: int) -> Trimmed:
    """Or a long part's polynomials would be mostly zeros, and slow to multiply."""
    zeros = lowest_bit(reduce(or_, values)) // width
    return [value >> zeros * width for value in values], zeros


def count_endings(layers: list[Layer], width: int, budget: Budget) -> list[Trimmed]:
    """Before each layer and after the last: the ways to finish from each state."""
    after = [1]
    trimmed = 0
    endings = [(after, trimmed)]
    for number, layer in enumerate(reversed(layers), 1):
        before = [0] * layer.sources
        for source, mines, ways, target in layer.edges:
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
    layers: list[Layer], endings: list[Trimmed], width: int, budget: Budget
) -> list[tuple[Polynomial, int]]:
    """For each group: the ways to get here, times its mines, times the ways to finish."""
    before = [1]
    trimmed = 0
    tallies = []
    for number, layer in enumerate(layers, 1):
        finish, finish_trimmed = endings[number]
        after = [0] * layer.targets
        tally = 0
        for source, mines, ways, target in layer.edges:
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

"""Split clues into independent parts, and put each in an order that is cheap to sweep."""

import math
from typing import NamedTuple

from minesweeper.engine.grid import Index
from minesweeper.solver.clues import Clue, clues_by_cell

_WORTH_REORDERING = 24  # Clues.


class Group(NamedTuple):
    """Cells that touch the same clues, so that only their number of mines matters."""

    cells: list[Index]
    places: tuple[int, ...]  # In the part's list of clues.


def split(clues: list[Clue]) -> list[list[Clue]]:
    """The connected parts, each in breadth-first order from its first clue."""
    touching = clues_by_cell(clues)
    seen = [False] * len(clues)
    parts = []
    for first in range(len(clues)):
        if seen[first]:
            continue
        seen[first] = True
        places = [first]
        for place in places:
            for cell in clues[place].cells:
                for other in touching.pop(cell, ()):
                    if not seen[other]:
                        seen[other] = True
                        places.append(other)
        parts.append([clues[place] for place in places])
    return parts


def groups_of(clues: list[Clue]) -> list[Group]:
    """The groups, in the order that finishes the clues one after another."""
    cells_of: dict[tuple[int, ...], list[int]] = {}
    for cell, places in clues_by_cell(clues).items():
        cells_of.setdefault(tuple(places), []).append(cell)
    return [Group(cells, places) for places, cells in cells_of.items()]


def best_order(clues: list[Clue], stride: int) -> list[Clue]:
    """The cheapest of four orders. A sweep's states multiply with each clue that is half done,
    so a good order finishes clues soon after it starts them."""
    if len(clues) < _WORTH_REORDERING:
        return clues
    by_rows = sorted(clues)
    by_columns = sorted(by_rows, key=lambda clue: clue.at % stride)
    candidates = [by_rows, by_columns, _greedy(clues, 0), _greedy(clues, len(clues) - 1)]
    return min(candidates, key=_cost)


def _greedy(clues: list[Clue], first: int) -> list[Clue]:
    """Always finish next the half-done clue that starts the fewest new ones."""
    touching = clues_by_cell(clues)
    unstarted = [{other for cell in clue.cells for other in touching[cell]} for clue in clues]
    neighbours = [sorted(others) for others in unstarted]
    half_done: list[int] = []

    def start(place: int) -> None:
        half_done.append(place)
        for other in neighbours[place]:
            unstarted[other].remove(place)

    start(first)
    order = []
    while half_done:
        place = min(half_done[:40], key=lambda candidate: len(unstarted[candidate]))
        half_done.remove(place)
        order.append(clues[place])
        for other in sorted(unstarted[place]):
            start(other)
    return order


def _cost(clues: list[Clue]) -> float:
    """An upper bound on the states that a sweep in this order meets."""
    done = [0] * len(clues)
    log_choices = [0.0] * len(clues)
    log_states = total = 0.0
    for group in groups_of(clues):
        for place in group.places:
            _, need, cells = clues[place]
            done[place] += len(group.cells)
            choices = min(need, done[place]) - max(0, need - len(cells) + done[place]) + 1
            log_states -= log_choices[place]
            log_choices[place] = math.log(max(1, choices))
            log_states += log_choices[place]
        total += math.exp(min(log_states, 600))
    return total

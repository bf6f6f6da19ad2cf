"""Split clues into independent parts, and put each in an order that is cheap to sweep."""

import math
from functools import cache

from minesweeper.engine.grid import Index
from minesweeper.solver.clues import Clue, clues_by_cell

_WORTH_REORDERING = 24  # Clues.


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


def groups_of(clues: list[Clue]) -> dict[tuple[int, ...], list[Index]]:
    """The cells that touch the same clues, by the places of those. Only their number of mines
    matters. They come in the order that finishes the clues one after another."""
    groups: dict[tuple[int, ...], list[Index]] = {}
    for cell, places in clues_by_cell(clues).items():
        groups.setdefault(tuple(places), []).append(cell)
    return groups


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
    for places, group in groups_of(clues).items():
        for place in places:
            _, need, cells = clues[place]
            done[place] += len(group)
            log_states -= log_choices[place]
            log_choices[place] = _log_choices(need, len(cells), done[place])
            log_states += log_choices[place]
        total += math.exp(min(log_states, 600))
    return total


@cache
def _log_choices(need: int, cells: int, done: int) -> float:
    """Of how many mines a clue can have in the cells that are done."""
    return math.log(max(1, min(need, done) - max(0, need - cells + done) + 1))

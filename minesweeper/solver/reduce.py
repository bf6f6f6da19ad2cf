"""Cheap deductions that break a large frontier into small parts."""

from collections import deque

from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import Clue, ContradictionError, clues_by_cell


def reduce(clues: list[Clue], budget: Budget) -> tuple[list[Clue], dict[int, bool]]:
    """The clues that remain, and whether each cell that one or two numbers settle is a mine."""
    touching = clues_by_cell(clues)
    needs = [clue.need for clue in clues]
    cells = [set(clue.cells) for clue in clues]
    settled: dict[int, bool] = {}
    singles = list(range(len(clues)))
    pairs, queued = deque(singles), set(singles)

    def decide(decided: set[int], mine: bool) -> None:
        for cell in list(decided):
            settled[cell] = mine
            for place in touching[cell]:
                cells[place].remove(cell)
                needs[place] -= mine
                singles.append(place)
                if place not in queued:
                    queued.add(place)
                    pairs.append(place)

    def compare(a: int) -> None:
        others = {place for cell in cells[a] for place in touching[cell] if place != a}
        budget.left -= len(others)
        for b in others:
            rich, poor = (a, b) if needs[a] >= needs[b] else (b, a)
            for more, fewer in ((rich, poor), (poor, rich)):
                only_more = cells[more] - cells[fewer]
                if needs[more] - needs[fewer] == len(only_more):
                    decide(cells[fewer] - cells[more], False)
                    decide(only_more, True)
                if needs[a] != needs[b]:
                    break

    while singles or (pairs and budget.left > 0):
        if singles:
            place = singles.pop()
            if not 0 <= needs[place] <= len(cells[place]):
                raise ContradictionError(clues[place].at)
            if needs[place] in (0, len(cells[place])):
                decide(cells[place], needs[place] > 0)
        else:
            queued.remove(pairs[0])
            compare(pairs.popleft())

    remaining = zip(clues, needs, cells, strict=True)
    return [Clue(c.at, need, tuple(sorted(left))) for c, need, left in remaining if left], settled

"""Cheap deductions that break a large frontier into small parts."""

from collections import OrderedDict

from minesweeper.engine.grid import Index
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import Clue, ContradictionError, clues_by_cell


def reduce(clues: list[Clue], budget: Budget) -> tuple[list[Clue], dict[Index, bool]]:
    """The clues that remain, and whether each cell that one or two numbers settle is a mine."""
    work = _Reduction(clues)
    work.use_single_numbers()
    while work.unpaired and budget.left > 0:
        budget.spent += work.pair_next()
        work.use_single_numbers()
    remaining = zip(clues, work.needs, work.cells, strict=True)
    rest = [Clue(clue.at, need, tuple(sorted(left))) for clue, need, left in remaining if left]
    return rest, work.settled


class _Reduction:
    """Clues are known by their place in the list. One that changes is looked at again."""

    def __init__(self, clues: list[Clue]) -> None:
        self.clues = clues
        self.touching = clues_by_cell(clues)
        self.needs = [clue.need for clue in clues]
        self.cells = [set(clue.cells) for clue in clues]
        self.settled: dict[Index, bool] = {}
        self.unchecked = list(range(len(clues)))
        self.unpaired = OrderedDict.fromkeys(self.unchecked)  # A queue that holds each once.

    def use_single_numbers(self) -> None:
        while self.unchecked:
            place = self.unchecked.pop()
            need = self.needs[place]
            cells = self.cells[place]
            if not 0 <= need <= len(cells):
                raise ContradictionError(self.clues[place].at)
            if cells and need in (0, len(cells)):
                self._decide(cells, need > 0)

    def pair_next(self) -> int:
        """Compare one clue with all that overlap it. Returns the steps that this took."""
        needs = self.needs
        cells = self.cells
        a, _ = self.unpaired.popitem(last=False)
        others = {place for cell in cells[a] for place in self.touching[cell]} - {a}
        for b in others:
            for more, fewer in ((a, b), (b, a)):
                excess = needs[more] - needs[fewer]
                if excess >= 0 and excess == len(only_more := cells[more] - cells[fewer]):
                    self._decide(cells[fewer] - cells[more], False)
                    self._decide(only_more, True)
        return 5 + 2 * len(others)

    def _decide(self, cells: set[Index], mine: bool) -> None:
        for cell in list(cells):
            self.settled[cell] = mine
            for place in self.touching[cell]:
                self.cells[place].remove(cell)
                if mine:
                    self.needs[place] -= 1
                self.unchecked.append(place)
                self.unpaired[place] = None

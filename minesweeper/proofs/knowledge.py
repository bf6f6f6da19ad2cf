"""What has been settled in a position so far, and why."""

from collections.abc import Collection, Iterable
from copy import copy
from itertools import compress

from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.proofs.steps import Cells, Deduction, Number, Step
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.clues import clues_by_cell, settle
from minesweeper.solver.parts import split

Effort = tuple[int, int]  # The level of the hardest technique, and the steps past the groundwork.


class Knowledge:
    def __init__(self, position: Position) -> None:
        frontier = settle(position, passes=0)
        self.grid = position.grid
        self.numbers = {
            at: Number(at, need, frozenset(cells)) for at, need, cells in frontier.clues
        }
        self._at_first = dict(self.numbers)
        self._places, self._touching = list(self.numbers), clues_by_cell(frontier.clues)
        self._parts: list[list[Number]] = []
        self.unknown = set(compress(range(self.grid.size), frontier.unknown))
        self.left = position.mines - frontier.mines.count(1)
        self.can_count = position.can_count
        self.settled: dict[Index, bool] = {}  # Whether each is a mine, in the order of finding.
        self.reasons: dict[Index, list[Deduction]] = {}
        self.changed = set(self.numbers)  # The numbers that the last `learn` touched.
        self._efforts: dict[Index, Effort] = {}

    def fork(self) -> "Knowledge":
        """A copy in which to try a supposition."""
        twin = copy(self)
        twin.numbers = dict(self.numbers)
        twin.unknown = set(self.unknown)
        twin.settled = dict(self.settled)
        twin.reasons = dict(self.reasons)
        twin._efforts = dict(self._efforts)
        return twin

    def touching(self, cells: Iterable[Index]) -> list[Number]:
        places = {place for cell in cells for place in self._touching.get(cell, ())}
        return [self.numbers[self._places[place]] for place in sorted(places)]

    def parts(self) -> list[list[Number]]:
        """The numbers that hang together by their cells, each part from one end to the other."""
        if not self._parts:
            clues = [number.clue for number in self.numbers.values() if number.cells]
            self._parts = [[self.numbers[clue.at] for clue in part] for part in split(clues)]
        return self._parts

    def connected_to(self, cells: Collection[Index]) -> list[Number]:
        """The numbers of each part that touches one of these cells."""
        parts = (part for part in self.parts() if any(not n.cells.isdisjoint(cells) for n in part))
        return [number for part in parts for number in part]

    def leans(self, number: Number) -> Cells:
        """The settled cells that were taken off this number."""
        return self._at_first[number.at].cells - number.cells

    def deduction(
        self, last: Step, technique: Technique, pattern: tuple[Number, ...] = ()
    ) -> Deduction:
        steps = last.with_premises()
        numbers = [*pattern, *[number for step in steps for number in step.numbers]]
        leans = Cells().union(*map(self.leans, numbers))
        if last.left is not None:
            # A count of mines depends on the known mines, and one of safe cells on all known cells.
            leans |= {cell for cell, mine in self.settled.items() if mine or not last.upper}
        return Deduction(steps, technique, leans, pattern)

    def effort(self, deduction: Deduction) -> Effort:
        if deduction.is_groundwork:
            return 1, 0
        level = deduction.technique.level
        steps = len(deduction.steps)
        for earlier_level, earlier_steps in map(self._efforts.__getitem__, deduction.leans):
            level = max(level, earlier_level)
            steps = steps + earlier_steps
        return level, steps

    def learn(self, deductions: Iterable[Deduction]) -> list[Index]:
        """Returns the new cells. Under a false supposition two may disagree: the first wins."""
        new: dict[Index, bool] = {}
        for deduction in deductions:
            cells, mines = deduction.cells, deduction.mines
            if (not mines) in map(new.get, cells):
                continue
            effort = self.effort(deduction)
            for cell in cells:
                if cell not in new:
                    new[cell] = mines
                    self.reasons[cell] = []
                    self._efforts[cell] = effort
                elif effort < self._efforts[cell]:
                    self._efforts[cell] = effort
                self.reasons[cell].append(deduction)
        self.settled |= new
        self.unknown.difference_update(new)
        self.left -= sum(new.values())
        self.changed, self._parts = set(), []
        for at, need, cells in self.touching(new):
            gone = new.keys() & cells
            self.numbers[at] = Number(at, need - sum(map(new.__getitem__, gone)), cells - gone)
            self.changed.add(at)
        return list(new)

    def grounds(self, last: Deduction, given: Collection[Index] = ()) -> list[Deduction]:
        """Few deductions that lead up to this one, in their order. Cells in `given` need none."""
        order = {cell: place for place, cell in enumerate(self.settled)}
        chosen: list[tuple[int, Deduction]] = []
        wanted = set(last.leans).difference(given)
        covered = set(given)
        while wanted:
            # Latest first, as its reason may lean on more; then where there is the least choice.
            cell = min(wanted, key=lambda c: (-self._efforts[c][1], len(self.reasons[c]), c))
            reason = min(self.reasons[cell], key=lambda d: (self.effort(d), -len(d.cells & wanted)))
            chosen.append((max(map(order.__getitem__, reason.cells)), reason))
            covered |= reason.cells
            wanted = (wanted | reason.leans) - covered
        chosen.sort(key=lambda pair: (not pair[1].is_groundwork, pair[0]))
        return [deduction for _, deduction in chosen]

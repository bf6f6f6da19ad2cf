"""Deductions from one number, from two that overlap, and from a chain of them."""

from collections.abc import Sequence
from itertools import combinations

from minesweeper.engine.grid import Index
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.patterns import name
from minesweeper.proofs.steps import Cells, Deduction, Number, Step, region
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.budget import Budget

LONGEST_CHAIN = 7  # Steps.

_Regions = dict[Cells, tuple[Step, int]]  # Each with its count of steps.


def single(known: Knowledge, number: Number) -> Deduction:
    """Of a number that has all its mines, or needs all its cells."""
    step = region(number, (), number.cells, upper=not number.need)
    return Deduction((step,), Technique.ONE_NUMBER, known.leans(number))


def singles(known: Knowledge) -> list[Deduction]:
    """Only a number that has just changed can say anything new."""
    return [
        single(known, number)
        for number in map(known.numbers.__getitem__, sorted(known.changed))
        if number.cells and number.settles
    ]


def pairs(known: Knowledge, provable: set[Index], budget: Budget) -> list[Deduction]:
    """Two numbers that share cells, near the provable ones.

    If the other number must put enough mines in the shared cells to fill this one, this one's
    remaining cells are safe. If it allows so few that they are all needed, they are mines.
    """
    found = []
    for number in known.touching(provable):
        budget.spend(20)
        for other in known.touching(number.cells):
            shared = number.cells & other.cells
            unshared = number.cells - shared
            filled = other.need - len(other.cells - shared) == number.need
            if unshared and shared and (filled or number.need - other.need == len(unshared)):
                premise = region(other, (), shared, upper=not filled)
                found.append(named(known, region(number, (premise,), unshared, upper=filled)))
                budget.spend(30)
    return found


def named(known: Knowledge, last: Step) -> Deduction:
    used = [step.numbers[0] for step in last.with_premises()]
    return known.deduction(last, *name(used, known.numbers, known.grid))


def is_broken(step: Step) -> bool:
    return step.most < 0 or step.least > len(step.cells)


class Chains:
    """Facts handed on from number to number, the shortest chains first.

    A number takes up to two regions that lie among its cells. Where they hold at least so many, its
    other cells hold at most the rest, and the other way round. What those cells share with a
    neighbouring number is then a region for that one.
    """

    def __init__(self, known: Knowledge, numbers: Sequence[Number], budget: Budget) -> None:
        self._budget = budget
        self._others = {number.at: known.touching(number.cells) for number in numbers}
        self._sides: list[tuple[Number, bool, _Regions]] = [
            (number, upper, {}) for number in numbers for upper in (False, True)
        ]
        # By a number and a bound: the regions that it has been handed.
        self._regions = {(number.at, not upper): given for number, upper, given in self._sides}
        self.facts: list[tuple[Step, int]] = []  # All that bound some cells and settle none.

    def ends(self, longest: int = LONGEST_CHAIN) -> list[Step]:
        """The last steps of the shortest chains that settle cells, or that break a number."""
        for size in range(1, longest + 1):
            ends = []
            for number, upper, given in self._sides:
                self._budget.spend(1 + len(given) ** 2 / 8)
                for after, taken in _premises(given, size - 1):
                    rest = number.cells - taken
                    step = region(number, after, rest, upper)
                    settles = step.most == 0 if upper else step.least == len(rest)
                    if is_broken(step) or (rest and settles):
                        ends.append(step)
                    elif rest:
                        self._hand_on(step, size)
            if ends:
                return ends
        return []

    def _hand_on(self, whole: Step, size: int) -> None:
        (number,), upper = whole.numbers, whole.upper
        self.facts.append((whole, size))
        # Shared cells are told something if there are more of them than this.
        telling = whole.most if upper else len(whole.cells) - whole.least
        used = [number, *[premise.numbers[0] for premise in whole.after]]
        steps = 0
        for other in self._others[number.at]:
            cells = whole.cells & other.cells
            tells = len(cells) > telling
            if other is not number:
                steps += 5 if tells else 1
            if tells and other not in used:
                step = region(number, whole.after, cells, upper)
                regions = self._regions[other.at, upper]
                old = regions.get(cells)
                if not old or (step.most < old[0].most if upper else step.least > old[0].least):
                    regions[cells] = step, size
                    self.facts.append((step, size))
        self._budget.spend(steps)


def _premises(given: _Regions, steps: int) -> list[tuple[tuple[Step, ...], Cells]]:
    """Up to two regions that share no cell and took so many steps, with their cells."""
    if not steps:
        return [((), Cells())]
    premises: list[tuple[tuple[Step, ...], Cells]] = []
    for step, size in given.values():
        if size == steps:
            premises.append(((step,), step.cells))
    for (a, a_size), (b, b_size) in combinations(given.values(), 2):
        if a_size + b_size == steps and a.cells.isdisjoint(b.cells):
            premises.append(((a, b), a.cells | b.cells))
    return premises


def chains(known: Knowledge, provable: set[Index], budget: Budget) -> list[Deduction]:
    ends = Chains(known, known.connected_to(provable), budget).ends()
    return [named(known, last) for last in ends]

"""What a proof is made of."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper.engine.grid import Index
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.clues import Clue

Cells = frozenset[Index]


class Number(NamedTuple):
    """The number at `at`, less the cells that are settled: `cells` hold `need` mines."""

    at: Index
    need: int
    cells: Cells

    @property
    def settles(self) -> bool:
        """Whether it has all its mines, or needs all its cells."""
        return self.need in (0, len(self.cells))

    @property
    def clue(self) -> Clue:
        return Clue(self.at, self.need, tuple(sorted(self.cells)))


class StepKind(StrEnum):
    DEDUCE = "deduce"
    SUPPOSE = "suppose"
    CONTRADICTION = "contradiction"
    SEARCH = "search"


class Step(NamedTuple):
    """`cells` hold from `least` to `most` mines, by its numbers and the steps that it comes after.

    `upper` says that `most` is the bound that matters, and in a contradiction that there are too
    many mines. In a step that counts the mines, `left` is those that are still to be found, and
    `room` the cells outside its groups.
    """

    cells: Cells
    least: int
    most: int
    upper: bool
    numbers: tuple[Number, ...] = ()
    after: tuple["Step", ...] = ()
    left: int | None = None
    kind: StepKind = StepKind.DEDUCE
    room: int = 0

    @property
    def bound(self) -> int:
        return self.most if self.upper else self.least

    @property
    def settles(self) -> bool:
        return self.most == 0 or self.least == len(self.cells)

    @property
    def is_single(self) -> bool:
        """Whether one number says it all, about all its cells."""
        alone = len(self.numbers) == 1 and not self.after and self.left is None
        broken = self.kind == StepKind.CONTRADICTION
        return alone and (broken or (self.settles and self.cells == self.numbers[0].cells))

    @property
    def is_sum(self) -> bool:
        return self.left is not None and self.kind != StepKind.SEARCH

    @property
    def spare(self) -> Cells:
        """A number's cells that must be taken as mines, to learn how few the others can hold."""
        if self.upper or self.left is not None or self.kind != StepKind.DEDUCE:
            return frozenset()
        return self.numbers[0].cells.difference(self.cells, *(step.cells for step in self.after))

    @property
    def groups(self) -> list["Step"]:
        """The terms of a count."""
        return [*(Step(n.cells, n.need, n.need, False) for n in self.numbers), *self.after]

    def with_premises(self) -> tuple["Step", ...]:
        return (*[step for premise in self.after for step in premise.with_premises()], self)


class Deduction(NamedTuple):
    """Steps, of which the last settles its cells. They lean on cells that were settled before."""

    steps: tuple[Step, ...]
    technique: Technique
    leans: Cells
    pattern: tuple[Number, ...] = ()  # The numbers of its shape, in the shape's order.
    before: tuple[Number, ...] = ()  # A supposition's numbers, without what it supposes.

    @property
    def cells(self) -> Cells:
        return self.steps[-1].cells

    @property
    def mines(self) -> bool:
        return self.steps[-1].most > 0

    @property
    def numbers(self) -> tuple[Number, ...]:
        if self.pattern:
            return self.pattern
        return tuple(number for step in self.steps for number in step.numbers)

    @property
    def is_groundwork(self) -> bool:
        """Whether it only finds the mines of a number that has no room to spare."""
        return not self.leans and self.technique == Technique.ONE_NUMBER and self.mines


class Proof(NamedTuple):
    """The last deduction settles `cell`."""

    cell: Index
    deductions: tuple[Deduction, ...]

    @property
    def steps(self) -> list[Step]:
        return [step for deduction in self.deductions for step in deduction.steps]

    @property
    def hardest(self) -> Deduction:
        return max(reversed(self.deductions), key=lambda deduction: deduction.technique.level)

    @property
    def technique(self) -> Technique:
        return self.hardest.technique

    @property
    def uses_count(self) -> bool:
        return any(step.left is not None for step in self.steps)

    def is_reduced(self, show: bytes) -> bool:
        """Whether known mines had to come off its numbers. One number never counts as reduced."""
        hardest = self.hardest
        numbers = hardest.before if hardest.before else hardest.numbers
        lowered = any(number.need != show[number.at] for number in numbers)
        return lowered and self.technique != Technique.ONE_NUMBER


def settling(cells: Cells, mines: bool) -> Step:
    """A step that calls these cells all mines or all safe, with no premises yet."""
    count = len(cells) if mines else 0
    return Step(cells, count, count, upper=not mines)


def region(number: Number, after: tuple[Step, ...], cells: Cells, upper: bool) -> Step:
    """What some of a number's cells hold, given the regions in `after`, which share no cell."""
    _, most, own = number
    room = len(cells)
    least = most - len(own) + room  # Where all its other cells are mines.
    for premise in after:
        least += len(premise.cells) - premise.most
        most -= premise.least
    if least < 0:
        least = 0
    if most > room:
        most = room
    return Step(cells, least, most, upper, (number,), after)

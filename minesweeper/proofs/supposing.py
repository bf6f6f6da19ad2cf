"""Assuming the opposite of a cell, and following that until a number or the count breaks."""

from collections.abc import Iterator, Mapping

from minesweeper.engine.grid import Index
from minesweeper.proofs.counting import Count
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.local import Chains, is_broken, single, singles
from minesweeper.proofs.steps import Deduction, Step, StepKind, region, settling
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.budget import Budget

_LONGEST_CHAIN = 4


def suppositions(
    known: Knowledge, truths: Mapping[Index, bool], counting: bool, budget: Budget
) -> Iterator[Deduction]:
    """For each provable cell, with whether it is a mine, that yields to one supposition."""
    for cell, mine in truths.items():
        cells = frozenset([cell])
        world = known.fork()
        budget.spend(20 + len(known.unknown) / 10)
        supposed = settling(cells, not mine)._replace(kind=StepKind.SUPPOSE)
        world.learn([Deduction((supposed,), Technique.SUPPOSE, frozenset())])
        if broken := _follow(world, counting, budget):
            last = world.deduction(broken, Technique.SUPPOSE)
            story = [*world.grounds(last, known.settled.keys() | cells), last]
            steps = [supposed, *(step for deduction in story for step in deduction.steps)]
            steps[-1] = broken._replace(
                cells=cells, least=int(mine), most=int(mine), kind=StepKind.CONTRADICTION
            )
            leans = frozenset().union(*(deduction.leans for deduction in story))
            before = tuple(known.numbers[number.at] for step in steps for number in step.numbers)
            leans = leans.intersection(known.settled)
            yield Deduction(tuple(steps), Technique.SUPPOSE, leans, before=before)


def _follow(world: Knowledge, counting: bool, budget: Budget) -> Step | None:
    """The step at which it breaks, if it does."""
    touched: set[Index] = set()
    while True:
        budget.spend(30 * len(world.changed))
        for number in map(world.numbers.__getitem__, sorted(world.changed)):
            touched |= number.cells
            if not 0 <= number.need <= len(number.cells):
                return region(number, (), number.cells, upper=number.need < 0)
        found = singles(world)
        if counting and (broken := _miscount(world, 0, budget)):
            # A number that settles its own cells does so in a step, and is no term of a sum.
            found = [single(world, number) for number in broken.numbers if number.settles]
            if not found:
                return broken
        if not found:
            ends = Chains(world, world.connected_to(touched), budget).ends(_LONGEST_CHAIN)
            if broken := next(filter(is_broken, ends), None):
                return broken
            found = [world.deduction(end, Technique.CHAIN) for end in ends]
        if not found:
            return _miscount(world, 2, budget) if counting else None
        world.learn(_apart(found))


def _apart(found: list[Deduction]) -> Iterator[Deduction]:
    """Those that take no cell for open that an earlier one settles. The others come up again."""
    settled: set[Index] = set()
    for deduction in found:
        is_single = deduction.technique == Technique.ONE_NUMBER
        if is_single or all(settled.isdisjoint(number.cells) for number in deduction.numbers):
            settled |= deduction.cells
            yield deduction


def _miscount(world: Knowledge, depth: int, budget: Budget) -> Step | None:
    count = Count(world, depth, budget)
    steps = (count.step(mines) for mines in (False, True))
    return next((step for step in steps if step and step.kind == StepKind.CONTRADICTION), None)

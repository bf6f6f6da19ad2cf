"""Deductions from the mine count: a sum over groups that share no cell.

Groups that hold at least as many mines as are left make every other cell safe. Turned round,
groups that hold all the safe cells that are left make every other cell a mine.
"""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper.engine.grid import Index, lowest_bit
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.local import Chains
from minesweeper.proofs.steps import Deduction, Step, StepKind, region, settling
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.budget import Budget

_DEPTHS = (0, 2, 4)  # The most steps that a group may take: plain numbers are tried first.
_MOST_SPARED = 6


class _Packing(NamedTuple):
    weight: int
    ease: int
    groups: tuple[Step, ...]


def _weight(group: Step) -> int:
    """The mines that it must hold or, for an upper bound, the safe cells."""
    return len(group.cells) - group.most if group.upper else group.least


def _is_plain(group: Step) -> bool:
    return not group.after and group.cells == group.numbers[0].cells


def _pack(groups: Sequence[tuple[Step, int]], place: dict[Index, int], budget: Budget) -> _Packing:
    """The heaviest choice of groups that share no cell, and of those the one with fewest steps.

    One pass goes over the cells in order. Two choices that take the same cells ahead can be
    completed in the same ways, so only the better one is kept.
    """
    starting: dict[int, list[tuple[int, int, int, Step]]] = {}
    for group, steps in groups:
        bits = sum(1 << place[cell] for cell in group.cells)
        cost = 1 if _is_plain(group) else 4 * steps
        starting.setdefault(lowest_bit(bits), []).append((bits, _weight(group), cost, group))
    best = {0: _Packing(0, 0, ())}
    for first, offers in sorted(starting.items()):
        budget.spend(len(best) * (2 + len(offers)))
        ahead = -2 << first  # The cells after `first`.
        earlier = best
        best = {}
        for taken, packing in earlier.items():
            weight, ease, chosen = packing
            choices = [(taken, packing)]
            for bits, more, cost, group in offers:
                if not taken & bits:
                    larger = _Packing(weight + more, ease - cost, (*chosen, group))
                    choices.append((taken | bits, larger))
            for bits, choice in choices:
                rival = best.get(bits & ahead)
                if rival is None or rival[:2] < choice[:2]:
                    best[bits & ahead] = choice
    return max(best.values(), key=lambda packing: packing[:2])


def _just_enough(groups: Sequence[Step], there_is: int) -> tuple[Step, ...]:
    """The fewest of these groups that still ask for more than there is, in their order."""
    kept = list(groups)
    for group in sorted(groups, key=lambda group: (_weight(group), _is_plain(group))):
        if sum(map(_weight, kept)) - _weight(group) > there_is:
            kept.remove(group)
    return tuple(kept)


class Count:
    def __init__(self, known: Knowledge, depth: int, budget: Budget) -> None:
        self._known, self._budget = known, budget
        numbers = [number for part in known.parts() for number in part]
        budget.spend(20 * len(numbers))
        cells = dict.fromkeys(cell for number in numbers for cell in sorted(number.cells))
        self._place = {cell: place for place, cell in enumerate(cells)}
        self._groups = [(region(n, (), n.cells, up), 1) for n in numbers for up in (False, True)]
        if depth:
            search = Chains(known, numbers, budget)
            search.ends(depth)
            self._groups += [(fact, steps) for fact, steps in search.facts if not _is_plain(fact)]
        self._groups.sort(key=lambda pair: 0 if _is_plain(pair[0]) else -pair[1])

    def step(self, mines: bool, spared: Index | None = None) -> Step | None:
        """That all outside some groups is safe, or mines. The groups keep off `spared`.

        It is a contradiction where the groups ask for more than there is.
        """
        known = self._known
        # Of groups that say the same thing, the last wins: the one with the fewest steps.
        fitting = {
            (group.cells, group.bound): (group, steps)
            for group, steps in self._groups
            if group.upper == mines and _weight(group) > 0 and spared not in group.cells
        }
        weight, _, groups = _pack(list(fitting.values()), self._place, self._budget)
        there_is = len(known.unknown) - known.left if mines else known.left
        if weight < there_is:
            return None
        if weight > there_is:
            groups = _just_enough(groups, there_is)
        rest = frozenset(known.unknown).difference(*(group.cells for group in groups))
        return settling(rest, mines)._replace(
            numbers=tuple(group.numbers[0] for group in groups if _is_plain(group)),
            after=tuple(group for group in groups if not _is_plain(group)),
            left=known.left,
            room=len(rest),
            kind=StepKind.CONTRADICTION if weight > there_is else StepKind.DEDUCE,
        )


def counts(known: Knowledge, wanted: Sequence[Index], budget: Budget) -> list[Deduction]:
    """The simplest count that settles a cell, if there is one."""
    for depth in _DEPTHS:
        count = Count(known, depth, budget)
        for mines in (False, True):
            step = count.step(mines)
            # Where the groups took every cell, keep them off a wanted one.
            if step and not step.cells:
                others = (count.step(mines, cell) for cell in wanted[:_MOST_SPARED])
                step = next(filter(None, others), None)
            if step:
                return [known.deduction(step, Technique.COUNT)]
    return []

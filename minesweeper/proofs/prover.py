"""The easiest proof. A harder technique is tried only once all the easier ones are used up."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import nsmallest

from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG
from minesweeper.proofs.counting import counts
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.local import chains, pairs, singles
from minesweeper.proofs.search import search
from minesweeper.proofs.steps import Deduction, Proof
from minesweeper.proofs.supposing import suppositions
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.budget import Budget, OverBudgetError

_BUDGET = 150_000
_HURRIED_BUDGET = 5000
_MOST_SUPPOSED = 8


def with_right_flags_shown(view: Survey, apart_from: Index | None = None) -> Position:
    """A flag on a provable mine needs no proof. Any other flag stays a hidden cell."""
    flagged = (index for index in view.mines if view.position.show[index] == FLAG)
    return view.position.with_mines_shown(index for index in flagged if index != apart_from)


def _length(supposition: Deduction) -> int:
    """How much there is to check. The plainest end is one number that breaks by itself."""
    end = supposition.steps[-1]
    length = len(supposition.steps)
    if not end.is_single:
        length += len(end.groups)
    if supposition.mines:
        length += 2  # A safe cell helps the player sooner.
    return length


class Prover:
    """`view` says which cells are provable; `position` may show some of its mines already."""

    def __init__(self, view: Survey, position: Position | None = None, may_suppose: bool = True):
        self.known = Knowledge(position or view.position)
        self._view, self._may_suppose = view, may_suppose
        self._mines = view.proven(1)
        proven = (*indices_of(view.proven(0)), *indices_of(self._mines))
        self._provable = self.known.unknown.intersection(proven)
        self._budget = Budget(_HURRIED_BUDGET if view.hurried else _BUDGET)

    def prove(self, goals: Collection[Index], here: Index) -> Proof:
        """Of one of these provable cells: the easiest, and among equals the nearest to `here`."""
        known = self.known
        while not (reached := known.settled.keys() & goals):
            self._provable.difference_update(known.learn(self.next_round(goals, here)))

        def rank(way: tuple[Index, int, Deduction]) -> tuple[object, ...]:
            """Of two equally easy ways to one cell, the larger shape gives the name."""
            cell, place, reason = way
            vagueness = -len(reason.pattern), len(reason.leans)
            return known.effort(reason), known.grid.distance(cell, here), vagueness, place, cell

        ways = ((cell, *way) for cell in reached for way in enumerate(known.reasons[cell]))
        cell, _, last = min(ways, key=rank)
        return Proof(cell, (*known.grounds(last), last))

    def within_reach(self, technique: Technique) -> set[Index]:
        """The cells that yield to techniques no harder than this one."""
        while self._provable:
            if technique.tier == Tier.MORE:
                found = self.next_round((), 0)
            elif not (found := singles(self.known)):
                found = pairs(self.known, self._provable, Budget(None))
            easy = [way for way in found if way.technique.level <= technique.level]
            if not easy:
                break
            self._provable.difference_update(self.known.learn(easy))
        return set(self.known.settled)

    def next_round(self, goals: Collection[Index], here: Index) -> list[Deduction]:
        """All the deductions of the easiest kind that has any."""
        if found := singles(self.known):
            return found

        def urgency(cell: Index) -> tuple[bool, float, Index]:
            return cell not in wanted, self.known.grid.distance(cell, here), cell

        wanted = set(goals)
        nearest = nsmallest(_MOST_SUPPOSED, self._provable, key=urgency)
        with suppress(OverBudgetError):
            found = next(filter(None, self._attempts(nearest)), [])
        if not found:
            self._view.take_time()
            found = [search(self.known, nearest[0], self._mines[nearest[0]] == 1)]
        return found

    def _attempts(self, nearest: list[Index]) -> Iterator[list[Deduction]]:
        known, budget = self.known, self._budget
        yield pairs(known, self._provable, budget)
        yield chains(known, self._provable, budget)
        if known.can_count:
            yield counts(known, nearest, budget)
        if not self._may_suppose:
            return
        truths = {cell: self._mines[cell] == 1 for cell in nearest}
        for counting in (False, True) if known.can_count else (False,):
            yield nsmallest(1, suppositions(known, truths, counting, budget), key=_length)


def next_ways(position: Position, tier: Tier, may_suppose: bool = True) -> list[Deduction]:
    """The easiest deductions, where the tiers below this one are used up."""
    if tier == Tier.TWO:
        known = Knowledge(position)
        return pairs(known, known.unknown, Budget(None))
    view = survey(position)
    if not (view.safe and view.solution.exact):
        return []
    return Prover(view, may_suppose=may_suppose).next_round(view.safe, 0)

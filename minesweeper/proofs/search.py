"""Asking the solver which numbers a cell needs: the last resort, and the check on spare clues."""

from collections.abc import Collection, Iterable

from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.steps import Deduction, Number, Proof, StepKind, settling
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.budget import Budget, OverBudgetError
from minesweeper.solver.clues import Clue, ContradictionError
from minesweeper.solver.parts import best_order, split
from minesweeper.solver.reduce import reduce
from minesweeper.solver.sweep import count_layouts, trace
from minesweeper.solver.weigh import possible_counts

_BUDGET = 100_000


class Trial:
    """Whether some numbers alone, with the mine count if asked, prove what a cell is."""

    def __init__(self, known: Knowledge, cell: Index | None = None, mine: bool = False) -> None:
        """With no cell: whether they contradict each other."""
        self._known = known
        self._opposite = [Clue(cell, not mine, (cell,))] if cell else []
        self._budget = Budget(_BUDGET)

    def proves(self, numbers: Iterable[Number], counting: bool) -> bool:
        """They do if no layout fits them with the opposite. False once the budget is spent."""
        known, budget = self._known, self._budget
        clues = [number.clue for number in numbers]
        try:
            budget.spend(10 * len(clues))
            clues, settled = reduce(clues + self._opposite, budget)
            pieces = [best_order(piece, known.grid.stride) for piece in split(clues)]
            if counting:
                bound = len(settled) + len({cell for clue in clues for cell in clue.cells})
                parts = [count_layouts(piece, budget) for piece in pieces]
                left = known.left - sum(settled.values())
                possible_counts(parts, len(known.unknown) - bound, left)
            else:
                for piece in pieces:
                    trace(piece, budget)
        except ContradictionError:
            return True
        except OverBudgetError:
            pass
        return False

    def pared(self, numbers: Collection[Number], counting: bool) -> list[Number]:
        """Drop in turn, from the last, each number that the proof holds without."""
        kept = list(numbers)
        for number in reversed(kept):
            if self._budget.left > 0:
                fewer = [other for other in kept if other is not number]
                if self.proves(fewer, counting):
                    kept = fewer
        return kept


def search(known: Knowledge, cell: Index, mine: bool) -> Deduction:
    """Take in numbers outwards from a provable cell until they prove it, or else all of them."""
    trial = Trial(known, cell, mine)
    numbers = known.touching([cell])
    while not (proven := trial.proves(numbers, counting=False)):
        wider = known.touching({index for number in numbers for index in number.cells})
        if len(wider) == len(numbers):
            proven = not known.can_count
            if not proven:
                numbers = [number for number in known.numbers.values() if number.cells]
            break
        numbers = list(dict.fromkeys(numbers + wider))
    step = settling(frozenset([cell]), mine)._replace(
        upper=False,
        numbers=tuple(trial.pared(numbers, counting=not proven)),
        left=None if proven else known.left,
        kind=StepKind.SEARCH,
    )
    return known.deduction(step, Technique.SEARCH)


def fewest_clues(position: Position, proof: Proof) -> tuple[list[Index], bool]:
    """Numbers that prove its cell with none to spare, and whether they need the mine count."""
    known = Knowledge(position)
    trial = Trial(known, proof.cell, proof.deductions[-1].mines)
    used = {number.at: known.numbers[number.at] for step in proof.steps for number in step.numbers}
    numbers = list(used.values())
    counting = proof.uses_count
    if counting and trial.proves(known.numbers.values(), counting=False):
        numbers = list(known.numbers.values())
        counting = False
    return sorted(number.at for number in trial.pared(numbers, counting)), counting


def clash(position: Position) -> tuple[list[Index], bool]:
    """Few numbers that can't all be right, and whether it takes the mine count to see that."""
    try:
        known = Knowledge(position)
    except ContradictionError as error:
        return [error.at] if error.at else [], False
    trial = Trial(known)
    for part in known.parts():
        if trial.proves(part, counting=False):
            return [number.at for number in trial.pared(part, counting=False)], False
    numbers = [number for number in known.numbers.values() if number.cells]
    return [number.at for number in trial.pared(numbers, known.can_count)], known.can_count

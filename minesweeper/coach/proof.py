"""What a hint rests on, and the checks that it is enough and no more than enough."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.solver.budget import Budget, OverBudgetError
from minesweeper.solver.clues import Clue, ContradictionError, settle
from minesweeper.solver.parts import best_order, groups_of, split
from minesweeper.solver.reduce import reduce
from minesweeper.solver.sweep import count_layouts, trace
from minesweeper.solver.weigh import possible_counts

_CHECK_BUDGET = 300_000


class Proof(NamedTuple):
    """Why `cells` are all safe or, as a support of another proof, all mines."""

    rule: Literal["single", "pair", "deep", "count"]
    cells: frozenset[Index]
    numbers: tuple[Index, ...]  # Those that make the last step.
    clues: frozenset[Index]  # Those, and all that their supports need.
    leans_on: frozenset[Index] = frozenset()  # Mines that must be known first.
    supports: tuple["Proof", ...] = ()


class Evidence:
    """The numbers of a position as they stand, before any deduction."""

    def __init__(self, position: Position) -> None:
        self.position, self.grid = position, position.grid
        frontier = settle(position, passes=0)
        self.clues = {clue.at: clue for clue in frontier.clues}
        self.hidden = frontier.unknown.count(1)
        self.mines = position.mines - frontier.mines.count(1)
        self.budget = Budget(_CHECK_BUDGET)
        # For each mine, the numbers that have no room to spare and so prove it.
        self.evident: dict[Index, list[Proof]] = {}
        for at, need, cells in frontier.clues:
            if need == len(cells):
                proof = Proof("single", frozenset(cells), (at,), frozenset([at]))
                for cell in cells:
                    self.evident.setdefault(cell, []).append(proof)

    def touching(self, cells: Iterable[Index]) -> list[Index]:
        """The numbers next to any of these cells."""
        steps = self.grid.offsets
        return sorted({cell + step for cell in cells for step in steps}.intersection(self.clues))

    def still_needs(self, at: Index) -> int:
        """A number's mines, less the evident ones."""
        _, need, cells = self.clues[at]
        return need - sum(cell in self.evident for cell in cells)

    def objection(
        self, numbers: Iterable[Index], cell: Index, count: bool
    ) -> ContradictionError | None:
        """What these numbers alone, with the mine count if asked, say against a mine at `cell`."""
        clues = [self.clues[at] for at in numbers] + [Clue(cell, 1, (cell,))]
        try:
            self.budget.spend(10 * len(clues))
            clues, settled = reduce(clues, self.budget)
            pieces = [best_order(piece, self.grid.stride) for piece in split(clues)]
            if count:
                parts = [count_layouts(piece, self.budget) for piece in pieces]
                free = self.hidden - len(settled) - len({c for clue in clues for c in clue.cells})
                possible_counts(parts, free, self.mines - sum(settled.values()))
            else:
                for piece in pieces:
                    trace(piece, groups_of(piece), self.budget)
        except ContradictionError as error:
            return error
        except OverBudgetError:
            pass  # Unproven, so the caller keeps the clues that it has.
        return None

    def pare(
        self, kept: set[Index], doubtful: Iterable[Index], cell: Index, count: bool
    ) -> set[Index]:
        """Drop, in turn, each doubtful number that the proof holds without."""
        for at in doubtful:
            if self.budget.left > 0 and self.objection(sorted(kept - {at}), cell, count):
                kept = kept - {at}
        return kept


def cover(mines: frozenset[Index], known: dict[Index, list[Proof]]) -> tuple[Proof, ...]:
    """Few proofs that settle all these mines between them, with none to spare."""
    chosen: list[Proof] = []
    left = set(mines)
    for mine in sorted(mines, key=lambda mine: (len(known[mine]), mine)):
        if mine in left:
            chosen.append(max(known[mine], key=lambda p: len(p.cells & left) / len(p.clues)))
            left -= chosen[-1].cells
    copies = dict.fromkeys(mines, 0)
    for proof in chosen:
        for mine in proof.cells & mines:
            copies[mine] += 1
    needed = []
    for proof in chosen:
        if all(copies[mine] > 1 for mine in proof.cells & mines):
            for mine in proof.cells & mines:
                copies[mine] -= 1
        else:
            needed.append(proof)
    return tuple(needed)

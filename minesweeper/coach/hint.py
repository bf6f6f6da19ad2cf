"""The simplest safe move near the cursor, or else the best guess."""

from collections.abc import Iterable
from heapq import nsmallest
from typing import Literal, NamedTuple

from minesweeper.coach.deep import count_proof, deep_proof
from minesweeper.coach.explain import explain
from minesweeper.coach.proof import Evidence, Proof
from minesweeper.coach.simple import simple_proofs
from minesweeper.engine.grid import Index
from minesweeper.engine.show import FLAG
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.phrases import percent
from minesweeper.solver.analysis import Survey
from minesweeper.solver.guess import guess

_MOST_NUMBERS = 500  # On a huge board, look this far from the cursor.
_MOST_CHECKED = 8
_MOST_DEEP = 3


class Hint(NamedTuple):
    kind: Literal["safe", "guess"]
    cell: Cell
    text: str
    clues: tuple[Cell, ...] = ()
    uses_count: bool = False
    spotlight: tuple[Cell, ...] = ()  # The clues worth a look: a count has dozens of plain ones.
    mines: tuple[Cell, ...] = ()  # Those that the reason leans on.
    wrong_flag: Cell | None = None


def find_hint(view: Survey, cursor: Cell = (1, 1), past: bool = False) -> Hint | None:
    """None where nothing is left to open. `past` words it for a game that is over."""
    grid, safe = view.position.grid, view.safe
    if not safe:
        return _guess_hint(view)
    here = grid.index(*cursor)
    evidence = Evidence(view.position)
    proof, cell = _simplest(view, evidence, here)
    wrong = [index for index in safe if view.position.show[index] == FLAG]
    text = explain(evidence, proof, cell, past)
    wrong_flag = None
    if wrong:
        wrong_flag = grid.cell(cell if cell in wrong else _nearest(evidence, wrong, here)[0])
        text += f" The flag at {cell_name(wrong_flag)} is wrong."
    uses_count = proof.rule == "count"

    def cells(indices: Iterable[Index]) -> tuple[Cell, ...]:
        return tuple(map(grid.cell, sorted(indices)))

    clues, mines = cells(proof.clues), cells(proof.leans_on)
    spotlight = cells(proof.numbers) if uses_count else clues
    return Hint("safe", grid.cell(cell), text, clues, uses_count, spotlight, mines, wrong_flag)


def _guess_hint(view: Survey) -> Hint | None:
    index = guess(view)
    if index is None:
        return None
    cell, risk = view.position.grid.cell(index), view.chances[index]
    if view.solution.exact:
        text = "No cell is provably safe. The best guess is {}, with a risk of {}."
    else:
        text = "No safe cell was found in this tangle. The best guess is {}, at an estimated {}."
    text = text.format(cell_name(cell), percent(risk))
    lowest = percent(min(view.chances.values()))
    if lowest != percent(risk):
        text += f" The safest cell has {lowest}, but this one is more likely to win the game."
    return Hint("guess", cell, text)


def _nearest(evidence: Evidence, indices: list[Index], here: Index, most: int = 1) -> list[Index]:
    return nsmallest(most, indices, key=lambda index: (evidence.grid.distance(index, here), index))


def _simplest(view: Survey, evidence: Evidence, here: Index) -> tuple[Proof, Index]:
    """The easiest kind of proof, then the fewest clues, then the nearest cell."""

    def effort(choice: tuple[Proof, Index]) -> tuple[int, int, int]:
        return len(choice[0].clues), evidence.grid.distance(choice[1], here), choice[1]

    by_safe = evidence.touching(view.safe)
    by_safe = [at for at in by_safe if not evidence.still_needs(at)] or by_safe
    by_mine = evidence.touching(set(view.mines).difference(evidence.evident))
    nearby = (_nearest(evidence, numbers, here, _MOST_NUMBERS) for numbers in (by_safe, by_mine))
    for proofs in simple_proofs(evidence, *nearby):
        choices = [(proof, _nearest(evidence, list(proof.cells), here)[0]) for proof in proofs]
        for proof, cell in nsmallest(_MOST_CHECKED, choices, key=effort):
            if evidence.pare(set(proof.clues), sorted(proof.clues), cell, False) == proof.clues:
                return proof, cell
    view.take_time()
    by_numbers = _safe_without_count(view)
    if not by_numbers:
        (cell,) = _nearest(evidence, view.safe, here)
        return count_proof(evidence, cell), cell
    cells = _nearest(evidence, by_numbers, here, _MOST_DEEP)
    return min(((deep_proof(evidence, cell), cell) for cell in cells), key=effort)


def _safe_without_count(view: Survey) -> list[Index]:
    solution = view.solution
    tallies = (pair for p in solution.parts for pair in zip(p.groups, p.tallies, strict=True))
    counted = {cell for group, tally in tallies if any(tally) for cell in group.cells}
    touched = {cell for cells, _ in solution.chances for cell in cells} - counted - solution.rough
    return [index for index in view.safe if view.frontier.safe[index] or index in touched]

"""Whether a loss was bad luck or could have been avoided."""

from typing import NamedTuple

from minesweeper.coach.hint import Hint, find_hint
from minesweeper.coach.review import Judgement, Verdict, judge
from minesweeper.engine.show import HIDDEN
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.phrases import percent
from minesweeper.solver.analysis import Survey


class Loss(NamedTuple):
    text: str
    hint: Hint | None  # A cell that was safe, and why.


def loss_verdict(before: Survey, fatal: Cell, wrong_flag: Cell | None) -> Loss:
    """`wrong_flag` is the flag that misled a chord, if a chord lost the game."""
    judgement = judge(before, before.position.grid.index(*fatal))
    text = describe(judgement)
    if wrong_flag:
        text = f"You chorded over a wrong flag at {cell_name(wrong_flag)}. {text}"
    if not judgement.safe_cell:
        return Loss(text, None)
    unflagged = before._replace(position=before.position.with_flags_as(HIDDEN))
    return Loss(text, find_hint(unflagged, fatal))


def describe(judgement: Judgement, name_safe_cell: bool = False) -> str:
    """For any dig that was not proven."""
    about = "" if judgement.exact else "about "
    cell = cell_name(judgement.cell)
    risk, lowest = about + percent(judgement.risk), about + percent(judgement.lowest_risk)
    if judgement.verdict == Verdict.FORCED:
        best = "the best there was" if lowest == risk else f"the best there was had {lowest}"
        return f"A forced guess: nothing was safe. {cell} had {risk} risk; {best}."
    fault = (
        "provably a mine" if judgement.verdict == Verdict.BLUNDER else f"a needless guess ({risk})"
    )
    safe = judgement.safe_cell if name_safe_cell else None
    return f"Avoidable: {cell} was {fault}." + (f" {cell_name(safe)} was safe." if safe else "")

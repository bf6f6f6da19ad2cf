"""Whether a loss was bad luck or could have been avoided."""

from collections.abc import Callable
from functools import partial

from minesweeper.coach.hint import find_hint
from minesweeper.coach.remarks import Remark, whole_hint
from minesweeper.coach.review import Judgement, Verdict, judge
from minesweeper.engine.grid import indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import EXPLODED, FLAG, HIDDEN
from minesweeper.history.record import Move
from minesweeper.history.timeline import Timeline
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.phrases import percent
from minesweeper.solver.analysis import Survey


def loss_question(timeline: Timeline) -> tuple[Position, Callable[[Survey], Remark]]:
    """The position before the losing move, and how to judge that move from its survey."""
    game, entry = timeline.game, timeline.record.entries[timeline.step - 1]
    grid, wrong_flag = game.grid, None
    if entry.move == Move.CHORD:
        flags = game.around(grid.index(*entry.cells[0]), (FLAG,))
        wrong_flag = next((grid.cell(i) for i in flags if not game.board.mine_array[i]), None)
    fatal = grid.cell(next(indices_of(game.show, EXPLODED)))
    return game.previous_position(), partial(_loss_remark, fatal, wrong_flag)


def _loss_remark(fatal: Cell, wrong_flag: Cell | None, before: Survey) -> Remark:
    judgement = judge(before, before.position.grid.index(*fatal))
    text = describe(judgement)
    if wrong_flag:
        text = f"You chorded over a wrong flag at {cell_name(wrong_flag)}. {text}"
    unflagged = before._replace(position=before.position.with_flags_as(HIDDEN))
    hint = judgement.safe_cell and find_hint(unflagged, fatal, past=True)
    return whole_hint(hint, f"{text} ") if hint else Remark(text)


def describe(judgement: Judgement, name_safe_cell: bool = False) -> str:
    """For any dig that was not proven."""
    about = "" if judgement.exact else "about "
    cell = cell_name(judgement.cell)
    risk, lowest = about + percent(judgement.risk), about + percent(judgement.lowest_risk)
    if judgement.verdict == Verdict.FORCED:
        best = "the best there was" if lowest == risk else f"the best there was had {lowest}"
        return f"A forced guess: nothing was safe. {cell} had {risk} risk; {best}."
    blunder = judgement.verdict == Verdict.BLUNDER
    fault = "provably a mine" if blunder else f"a needless guess ({risk})"
    safe = judgement.safe_cell if name_safe_cell else None
    return f"Avoidable: {cell} was {fault}." + (f" {cell_name(safe)} was safe." if safe else "")

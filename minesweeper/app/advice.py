"""The coach's answers about a game in play, as functions of what the solver found."""

from array import array
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from minesweeper.coach.hint import Hint
from minesweeper.coach.verdict import Loss, loss_verdict
from minesweeper.engine.grid import indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import EXPLODED, FLAG
from minesweeper.history.record import Move
from minesweeper.history.timeline import Timeline
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.solver.analysis import Survey

FIRST_DIG_HINT = "The first dig is always safe. Pick any cell."
_MOST_NAMED = 6


class Odds(NamedTuple):
    chances: "array[float]"  # By index. An array crosses between processes at once.
    exact: bool


class Stage(NamedTuple):
    """One step of a hint: its words, and the cells to point at."""

    text: str
    clues: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    safe: Cell | None = None
    guess: Cell | None = None


def odds_of(view: Survey) -> Odds:
    chances = array("d", [0.0]) * view.position.grid.size
    for index, chance in view.chances.items():
        chances[index] = chance
    return Odds(chances, view.solution.exact)


def hint_stages(hint: Hint | None) -> list[Stage]:
    """Each tells more than the one before."""
    if hint is None:
        return [Stage("Nothing is left to open.")]
    if hint.kind == "guess":
        return [Stage(hint.text, guess=hint.cell)]
    exists = "A safe move exists."
    if hint.wrong_flag:
        exists += " One of your flags is wrong."
    return [Stage(exists), Stage(_where_to_look(hint), hint.spotlight), full_stage(hint)]


def _where_to_look(hint: Hint) -> str:
    cells = hint.spotlight
    if not cells:
        return "Count the mines that are left."
    names = ", ".join(map(cell_name, cells[:_MOST_NAMED])) + (
        ", ..." if cells[_MOST_NAMED:] else ""
    )
    opening = "Count the mines that are left, and look" if hint.uses_count else "Look"
    return f"{opening} at the {'numbers' if cells[1:] else 'number'} at {names}."


def full_stage(hint: Hint) -> Stage:
    return Stage(hint.text, hint.spotlight, hint.mines, safe=hint.cell)


def loss_question(timeline: Timeline) -> tuple[Position, Callable[[Survey], Loss]]:
    """The position before the losing move, and how to judge that move from its survey."""
    game, entry = timeline.game, timeline.record.entries[timeline.step - 1]
    grid, wrong_flag = game.grid, None
    if entry.move == Move.CHORD:
        flags = game.around(grid.index(*entry.cells[0]), (FLAG,))
        wrong_flag = next((grid.cell(i) for i in flags if not game.board.mine_array[i]), None)
    fatal = grid.cell(next(indices_of(game.show, EXPLODED)))
    return game.previous_position(), partial(loss_verdict, fatal=fatal, wrong_flag=wrong_flag)


def verdict_stage(verdict: Loss) -> Stage:
    if not verdict.hint:
        return Stage(verdict.text)
    stage = full_stage(verdict.hint)
    return stage._replace(text=f"{verdict.text} {stage.text.replace(' is safe', ' was safe', 1)}")

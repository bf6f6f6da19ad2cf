"""What the coach says, with the cells that it points at."""

from typing import NamedTuple

from minesweeper.coach.hint import Hint, find_hint
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.solver.analysis import Survey

_MOST_NAMED = 6


class Remark(NamedTuple):
    text: str
    clues: tuple[Cell, ...] = ()
    mines: tuple[Cell, ...] = ()
    safe: Cell | None = None
    guess: Cell | None = None


def hint_remarks(view: Survey, cursor: Cell) -> list[Remark]:
    """Each tells more than the one before."""
    hint = find_hint(view, cursor)
    if hint is None:
        return [Remark("Nothing is left to open.")]
    if hint.kind == "guess":
        return [Remark(hint.text, guess=hint.cell)]
    exists = "A safe move exists." + " One of your flags is wrong." * bool(hint.wrong_flag)
    return [Remark(exists), Remark(_where_to_look(hint), hint.spotlight), whole_hint(hint)]


def whole_hint(hint: Hint, lead: str = "") -> Remark:
    return Remark(lead + hint.text, hint.spotlight, hint.mines, safe=hint.cell)


def _where_to_look(hint: Hint) -> str:
    cells = hint.spotlight
    if not cells:
        return "Count the mines that are left."
    names = ", ".join(map(cell_name, cells[:_MOST_NAMED])) + ", ..." * (len(cells) > _MOST_NAMED)
    opening = "Count the mines that are left, and look" if hint.uses_count else "Look"
    return f"{opening} at the {'numbers' if cells[1:] else 'number'} at {names}."

"""What the editor shows of a position: its best move with the proof, or the numbers that clash."""

from minesweeper.coach.hint import easiest_safe_move, guess_remark, pictures, wrong_flag
from minesweeper.coach.remarks import SAFE, WRONG_FLAG, Remark
from minesweeper.coach.words import technique_name
from minesweeper.engine.position import Position
from minesweeper.notation.cell import Cell, cell_name
from minesweeper.phrases import listed
from minesweeper.proofs.search import clash
from minesweeper.solver.analysis import Survey

_CLASHING = WRONG_FLAG._replace(sign="")


def best_move_remarks(view: Survey, cursor: Cell) -> list[Remark]:
    """The move, and then the steps of its proof."""
    if not view.safe:
        return [guess_remark(view, cell_name)]
    proof, position = easiest_safe_move(view, cursor)
    cell, name = cell_name(position.grid.cell(proof.cell)), technique_name(proof, position.show)
    best = Remark(f"Best move: {cell} is safe ({name}).", {proof.cell: SAFE})
    return [best, *pictures(proof, position, wrong_flag(view, proof))]


def clash_remark(position: Position) -> Remark:
    places, counting = clash(position)
    names = [
        f"the {position.show[at]} at {cell_name(position.grid.cell(at))}" for at in sorted(places)
    ]
    names += ["the mine count"] * counting
    fault = (
        f"{listed(names, 5)} can't {'all ' * (len(names) > 2)}{'both ' * (len(names) == 2)}be met"
    )
    return Remark(f"No layout fits: {fault}.", dict.fromkeys(places, _CLASHING))

"""Hints: the easiest safe move near the cursor, else the best guess, or the numbers that clash."""

from contextlib import suppress
from itertools import combinations

from minesweeper.coach.remarks import GUESS, LIT, SAFE, WRONG_FLAG, Namer, Remark
from minesweeper.coach.story import first_number, story
from minesweeper.coach.words import technique_name
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import Index
from minesweeper.engine.position import NO_TOTAL, Position
from minesweeper.engine.show import FLAG
from minesweeper.errors import InputError
from minesweeper.phrases import listed, percent, sentence
from minesweeper.proofs.prover import Prover, with_right_flags_shown
from minesweeper.proofs.search import clash
from minesweeper.proofs.steps import Proof
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.guess import guess

_CLASHING = WRONG_FLAG._replace(sign="")
NOTHING_LEFT = Remark("Nothing is left to dig.")
_WALL_BUDGET = 5000
_QUICK_CELLS = 100
_MOST_NAMED = 3


def hint_remarks(
    view: Survey, cursor: Cell, name: Namer | None = None, no_guess: bool = False
) -> list[Remark]:
    """Each tells more than the one before. With `name`, the proof is one remark, all in words."""
    if not view.safe:
        return [guess_remark(view, name or cell_name)]
    proof, position = easiest_safe_move(view, cursor)
    wrong = wrong_flag(view, proof)
    remarks = [_where_to_look(proof, position, name or cell_name)]
    if not no_guess:
        remarks.insert(0, Remark("A safe move exists."))
    if wrong:
        remarks[0] = remarks[0]._replace(text=f"{remarks[0].text} One of your flags is wrong.")
    if name:
        return [*remarks, whole_proof(proof, position, name, wrong)]
    return remarks + pictures(proof, position, wrong)


def easiest_safe_move(view: Survey, cursor: Cell) -> tuple[Proof, Position]:
    """With the position that it is proven from."""
    position = with_right_flags_shown(view)
    return Prover(view, position).prove(view.safe, position.grid.index(*cursor)), position


def wrong_flag(view: Survey, proof: Proof) -> Index | None:
    """Of the flags on safe cells, the nearest to the proof."""
    position = view.position
    wrong = (index for index in view.safe if position.show[index] == FLAG)
    return min(wrong, key=lambda index: position.grid.distance(index, proof.cell), default=None)


def pictures(proof: Proof, position: Position, wrong: Index | None) -> list[Remark]:
    *steps, last = story(proof, position)
    if wrong:
        text = f"{last.text} The flag marked {WRONG_FLAG.sign} is wrong."
        if wrong in proof.deductions[-1].cells:
            text = f"{last.text} Your flag there is wrong."
        last = last._replace(text=text, marks={wrong: WRONG_FLAG, **last.marks})
    return [*steps, last]


def whole_proof(
    proof: Proof, position: Position, name: Namer, wrong: Index | None = None, past: bool = False
) -> Remark:
    """The claim, and then a line for each step."""
    cell = position.grid.cell
    what = "a mine" if proof.deductions[-1].mines else "safe"
    claim = f"{name(cell(proof.cell))} {'was' if past else 'is'} {what}"
    lines = [sentence(f"{claim}: {technique_name(proof, position.show)}")]
    lines += [remark.text for remark in story(proof, position, name)]
    if wrong:
        lines.append(f"The flag at {name(cell(wrong))} is wrong.")
    return Remark("\n".join(lines))


def guess_remark(view: Survey, name: Namer) -> Remark:
    index = guess(view)
    if index is None:
        return NOTHING_LEFT
    risk = view.chances[index]
    if view.solution.exact and view.position.open_sides:
        text = "No cell is provably safe in this part. The best guess is {}, at about {}."
    elif view.solution.exact and not view.exact:
        text = "No cell is provably safe without the mine count. The best guess is {}, at about {}."
    elif view.exact:
        text = "No cell is provably safe. The best guess is {}, with a risk of {}."
    else:
        text = "No safe cell was found in this tangle. The best guess is {}, at an estimated {}."
    text = text.format(name(view.position.grid.cell(index)), percent(risk))
    lowest = percent(min(view.chances.values()))
    if lowest != percent(risk):
        text += f" The safest cell has {lowest}, but this one is more likely to win the game."
    return Remark(text, {index: GUESS})


def _where_to_look(proof: Proof, position: Position, name: Namer) -> Remark:
    first = first_number(proof, position)
    if first is None:
        return Remark("Count the mines that are left.")
    text = f"Look at the number at {name(position.grid.cell(first))} first."
    if proof.uses_count:
        text += " You will also need to count the mines that are left."
    return Remark(text, {first: LIT})


def best_move_remarks(view: Survey, cursor: Cell) -> list[Remark]:
    """The move, and then the steps of its proof."""
    if view.safe:
        proof, position = easiest_safe_move(view, cursor)
        cell = cell_name(position.grid.cell(proof.cell))
        name = technique_name(proof, position.show)
        best = Remark(f"Best move: {cell} is safe ({name}).", {proof.cell: SAFE})
        steps = pictures(proof, position, wrong_flag(view, proof))
    else:
        best, steps = guess_remark(view, cell_name), []
    if more := what_a_wall_adds(view):
        best = best._replace(text=f"{best.text} {more}")
    return [best, *steps]


def what_a_wall_adds(view: Survey) -> str:
    """What more is safe if the fewest of the open sides are the board's edge. Maybe nothing."""
    position = view.position._replace(mines=NO_TOTAL)
    sides, known = position.open_sides, set(view.safe)
    if sides and position.width * position.height > _QUICK_CELLS:
        view.take_time()
    for count in range(1, len(sides) + 1):
        for walls in combinations(sides, count):
            with suppress(InputError):  # The numbers show that the board goes on there.
                walled = position.with_open_sides([side for side in sides if side not in walls])
                if more := sorted(set(survey(walled, _WALL_BUDGET).safe) - known):
                    cells = listed([cell_name(position.grid.cell(at)) for at in more], _MOST_NAMED)
                    edge = "are the board's edges" if walls[1:] else "is the board's edge"
                    verb = "are" if more[1:] else "is"
                    ending = " too." if known else "."
                    return f"If the {listed(walls)} {edge}, {cells} {verb} safe{ending}"
    return ""


def clash_remark(position: Position) -> Remark:
    places, counting = clash(position)
    names = [
        f"the {position.show[at]} at {cell_name(position.grid.cell(at))}" for at in sorted(places)
    ]
    if counting:
        names.append("the mine count")
    if len(names) > 2:
        fault = f"{listed(names, 5)} can't all be met"
    elif len(names) == 2:
        fault = f"{listed(names)} can't both be met"
    else:
        fault = f"{listed(names)} can't be met"
    return Remark(f"No layout fits: {fault}.", dict.fromkeys(places, _CLASHING))

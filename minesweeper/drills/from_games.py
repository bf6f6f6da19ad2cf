"""A drill from a moment in one of the player's games, cut down to what the eye needs.

A cut is a board of its own, so the numbers on its rim lose neighbours, and may give the answer
away. That is why many cuts are tried, and each is checked.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from minesweeper.drills.cuts import Box, Cut, can_have
from minesweeper.drills.drill import LogicDrill
from minesweeper.drills.generate import MOST_ANSWERS, drill_of
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import CellSet, Grid, Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG, HIDDEN, IS_OPEN, SHOWN, selector
from minesweeper.generator.logic import Attempt
from minesweeper.proofs.prover import Prover, with_right_flags_shown
from minesweeper.proofs.steps import Deduction, Proof
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.records.record import Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import survey
from minesweeper.solver.clues import settle

_NARROW_MARGINS = (0, 1, 2)  # Tried for each side by itself.
_WIDE_MARGINS = (3, 5, 8)
_SHORTEST_SIDE = 5  # On a smaller board there is nothing to look for.
_AT_A_GLANCE = 8  # The longest side that the eye takes in.
_FEW_ANSWERS = 6


class _Moment(NamedTuple):
    game: Game
    proof: Proof
    known: CellSet  # The player's right flags, and what the proof's early steps settle.


class _Faults(NamedTuple):
    """Of a cut, the worst first."""

    other_technique: bool
    blank_beside_hidden: bool  # The rim can make one, though a game would have opened it.
    too_long_by: int
    no_mine_to_avoid: bool
    too_many_answers: bool
    nothing_to_open: bool
    added_mines: bool
    more_than_a_few_answers: bool


def drill_from_game(record: Record, step: int, cell: Cell | None = None) -> LogicDrill | None:
    """About `cell`, a safe cell or a mine that is provable before the entry at `step`.

    With no cell it is about the one that the entry dug, or else the easiest that was safe.
    """
    game = Timeline(record, step).game
    view = survey(game.position)
    if cell:
        here = game.grid.index(*cell)
        goals = [here] if view.chances.get(here) in (0, 1) else []
    elif cells := record.entries[step].cells:
        here = game.grid.index(*cells[0])
        goals = [here] if view.chances.get(here) == 0 else view.safe
    else:
        return None
    if not goals:
        return None
    position = with_right_flags_shown(view, apart_from=goals[0])
    proof = Prover(view, position).prove(goals, here)
    asked = _steps_to_ask(proof)
    given = [cell for one in proof.deductions if one not in asked for cell in one.cells]
    moment = _Moment(game, proof, game.grid.bits_at([*given, *indices_of(position.show, SHOWN)]))
    return _best_cut(moment, _boxes(game.grid, _core(game.grid, proof.cell, asked)))


def _steps_to_ask(proof: Proof) -> list[Deduction]:
    """The hardest and what follows it. One number is asked with the mines that it leans on."""
    hardest = proof.hardest
    asked = list(proof.deductions[proof.deductions.index(hardest) :])
    if proof.technique == Technique.ONE_NUMBER:
        asked += [one for one in proof.deductions if one.mines and one.cells & hardest.leans]
    return asked


def _core(grid: Grid, goal: Index, asked: list[Deduction]) -> Box:
    """It holds each neighbour of the numbers that matter, so they read as they did in the game."""
    places = (
        grid.grow(grid.bits_at(number.at for one in asked for number in one.numbers)) | 1 << goal
    )
    places |= grid.bits_at(cell for one in asked for step in one.steps for cell in step.cells)
    x, y = grid.cell(goal)
    cells = map(grid.cell, indices_of(grid.mask(places & grid.all_bits)))
    across, down = zip(*(grid.shortest((a - x, b - y)) for a, b in cells), strict=True)
    return Box(x + min(across), y + min(down), x + max(across), y + max(down))


def _boxes(grid: Grid, core: Box) -> list[Box]:
    """The smallest first, and the whole board last."""
    narrow = {core.widened(grid, *margins) for margins in product(_NARROW_MARGINS, repeat=4)}
    least_width = min(_SHORTEST_SIDE, max(box.width for box in narrow))
    least_height = min(_SHORTEST_SIDE, max(box.height for box in narrow))
    boxes = {box for box in narrow if box.width >= least_width and box.height >= least_height}
    boxes |= {core.widened(grid, margin, margin, margin, margin) for margin in _WIDE_MARGINS}
    boxes = {box for box in boxes if can_have(grid.shape_name, box.width, box.height)}
    boxes.add(Box(1, 1, grid.width, grid.height))
    return sorted(boxes, key=lambda box: (max(box.width, box.height), box.width * box.height, box))


def _best_cut(moment: _Moment, boxes: list[Box]) -> LogicDrill | None:
    best: tuple[_Faults, LogicDrill] | None = None
    for box in boxes:
        too_long_by = max(0, box.width - _AT_A_GLANCE, box.height - _AT_A_GLANCE)
        if best and not best[0].other_technique and too_long_by > best[0].too_long_by:
            break
        for added_mines in (False, True):
            for drill, fits in _drills_in(box, moment, added_mines):
                answers = len(drill.safe | drill.mines)
                faults = _Faults(
                    other_technique=not fits,
                    blank_beside_hidden=_has_blank_beside_hidden(drill.position),
                    too_long_by=too_long_by,
                    no_mine_to_avoid=drill.position.show.count(FLAG) == drill.position.mines,
                    too_many_answers=answers > MOST_ANSWERS,
                    nothing_to_open=not drill.safe,
                    added_mines=added_mines,
                    more_than_a_few_answers=answers > _FEW_ANSWERS,
                )
                if not any(faults):
                    return drill
                if not best or faults < best[0]:
                    best = faults, drill
    return best[1] if best else None


def _has_blank_beside_hidden(position: Position) -> bool:
    grid = position.grid
    blanks, hidden = (grid.bits(position.show.translate(selector((one,)))) for one in (0, HIDDEN))
    return bool(grid.grow(blanks) & hidden)


def _drills_in(box: Box, moment: _Moment, add_mines: bool) -> Iterator[tuple[LogicDrill, bool]]:
    """Each with whether the proof's technique is the way in. Other ways in are played out.

    A safe cell that is opened for the player shows a new number, which may spoil the pattern.
    With `add_mines` such a cell becomes a flagged mine, which tells nothing.
    """
    game, proof, known = moment
    old, cut = game.grid, Cut(game.grid, box)

    def give(cells: CellSet) -> None:
        if add_mines:
            attempt.move_mines(0, cells & attempt.hidden_safe)
        attempt.decide(cells)

    goal = cut.index(old.cell(proof.cell))
    opened = cut.part(game.show.translate(IS_OPEN))
    attempt = Attempt(cut.grid, cut.part(game.board.mine_array), opened)
    if not attempt.mines:
        return
    settled = cut.part(old.mask(known))
    give(settled & attempt.hidden_safe)
    give(settled & cut.grid.bits_at(survey(attempt.position()).mines))
    while True:
        while easy := _too_easy(attempt, goal, proof.technique):
            give(easy)
        drill = drill_of(attempt.position(FLAG), mines_will_do=True)
        if not drill or goal not in drill.safe | drill.mines or not _flags_are_provable(drill):
            return
        view = survey(attempt.position())
        to_goal = Prover(view).prove([goal], goal)
        yield drill, drill.technique == to_goal.technique == proof.technique
        if drill.technique == proof.technique or to_goal.technique != proof.technique:
            return
        way_in = Prover(view).prove(drill.safe or drill.mines, 0)
        give(cut.grid.bits_at(way_in.hardest.cells))


def _flags_are_provable(drill: LogicDrill) -> bool:
    """A drill takes nothing on trust, and what proved a flag in the game may have been cut off."""
    return set(indices_of(drill.position.show, FLAG)) <= set(survey(drill.position).mines)


def _too_easy(attempt: Attempt, goal: Index, technique: Technique) -> CellSet:
    """What single numbers settle. Where they are the drill, only what is away from the goal."""
    grid = attempt.grid
    found = settle(attempt.position(), listing=False)
    mines = grid.bits(found.mines) & attempt.hidden_mines
    safe = grid.bits(found.safe) & attempt.hidden_safe
    if technique.tier > Tier.ONE:
        return mines | safe
    beside_blanks = grid.grow(attempt.opened & ~grid.grow(attempt.mines)) & safe & ~(1 << goal)
    return beside_blanks | (mines & ~grid.grow(grid.grow(1 << goal)))

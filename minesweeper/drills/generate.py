"""New drills: small boards are played out until a technique is the only way on."""

from collections.abc import Iterator
from copy import copy
from random import Random

from minesweeper.drills.drill import LogicDrill
from minesweeper.drills.layouts import layout_for, plainer
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import FLAG, HIDDEN, SHOWN
from minesweeper.generator.draw import below, choose
from minesweeper.generator.logic import Attempt
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.local import pairs
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.steps import Deduction
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.solver.analysis import survey
from minesweeper.solver.budget import Budget
from minesweeper.solver.clues import settle

MOST_ANSWERS = 9
_MOST_STEPS = 7
_PATIENCE = 80  # Boards made from one reduced drill, in search of a plain one.
_MOST_FOR_A_FORM = 1200  # Boards, after which either form will do. A plain supposition is rare.
_MOST_HIDDEN = 0.7


def make_drill(
    technique: Technique, reduced: bool, source: Random, shape: str = SQUARE
) -> LogicDrill:
    """A `reduced` one has flags beside the numbers that matter.

    Plain forms are rare, so a reduced drill that turns up is used as a lead: the next boards are
    copies of it with one known mine taken out.
    """
    near = None
    patience = boards = 0
    while True:
        patience -= 1
        boards += 1
        if near and patience > 0:
            attempt = plainer(near, source)
        else:
            attempt = layout_for(technique, reduced, source, shape)
        if technique.tier == Tier.ONE:
            positions = _openings(attempt, reduced, source)
        else:
            positions = _stalls(attempt, technique)
        for drill in map(drill_of, positions):
            if not drill or drill.technique != technique:
                continue
            if (drill.reduced == reduced or boards > _MOST_FOR_A_FORM) and _is_neat(drill):
                return drill.turned(below(len(TURNS), source))
            if drill.reduced and not reduced:
                near = copy(attempt)
                patience = _PATIENCE


def drill_of(position: Position, mines_will_do: bool = False) -> LogicDrill | None:
    """Its flags must be mines. None where nothing is to be found, or the solver can't be sure."""
    view = survey(position.with_flags_as(SHOWN))
    goals = view.safe
    if mines_will_do and not goals:
        goals = view.hidden_mines
    if not (goals and view.solution.exact):
        return None
    proof = Prover(view).prove(goals, 0)
    if proof.technique.tier == Tier.ONE:
        reduced = FLAG in position.show
    else:
        reduced = proof.is_reduced(position.show)
    safe = frozenset(view.safe)
    mines = frozenset(view.hidden_mines)
    return LogicDrill(position, safe, mines, proof.technique, reduced, len(proof.steps))


def _is_neat(drill: LogicDrill) -> bool:
    """It is short, all its answer yields to the technique, and its flags hide no harder step."""
    position = drill.position
    answer = drill.safe | drill.mines
    mostly_hidden = position.show.count(HIDDEN) > _MOST_HIDDEN * position.width * position.height
    if len(answer) > MOST_ANSWERS or drill.steps > _MOST_STEPS or mostly_hidden:
        return False
    prover = Prover(survey(position.with_flags_as(SHOWN)))
    if any(prover.prove([cell], cell).technique.level > drill.technique.level for cell in answer):
        return False
    unflagged = survey(position)
    proof = Prover(unflagged).prove(unflagged.safe, position.grid.index(1, 1))
    return proof.technique == drill.technique


def flagged(position: Position) -> Position:
    return position._replace(show=position.show.replace(bytes([SHOWN]), bytes([FLAG])))


def _openings(attempt: Attempt, with_flags: bool, source: Random) -> Iterator[Position]:
    """The positions of a game of single numbers, a dig at a time."""
    grid = attempt.grid
    while True:
        attempt.open_around_blanks()
        found = settle(attempt.position(), listing=False)
        if with_flags:
            attempt.decide(grid.bits(found.mines))
        if not any(found.safe) or attempt.cleared:
            return
        yield flagged(attempt.position())
        attempt.decide(choose(grid.bits(found.safe), 1, source))


def _stalls(attempt: Attempt, technique: Technique) -> Iterator[Position]:
    """Where all the easier tiers are used up, and each way on is by this technique."""
    bits_at = attempt.grid.bits_at
    while True:
        attempt.use_single_numbers()
        if attempt.cleared:
            return
        if technique.tier == Tier.MORE and attempt.use_two_numbers():
            continue
        position = attempt.position()
        found = _ways_on(position, technique.tier)
        wanted = bits_at(cell for way in found if way.technique == technique for cell in way.cells)
        rivals = [way for way in found if way.technique != technique]
        others = bits_at(cell for way in rivals for cell in way.cells) & ~wanted
        if wanted and not others and all(way.technique.level >= technique.level for way in rivals):
            yield flagged(position)
        if technique.pictures and not wanted:
            return  # The planted pattern is gone.
        if not attempt.decide(others if others else wanted):
            return


def _ways_on(position: Position, tier: Tier) -> list[Deduction]:
    if tier == Tier.TWO:
        known = Knowledge(position)
        return pairs(known, known.unknown, Budget(None))
    view = survey(position)
    return Prover(view).next_round(view.safe, 0) if view.safe else []

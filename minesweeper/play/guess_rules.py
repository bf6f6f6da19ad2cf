"""The guess rules: which mines move before a dig, so that it ends as the rule says."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import CellSet, Index, Mask, indices_of
from minesweeper.engine.show import COVERED, OPEN
from minesweeper.generator.draw import source_of
from minesweeper.generator.sample import sample
from minesweeper.play.background import INLINE_BUDGET, SMALL_BOARD, Job
from minesweeper.play.session import Session
from minesweeper.records.record import Guesses
from minesweeper.solver.analysis import survey
from minesweeper.solver.budget import DEFAULT_BUDGET, Budget, OverBudgetError
from minesweeper.solver.clues import ContradictionError, settle

_RADII = (1, 2, 3, 5)  # Of the cells that may change, where the whole is too tangled to count.
_SAVED = "Saved: that was a mine, but nothing was provable, so it moved."


class GuessOutcome(NamedTuple):
    moved: tuple[Cell, ...] = ()  # Each loses its mine, or gets one.
    saved: bool = False

    @property
    def news(self) -> str:
        return _SAVED if self.saved else ""


def apply_guess_rule(session: Session, cell: Cell, wait: bool = False) -> Job[GuessOutcome]:
    """For a dig or a chord on this cell. With `wait`, the job is done on return."""
    game, record = session.game, session.record
    targets = game.targets(cell, chord=game.at(*cell) in OPEN) if game.opened else []
    seed = None if record.seed is None else record.seed * 100_003 + len(record.entries)
    work = partial(rule, record.guesses, targets, seed)
    can_matter = record.guesses == Guesses.STRICT or any(game.board.mine_array[i] for i in targets)
    if not (targets and can_matter) or record.guesses == Guesses.LUCK:
        return Job(lambda _: GuessOutcome(), None, inline=True)
    with suppress(OverBudgetError):
        budget = INLINE_BUDGET if record.level.cells <= SMALL_BOARD else 0
        return Job(partial(work, hurried=budget), game.copy(), inline=True)
    return Job(work, game.copy(), inline=wait)


def rule(
    guesses: Guesses, targets: list[Index], seed: int | None, game: Game, hurried: int | None = None
) -> GuessOutcome:
    """Plays the cells one by one on `game`. Past a `hurried` budget it raises OverBudgetError."""
    grid = game.grid
    before = game.board.bits
    source = source_of(seed)
    saved = False
    plain: Mask = b""
    for index in targets:
        mine = bool(game.board.mine_array[index])
        if game.show[index] not in COVERED or game.status != "playing":
            continue
        if mine or guesses == Guesses.STRICT:
            if not (plain and plain[index]):
                plain = settle(game.position, listing=False).safe
            if not plain[index] and (layout := _layout(game, index, source, hurried)):
                game.move_mines(_differing(game, layout))
                saved |= mine
        game.reveal(*grid.cell(index))
    return GuessOutcome(_differing(game, before), saved)


def _differing(game: Game, layout: CellSet) -> tuple[Cell, ...]:
    """The cells where another layout differs from the game's."""
    grid = game.grid
    return tuple(map(grid.cell, indices_of(grid.mask(layout ^ game.board.bits))))


def _layout(game: Game, index: Index, source: Random, hurried: int | None) -> CellSet | None:
    """None where the mines can stay. Only the strict rule asks about a safe cell."""
    steps = DEFAULT_BUDGET if hurried is None else hurried
    mine = bool(game.board.mine_array[index])
    if not steps:
        raise OverBudgetError
    view = survey(game.position, steps)
    if hurried and not view.solution.exact:
        raise OverBudgetError
    # A guess made while a safe cell was on offer ends on a mine. If the solver ran out of budget,
    # the cell may have had a proof that it missed, so a safe cell stays safe.
    doomed = bool(view.safe) and (mine or view.solution.exact)
    if view.chances[index] in (0, 1) or doomed == mine:
        return None
    try:
        return sample(view.position, {index: doomed}, source, Budget(steps))
    except OverBudgetError:
        if hurried:
            raise
    except ContradictionError:
        return None  # It was a provable mine, beyond the solver's first look.
    return None if doomed else _saving_nearby(game, index, source)


def _saving_nearby(game: Game, index: Index, source: Random) -> CellSet | None:
    """Where the whole is too tangled to draw again, move the mine by changing only cells nearby."""
    grid, position = game.grid, game.position
    frontier = {cell for clue in settle(position).clues for cell in clue.cells}
    for radius in _RADII:
        far = (cell for cell in frontier if grid.distance(cell, index) > 2 * radius**2)
        fixed = {cell: bool(game.board.mine_array[cell]) for cell in far} | {index: False}
        with suppress(ContradictionError, OverBudgetError):
            return sample(position, fixed, source, Budget(DEFAULT_BUDGET))
    return None

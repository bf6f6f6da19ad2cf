"""Boards that need deep logic in mid-game, several times, and never a guess.

A stall is a position where one and two numbers prove nothing, and full logic does while a tenth of
the mines are still unproven. Mines that touch no open cell can be drawn again without changing
what has been seen, so a board is built a stall at a time.
"""

from collections.abc import Generator, Iterator
from copy import copy
from random import Random
from typing import NamedTuple

from minesweeper.engine.grid import CellSet, Grid, Index
from minesweeper.generator.draw import choose, minefield
from minesweeper.generator.logic import Attempt
from minesweeper.generator.repair import nudge

Slice = tuple[Attempt, bool]  # Some work, and whether it gave the board.

_MINES_A_STALL = 20
_MOST_STALLS = 3
_DRAWS_FOR_A_STALL = 80
_DRAWS_FOR_THE_END = 40
_REPAIRS = 4
_MOST_NUDGES = 6
# A stall is given up once more than this share of draws, and a few more, get stuck close to it.
_CRAMPED_SHARE = 0.8
_PATIENCE = 3
_CELLS_BETWEEN = 1 / 50  # Of the board, so that stalls don't follow on each other's heels.
_PLAIN_CELLS, _PLAIN_DENSITY = 500, 0.21  # Up to here, plain draws are often cleared.


class _Stage(NamedTuple):
    """Just after a stall. `unseen` cells were undecided there, and touched no open one."""

    attempt: Attempt
    unseen: CellSet

    def redrawn(self, source: Random) -> Attempt:
        twin = copy(self.attempt)
        old = self.attempt.mines & self.unseen
        new = choose(self.unseen, old.bit_count(), source)
        twin.work = 30
        twin.move_mines(old & ~new, new & ~old)
        return twin


def has_few_stalls(grid: Grid) -> bool:
    """With fewer than eight neighbours, only about one draw in a thousand has one."""
    return len(grid.shape.steps) < 8


def stalls_needed(grid: Grid, mines: int) -> int:
    if has_few_stalls(grid):
        return 1
    return max(1, min(_MOST_STALLS, mines // _MINES_A_STALL))


def _is_mid_game(attempt: Attempt) -> bool:
    return 10 * attempt.hidden_mines.bit_count() >= attempt.mines.bit_count()


def _leads_on(attempt: Attempt, unseen: CellSet) -> bool:
    """Whether easy logic gets from a stall to cells that another draw could change."""
    return bool(attempt.opened & attempt.grid.grow(unseen))


def _next_stall(stage: _Stage, source: Random) -> Generator[Slice, None, _Stage | None]:
    """Draw the unseen mines again until play reaches one more stall, well past the last."""
    grid = stage.attempt.grid
    between = _CELLS_BETWEEN * min(_PLAIN_CELLS, grid.width * grid.height)
    enough = stage.attempt.opened.bit_count() + between
    cramped = 0
    for draw in range(_DRAWS_FOR_A_STALL):
        attempt = stage.redrawn(source)
        stuck = attempt.is_stuck()
        if stuck and attempt.opened.bit_count() < enough:
            cramped += 1
        if cramped > _PATIENCE + draw * _CRAMPED_SHARE and stage.attempt.opened.bit_count() > 1:
            break  # Few draws get far from this stall.
        if stuck and _is_mid_game(attempt) and attempt.opened.bit_count() >= enough:
            seen = grid.grow(attempt.opened)
            if attempt.use_full_logic() and attempt.exact and _is_mid_game(attempt):
                unseen = (attempt.hidden_safe | attempt.hidden_mines) & ~seen
                ahead = copy(attempt)
                if not ahead.is_stuck() or _leads_on(ahead, unseen):
                    return _Stage(attempt, unseen)
        yield attempt, False
    return None


def _repair(attempt: Attempt, source: Random) -> Iterator[Slice]:
    nudges = 0
    while nudges < _MOST_NUDGES and not attempt.cleared and nudge(attempt, source):
        left = attempt.hidden_safe.bit_count()
        attempt.is_stuck()
        nudges = 0 if attempt.hidden_safe.bit_count() < left else nudges + 1
        yield attempt, False


def _check(attempt: Attempt) -> Iterator[Slice]:
    """Count the stalls again from the start, as a repair can undo one."""
    stalls = 0
    while attempt.is_stuck() and attempt.use_full_logic():
        if _is_mid_game(attempt):
            stalls += 1
        yield attempt, False
    enough = stalls >= stalls_needed(attempt.grid, attempt.mines.bit_count())
    yield attempt, attempt.cleared and attempt.exact and enough


def is_evil(grid: Grid, mines: CellSet, first: Index) -> bool:
    return any(passed for _, passed in _check(Attempt(grid, mines, 1 << first)))


def search_evil(grid: Grid, mines: int, first: Index, source: Random) -> Iterator[Slice]:
    field = minefield(grid, mines, first)
    cells = grid.width * grid.height
    plain = cells <= _PLAIN_CELLS and mines <= _PLAIN_DENSITY * cells
    while True:
        stages = [_Stage(Attempt(grid, choose(field, mines, source), 1 << first), field)]
        while 0 < len(stages) <= stalls_needed(grid, mines):
            found = yield from _next_stall(stages[-1], source)
            if found:
                stages.append(found)
            else:  # A dead end: go back one stall, or at random further.
                stages.pop()
                del stages[1 + source.getrandbits(2) :]
        if stages:
            yield from _endings(stages[-1], first, plain, source)


def _endings(stage: _Stage, first: Index, plain: bool, source: Random) -> Iterator[Slice]:
    """Plain draws come first where they are likely to be cleared, as they are unbiased."""
    plain_draws = _DRAWS_FOR_THE_END if plain else 0
    for draw in range(plain_draws + _REPAIRS):
        attempt = stage.redrawn(source)
        if attempt.is_stuck() and draw >= plain_draws:
            yield from _repair(attempt, source)
        yield attempt, False
        if attempt.cleared:
            yield from _check(Attempt(attempt.grid, attempt.mines, 1 << first))

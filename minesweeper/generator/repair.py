"""Move mines where logic is stuck, while keeping the board as even as a random one."""

from functools import lru_cache
from random import Random

from minesweeper.engine.grid import CellSet, Grid, Mover
from minesweeper.generator.draw import choose
from minesweeper.generator.logic import Attempt

_CELLS_PER_MOVE = 15  # A long frontier is stuck in many places, and gets as many moves.


def nudge(attempt: Attempt, source: Random, fixed: CellSet = 0) -> bool:
    """Trade mines between the stuck frontier and the undecided cells behind it, but not `fixed`.

    Always clearing the frontier would push the mines to the far end, so while the undecided
    cells are denser than the board, half of the moves go the other way.
    """
    grid = attempt.grid
    mines = attempt.hidden_mines & ~fixed
    safe = attempt.hidden_safe & ~fixed
    frontier = grid.grow(attempt.opened) & (mines | safe)
    if not frontier:
        return False
    density = attempt.mines.bit_count() / (grid.width * grid.height)
    if mines.bit_count() > density * (mines | safe).bit_count() and source.getrandbits(1):
        sources = _preferably(mines, ~frontier)
        targets = safe & frontier
    else:
        sources = mines & frontier
        targets = _preferably(safe, ~frontier)
    wanted = 1 + frontier.bit_count() // _CELLS_PER_MOVE
    count = min(wanted, sources.bit_count(), targets.bit_count())
    clumps = _clumps(attempt, density)
    attempt.move_mines(
        _choose_preferring(sources, clumps, count, source),
        _choose_preferring(targets, ~clumps, count, source),
    )
    return True


def _preferably(cells: CellSet, preferred: CellSet) -> CellSet:
    return cells & preferred if cells & preferred else cells


def _clumps(attempt: Attempt, density: float) -> CellSet:
    """The cells beside a mine, if more mines stand side by side than chance would have it."""
    movers, sides = _side_by_side(attempt.grid)
    mines = attempt.mines
    beside = touching = 0
    for move in movers:
        moved = move(mines)
        beside |= moved
        touching += (moved & mines).bit_count()
    return beside if touching > sides * density * density else 0


@lru_cache(maxsize=8)
def _side_by_side(grid: Grid) -> tuple[list[Mover], int]:
    """The ways to a nearest neighbour, and how many such steps the board has room for."""
    movers = list(map(grid.mover, grid.nearest_steps))
    return movers, sum((move(grid.all_bits) & grid.all_bits).bit_count() for move in movers)


def _choose_preferring(cells: CellSet, preferred: CellSet, count: int, source: Random) -> CellSet:
    chosen = choose(cells & preferred, count, source)
    return chosen | choose(cells & ~chosen, count - chosen.bit_count(), source)


def breach(attempt: Attempt, field: CellSet, source: Random) -> CellSet:
    """A layout with a gap in the mines around what is left. It must be played from the start."""
    grid = attempt.grid
    mines = attempt.mines
    safe = attempt.hidden_safe
    wall = _preferably(mines, grid.grow(safe) & grid.grow(attempt.opened))
    room = field & ~mines
    count = min(1 + wall.bit_count() // _CELLS_PER_MOVE, room.bit_count())
    return mines ^ choose(wall, count, source) ^ choose(room, count, source)

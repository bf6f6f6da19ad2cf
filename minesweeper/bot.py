"""The solver playing random boards, as the field's usual benchmark does."""

import math
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import indices_of
from minesweeper.engine.level import Level
from minesweeper.engine.position import Position
from minesweeper.errors import UnavailableError
from minesweeper.generator.draw import choose, minefield, source_of
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.clues import settle
from minesweeper.solver.guess import guess
from minesweeper.worker import DEAD_WORKER, shared_out

_Z_95 = 1.959964


class Turn(NamedTuple):
    """Cells to open, their risk, and the mines that are known by now."""

    cells: list[Cell]
    risk: float
    mines: list[Cell]


def bot_board(level: Level, first: str, seed: int, number: int) -> Board:
    """Game `number` of a run. It depends on nothing else, so any process can play it."""
    grid = level.grid
    opening = first == "opening"
    corner = (min(4, (level.width + 1) // 2), min(4, (level.height + 1) // 2))
    start = corner if opening else (1, 1)
    field = minefield(grid, level.mines, grid.index(*start), opening)
    return Board.from_bits(grid, choose(field, level.mines, source_of(seed << 40 | number)), start)


def next_digs(position: Position) -> list[Cell]:
    """Every safe cell at once, which ends where one `best_move` at a time would."""
    plain = list(map(position.grid.cell, indices_of(settle(position, listing=False).safe)))
    return plain or turn_after(survey(position)).cells


def turn_after(view: Survey) -> Turn:
    cell = view.position.grid.cells.__getitem__
    cells = view.safe or [guess(view) or 0]
    return Turn(list(map(cell, cells)), view.chances[cells[0]], list(map(cell, view.mines)))


def wins(level: Level, first: str, seed: int, number: int) -> bool:
    board = bot_board(level, first, seed, number)
    game = Game(board)
    assert board.start
    game.reveal(*board.start)
    while game.status == "playing":
        for cell in next_digs(game.position):
            game.reveal(*cell)
    return game.status == "won"


def results(
    level: Level, first: str, seed: int, games: int, jobs: int
) -> Generator[bool, None, None]:
    """Whether each game was won, in order. Closing the iterator stops the workers."""
    play = partial(wins, level, first, seed)
    if min(jobs, games) == 1:
        yield from map(play, range(games))
        return
    with closing(shared_out(play, range(games), workers=jobs)) as outcomes:
        for won in outcomes:
            if won is None:
                raise UnavailableError(DEAD_WORKER)
            yield won


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    if not games:
        return 0.0, 1.0
    square = _Z_95**2
    centre = won + square / 2
    margin = _Z_95 * math.sqrt(won * (games - won) / games + square / 4)
    low = (centre - margin) / (games + square) if won else 0.0
    high = (centre + margin) / (games + square) if won < games else 1.0
    return low, high

"""Deal a board: at random, or by drawing and repairing until logic clears it."""

from collections.abc import Generator, Iterator
from math import comb
from random import Random

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import CellSet, Index
from minesweeper.engine.level import GRADES, LEVELS, Kind, Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import NoBoardError
from minesweeper.generator.draw import choose, minefield, source_of
from minesweeper.generator.evil import Slice, has_few_stalls, is_evil, search_evil
from minesweeper.generator.logic import Attempt
from minesweeper.generator.repair import breach, nudge

_BUDGET = 4_000_000  # Steps of about a microsecond.
_MAX_DENSITY = 0.75  # Past this, a no-guess board is just one opening walled in by mines.
_TINY = 25  # Cells. Such a board has so few layouts that the search can end early.
_STEPS_A_LAYOUT = 3000
_PLAIN_DRAWS = 30
_MAX_REPLAYS = 40
_MAX_STALLS = 6
_EVIL_SHARE = 0.75  # Of the budget: its steps take longer.
_RARE_EVIL_SHARE = 2.5
_ADVICE = {Kind.HARD: "try another grade or size", Kind.EVIL: "try the next grade, hard"}

Dealing = Generator[float, None, Board]


def finish(dealing: Dealing) -> Board:
    while True:
        try:
            next(dealing)
        except StopIteration as done:
            board: Board = done.value
            return board


def deal(level: Level, kind: Kind, start: Cell | None, source: Random) -> Dealing:
    """Work in short slices, yielding the share of the budget that is spent."""
    grid = level.grid
    first = start_index(level, start)
    field = minefield(grid, level.mines, first, opening=kind != Kind.SAFE)
    if kind not in GRADES:
        return Board.from_bits(grid, choose(field, level.mines, source), grid.cell(first))
    budget = _budget(level, field)
    if not budget:
        raise _no_board(level, kind, grid.cell(first))
    if kind == Kind.EVIL:
        budget *= _RARE_EVIL_SHARE if has_few_stalls(grid) else _EVIL_SHARE
        search = search_evil(grid, level.mines, first, source)
    else:
        search = _search(level, kind, first, source)
    spent = 0.0
    for attempt, accepted in search:
        if accepted:
            return Board.from_bits(grid, attempt.mines, grid.cell(first))
        spent = spent + attempt.work
        attempt.work = 0
        if spent > budget:
            break
        yield spent / budget
    raise _no_board(level, kind, grid.cell(first))


def _no_board(level: Level, kind: Kind, start: Cell) -> NoBoardError:
    advice = _ADVICE.get(kind, "try fewer mines")
    size = level.size if level.shape == SQUARE else f"{level.shape} {level.size}"
    wanted = f"{kind} no-guess board for {size} from {cell_name(start)}"
    return NoBoardError(f"found no {wanted}; {advice}, or a random board")


def certify(board: Board) -> Kind:
    """The kind of a board from elsewhere: normal, hard or evil only if that logic clears it."""
    assert board.start
    first = board.grid.index(*board.start)
    attempt = Attempt(board.grid, board.bits, 1 << first)
    playing = _play(attempt, Kind.HARD)
    try:
        while attempt.work < _BUDGET / 5:
            next(playing)
    except StopIteration as done:
        if attempt.cleared and not done.value:
            return Kind.NORMAL
        if attempt.cleared:
            return Kind.EVIL if is_evil(board.grid, board.bits, first) else Kind.HARD
    return Kind.RANDOM


def start_index(level: Level, start: Cell | None) -> Index:
    if start is None:
        room = level.cells - level.mines >= min(3, level.width) * min(3, level.height)
        start = ((level.width + 1) // 2, (level.height + 1) // 2) if room else (1, 1)
    return level.grid.index_of(start, "a start cell")


def _budget(level: Level, field: CellSet) -> float:
    if level.cells <= _TINY or field.bit_count() == level.mines:
        return min(_BUDGET, _STEPS_A_LAYOUT * comb(field.bit_count(), level.mines))
    return _BUDGET if level.mines <= _MAX_DENSITY * level.cells else 0


def _search(level: Level, grade: Kind, first: Index, source: Random) -> Iterator[Slice]:
    """Draw boards at random until one is of the grade, which favours none. Dense and large ones
    almost never are, so those are repaired where logic gets stuck, and played again from the start.
    """
    field = minefield(level.grid, level.mines, first)
    never_repair = level in LEVELS.values()
    likely = level.mines <= 100 and level.mines <= 0.21 * level.cells
    draws = 0
    while True:
        mines = choose(field, level.mines, source)
        draws += 1
        repairing = not never_repair and (draws > _PLAIN_DRAWS or not likely)
        for _ in range(_MAX_REPLAYS):
            attempt = Attempt(level.grid, mines, 1 << first)
            deep = yield from _play(attempt, grade)
            if attempt.cleared or not repairing:
                yield attempt, attempt.cleared and deep == (grade == Kind.HARD)
                break
            yield from _repair(attempt, grade, deep, source)
            mines = attempt.mines if attempt.cleared else breach(attempt, field, source)


def _play(attempt: Attempt, grade: Kind) -> Generator[Slice, None, bool]:
    """Play as far as the grade's logic goes. Returns whether that took more than two numbers."""
    deep = False
    while True:
        attempt.use_single_numbers()
        if attempt.cleared or grade == Kind.EASY:
            return deep
        if not attempt.use_two_numbers():
            if grade != Kind.HARD or not attempt.use_full_logic():
                return deep
            deep = True
        if attempt.work > 2000:
            yield attempt, False


def _repair(attempt: Attempt, grade: Kind, deep: bool, source: Random) -> Iterator[Slice]:
    stalls = 0
    while not attempt.cleared and stalls < _MAX_STALLS and nudge(attempt, source):
        before = attempt.hidden_safe.bit_count() + attempt.hidden_mines.bit_count()
        # One deep step makes a board hard. After it, the cheaper logic will do.
        deep |= yield from _play(attempt, Kind.NORMAL if deep else grade)
        after = attempt.hidden_safe.bit_count() + attempt.hidden_mines.bit_count()
        stalls = 0 if after < before else stalls + 1
        yield attempt, False
    yield attempt, False


def daily_board(day: str, level: Level) -> Board:
    """The board of the day, the same for everyone."""
    seed = int.from_bytes(f"{day} {level.size}".encode())
    return finish(deal(level, Kind.NORMAL, None, source_of(seed)))

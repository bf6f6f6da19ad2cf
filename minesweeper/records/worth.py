"""What clearing a board is worth, before its kind and any help are taken into account."""

from functools import cache

from minesweeper.engine.board import Board
from minesweeper.engine.level import LEVELS, Level, levels_of
from minesweeper.engine.shapes import SQUARE
from minesweeper.generator.draw import choose, source_of

_PLAIN_DENSITY = 0.125  # About Beginner's.
_SAMPLE = 50  # Boards.


def points_for(level: Level, three_bv: int) -> float:
    points = _plain_points(level, three_bv)
    return points if level.shape == SQUARE else points * _exchange_rate(level)


def _density(level: Level) -> float:
    return level.mines / level.cells


def _plain_points(level: Level, three_bv: int) -> float:
    density = min(2.0, _density(level) / _PLAIN_DENSITY)
    # The first dig is free, and on a sparse board the others take no thought.
    return (three_bv - 1) * density * min(1.0, density)


def _exchange_rate(level: Level) -> float:
    """A named level is as hard on each shape, so it is worth as much as the square's.

    Any other size lies between the two that are nearest to it in density.
    """
    named, density = sorted(levels_of(level.shape).values(), key=_density), _density(level)
    low = next((one for one in reversed(named) if _density(one) <= density), named[0])
    high = next((one for one in named if _density(one) >= density), named[-1])
    low_rate, high_rate = (_usual(LEVELS[one.name]) / _usual(one) for one in (low, high))
    if _density(low) == _density(high):
        return low_rate
    share = (density - _density(low)) / (_density(high) - _density(low))
    return low_rate + share * (high_rate - low_rate)


@cache
def _usual(level: Level) -> float:
    """The mean points of some random boards, which are the same ones each time."""
    grid, source = level.grid, source_of(0)
    layouts = (choose(grid.all_bits, level.mines, source) for _ in range(_SAMPLE))
    boards = (Board.from_bits(grid, mines, None) for mines in layouts)
    return sum(_plain_points(level, board.three_bv) for board in boards) / _SAMPLE

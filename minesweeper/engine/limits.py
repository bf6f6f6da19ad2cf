"""The sizes and mine counts that a board may have."""

from minesweeper.engine.shapes import SQUARE, check_shape
from minesweeper.errors import InputError

MAX_SIDE = 255


def check_size(width: int, height: int, shape: str = SQUARE) -> None:
    if not (isinstance(width, int) and isinstance(height, int)):
        raise InputError(f"a board's sides are whole numbers, not {width!r} and {height!r}")
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"sides run from 1 to {MAX_SIDE}, and this board is {width}x{height}")
    check_shape(shape, width, height)


def check_mine_count(width: int, height: int, mines: int, is_a_part: bool = False) -> None:
    if is_a_part:
        width = height = MAX_SIDE  # Of its whole board, for all that is known.
    most = width * height - 1
    if most == 0:
        raise InputError("a 1x1 board has no room for both a mine and a safe cell")
    if not 1 <= mines <= most:
        raise InputError(f"a {width}x{height} board takes 1 to {most} mines, not {mines}")

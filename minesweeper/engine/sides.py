"""The sides of a position past which its board may go on.

The array's border holds hidden cells there. What is proven then holds whether or not the side is
really a wall, as a wall is only the case in which those cells have no mine.
"""

import re
from collections.abc import Collection
from enum import StrEnum

from minesweeper.engine.grid import Grid
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import BORDER, HIDDEN
from minesweeper.errors import InputError, quoted

OPEN_SIDES = "Open sides:"  # Begins the line that names them.


class Side(StrEnum):
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"
    LEFT = "left"


Sides = tuple[Side, ...]  # In the order above.
ALL_SIDES: Sides = tuple(Side)


def in_order(sides: Collection[Side]) -> Sides:
    return tuple(side for side in Side if side in sides)


def read_sides(text: str) -> Sides:
    words = [word for word in re.findall(r"[^\W_]+", text.lower()) if word != "and"]
    if words == ["all"]:
        return ALL_SIDES
    if words == ["none"]:
        return ()
    if not words or not set(words) <= set(Side):
        raise InputError(f"{quoted(text)} names no sides; use {', '.join(Side)}, all or none")
    return in_order([Side(word) for word in words])


def sides_line(sides: Sides) -> str:
    return f"{OPEN_SIDES} {', '.join(sides)}"


def open_sides_of(grid: Grid, show: bytes) -> Sides:
    """Each solve asks, so it reads just one cell past each side, next to a corner."""
    beyond = show[1], show[2 * grid.stride - 1], show[-2], show[grid.stride]
    if HIDDEN not in beyond:
        return ()
    return tuple(side for side, value in zip(Side, beyond, strict=True) if value == HIDDEN)


def with_border(grid: Grid, show: bytes, sides: Collection[Side]) -> bytes:
    if sides and grid.shape_name != SQUARE:
        raise InputError(f"only {SQUARE} boards can have open sides, and this is {grid.shape_name}")
    array = bytearray(show)
    beyond = {
        Side.TOP: slice(grid.stride),
        Side.RIGHT: slice(grid.stride - 1, None, grid.stride),
        Side.BOTTOM: slice(-grid.stride, None),
        Side.LEFT: slice(0, None, grid.stride),
    }
    # The walls come last, as a corner is there only between two open sides.
    for side in sorted(Side, key=lambda side: side not in sides):
        array[beyond[side]] = [HIDDEN if side in sides else BORDER] * len(show[beyond[side]])
    return bytes(array)

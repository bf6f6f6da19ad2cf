"""A board's size, mine count and shape, and the ways in which people type them."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from minesweeper.engine.grid import Grid, grid_of
from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.shapes import SHAPES, SQUARE, read_shape
from minesweeper.errors import InputError, quoted

DEFAULT_PERCENT = 16
_SIZES = {"beginner": (9, 9), "intermediate": (16, 16), "expert": (30, 16)}
_CUSTOM = (
    r"([0-9]{1,9}) ?[x×* ] ?([0-9]{1,9})"
    r"(?: ?[x×*/ ] ?(?:([0-9]{1,9})|([0-9]{1,9}(?:[.,][0-9]{1,9})?) ?%))?"
)


class Kind(StrEnum):
    """What a player can ask the generator for: a grade of logic, or luck."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EVIL = "evil"
    RANDOM = "random"
    SAFE = "safe"  # Random, with only the first cell kept clear.


GRADES = [kind.value for kind in Kind if kind not in (Kind.RANDOM, Kind.SAFE)]


class First(StrEnum):
    """What the first dig is sure of."""

    OPENING = "opening"
    SAFE = "safe"


class Level(NamedTuple):
    width: int
    height: int
    mines: int
    shape: str = SQUARE

    @property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height, self.shape)

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def name(self) -> str:
        """Such as `expert`, or else its size."""
        if not self.is_named:
            return self.size
        return next(name for name, level in levels_of(self.shape).items() if level == self)

    @property
    def is_named(self) -> bool:
        """A stored game may have a shape that only a later release knows."""
        return self.shape in SHAPES and self in levels_of(self.shape).values()

    @property
    def title(self) -> str:
        if self == _OLD_BEGINNER:
            return "Old Beginner"
        if self.shape == SQUARE:
            return self.name.capitalize()
        return f"{self.shape.capitalize()} {self.name.capitalize()}"

    def __str__(self) -> str:
        """As `parse_level` reads it."""
        return self.name if self.shape == SQUARE else f"{self.shape} {self.name}"


@cache
def levels_of(shape: str) -> dict[str, Level]:
    """The three levels have the same sizes on each shape, and mine counts of their own."""
    return {
        name: Level(*size, mines, shape)
        for (name, size), mines in zip(_SIZES.items(), SHAPES[shape].mines, strict=True)
    }


LEVELS = levels_of(SQUARE)
_OLD_BEGINNER = Level(8, 8, 10)  # Ranked programs still deal it.


@lru_cache(maxsize=64)
def parse_level(text: str, shape: str = SQUARE) -> Level:
    """The text may begin with a shape, which then counts instead."""
    shape, words = read_shape(shape), text.lower().split()
    if words[1:] and words[0] in SHAPES:
        shape = words.pop(0)
    typed = " ".join(words)
    for name, level in levels_of(shape).items():
        if typed and name.startswith(typed):
            return level
    match = re.fullmatch(_CUSTOM, typed)
    if not match:
        raise InputError(
            f"{quoted(text)} is not a level; use {', '.join(LEVELS)}, or a size such as 30x16/99"
        )
    width, height = int(match[1]), int(match[2])
    check_size(width, height, shape)
    if match[3]:
        mines = int(match[3])
    else:
        percent = float(match[4].replace(",", ".")) if match[4] else DEFAULT_PERCENT
        mines = round(width * height * percent / 100)
        if 0 < percent < 100:
            mines = max(1, min(mines, width * height - 1))
    check_mine_count(width, height, mines)
    return Level(width, height, mines, shape)

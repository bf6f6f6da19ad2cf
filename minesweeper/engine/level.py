"""A board's size and mine count, and the ways in which people type them."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.notation.limits import check_mine_count, check_size

DEFAULT_PERCENT = 16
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

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}/{self.mines}"

    @property
    def title(self) -> str:
        return str(self).capitalize()

    def __str__(self) -> str:
        return _NAMES.get(self, self.size)


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}
_NAMES = {level: name for name, level in LEVELS.items()}


@lru_cache(maxsize=64)
def parse_level(text: str) -> Level:
    typed = " ".join(text.lower().split())
    for name, level in LEVELS.items():
        if typed and name.startswith(typed):
            return level
    match = re.fullmatch(_CUSTOM, typed)
    if not match:
        raise InputError(
            f"{quoted(text)} is not a level; use {', '.join(LEVELS)}, or a size such as 30x16/99"
        )
    width, height = int(match[1]), int(match[2])
    check_size(width, height)
    if match[3]:
        mines = int(match[3])
    else:
        percent = float(match[4].replace(",", ".")) if match[4] else DEFAULT_PERCENT
        mines = round(width * height * percent / 100)
        if 0 < percent < 100:
            mines = max(1, min(mines, width * height - 1))
    check_mine_count(width, height, mines)
    return Level(width, height, mines)

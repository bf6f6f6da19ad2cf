"""What the coach says, with the picture that it points at."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position

# How words name a cell. Where there is none, they point at the picture instead.
Namer = Callable[[Cell], str]
# F, I, O and X look like other signs.
LETTERS = "ABCDEGHJKLMNPQRSTUVWYZ"


class Role(Enum):
    CLUE = auto()  # A number that the sentence is about.
    PATTERN = auto()  # Another number of the same shape.
    REGION = auto()
    QUIET = auto()  # A cell that the sentence counts, but settles nothing about.
    BACKGROUND = auto()  # One of the many mines that a count takes off.
    KNOWN_MINE = auto()  # Found before this step, so it must not catch the eye first.
    MINE = auto()
    SAFE = auto()
    TENTATIVE = auto()
    WRONG = auto()


class Mark(NamedTuple):
    role: Role
    sign: str = ""  # With none, the cell keeps its own.
    means: str = ""  # For the legend.


LIT = Mark(Role.CLUE)
SAFE = Mark(Role.SAFE, "✓")
MINE = Mark(Role.MINE, "!")
GUESS = Mark(Role.CLUE, "?")
WRONG_FLAG = Mark(Role.WRONG, "✗")


class Remark(NamedTuple):
    text: str
    marks: Mapping[Index, Mark] = {}
    title: str = ""  # Of a step in a proof.
    safe: Cell | None = None  # The cell that it offers.
    position: Position | None = None  # What to draw it on, where that is not the game as it stands.

    @property
    def guess(self) -> Index | None:
        return next((index for index, mark in self.marks.items() if mark == GUESS), None)

    @property
    def legend(self) -> list[Mark]:
        """A mark for each meaning, the regions first."""
        marks = sorted(self.marks.values(), key=lambda mark: (mark.role != Role.REGION, mark.sign))
        distinct = {(m.means, m.sign if m.role == Role.REGION else None): m for m in marks}
        return [mark for mark in distinct.values() if mark.means]

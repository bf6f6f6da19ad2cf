"""One append-only record is the truth of a game: it serves saving, undo, replay and statistics."""

from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.game import STANDARD, Rules
from minesweeper.engine.level import Level
from minesweeper.notation.cell import Cell

# Only a board that was dealt unseen can set a best time. Practice counts for nothing.
ORIGINS = ("dealt", "chosen", "daily", "practice", "imported")


class Entry(NamedTuple):
    """A move at a time on the game's clock. `power` names the power-up that made it, if any."""

    ms: int
    move: str
    cells: tuple[Cell, ...] = ()
    power: str = ""


class Record(NamedTuple):
    level: Level
    kind: str  # "random" or a grade of no-guess board.
    origin: str
    started: str  # ISO 8601, UTC.
    entries: list[Entry]
    board: Board | None = None  # Dealt at the first dig.
    rules: Rules = STANDARD
    seed: int | None = None
    day: str | None = None  # Of a daily board.
    abandoned: bool = False  # Given up before its end.

"""Where a screen may ask to go. `wiring` knows which screen each place is."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from minesweeper.app.session import Session
from minesweeper.engine.board import Board
from minesweeper.history.record import Record
from minesweeper.notation.cell import Cell
from minesweeper.tui.settings.keymap import Command, Keymap


class Door(Enum):
    """By its label in the start menu."""

    START = "Start menu"
    DAILY = "Daily"
    BOARD_CODE = "Board code"
    LEARN = "Learn"
    STATISTICS = "Statistics"
    HISTORY = "History"
    SETTINGS = "Settings"
    RULES = "Help"


class Play(NamedTuple):
    session: Session
    cursor: Cell | None = None


class Replay(NamedTuple):
    record: Record
    at_mistake: bool = False


class Watch(NamedTuple):
    boards: Iterator[Board]


class Help(NamedTuple):
    keymap: Keymap
    meanings: dict[Command, str]  # Where a command does not do what it does in a game.
    about: str


Place = Door | Play | Replay | Watch | Help

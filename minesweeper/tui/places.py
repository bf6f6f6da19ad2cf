"""Where a screen may ask to go, with what it takes along. `routes` has the screen for each."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.level import Kind, Level
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SQUARE
from minesweeper.play.session import Session
from minesweeper.records.record import Record

if TYPE_CHECKING:
    from minesweeper.formats.pictures import Look


class Play(NamedTuple):
    session: Session
    cursor: Cell | None = None


class Replay(NamedTuple):
    record: Record
    at_mistake: bool = False
    step: int | None = None  # To open it paused before that entry.


class Edit(NamedTuple):
    """What was loaded, and from where."""

    position: Position | None = None
    doubts: frozenset[Cell] = frozenset()
    is_from_picture: bool = False
    looks: "Mapping[Cell, Look]" = {}  # noqa: RUF012
    path: str = ""  # Of the file that it came from, unless that is a picture.


class Train(NamedTuple):
    technique: str = ""
    rush: bool = False
    game: Record | None = None  # A game whose own mistakes are to be drilled.
    shape: str = SQUARE  # Unless there is a game, which has its own.


class Watch(NamedTuple):
    boards: Iterator[Board]


class Hosting(NamedTuple):
    name: str = ""
    mode: str = "race"
    level: Level | None = None
    kind: Kind = Kind.NORMAL
    board: Board | None = None  # For the first round.
    address: str | None = None
    port: int | None = None


class Joining(NamedTuple):
    line: str
    name: str = ""


Place = Play | Replay | Edit | Train | Watch | Hosting | Joining

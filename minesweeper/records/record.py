"""One append-only record is the truth of a game: it serves saving, undo, replay and statistics."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import STANDARD, Rules
from minesweeper.engine.level import Kind, Level
from minesweeper.errors import InputError, UnknownWordError

Word = TypeVar("Word", bound=StrEnum)


class Move(StrEnum):
    START = "start"
    DIG = "dig"
    FLAG = "flag"
    QUESTION = "question"
    CHORD = "chord"
    FLAG_CHORD = "flag-chord"
    MISS = "miss"  # A wasted left click.
    MISS_RIGHT = "miss-right"
    MISS_CHORD = "miss-chord"
    UNDO = "undo"
    HINT = "hint"
    ODDS = "odds"
    UNCOVER = "uncover"
    SHIELD = "shield"
    AUTO_FLAG = "auto-flag"
    MINES_MOVE = "mines-move"  # What a guess rule did for the dig that follows.
    LIFE = "life"  # The move that follows hits these mines, and the game goes on.
    FRIEND_DIG = "friend-dig"
    FRIEND_FLAG = "friend-flag"


FRIENDS_MOVES = (Move.FRIEND_DIG, Move.FRIEND_FLAG)
NOT_THE_PLAYERS = (Move.MINES_MOVE, Move.LIFE, *FRIENDS_MOVES)


class Origin(StrEnum):
    DEALT = "dealt"
    CHOSEN = "chosen"  # By a seed, a file or a code.
    DAILY = "daily"
    PRACTICE = "practice"
    IMPORTED = "imported"
    RACE = "race"
    COOP = "coop"


LIVE = (Origin.RACE, Origin.COOP)


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"
    ABANDONED = "abandoned"


class Guesses(StrEnum):
    """What a dig does on a cell that is neither provably safe nor provably a mine."""

    LUCK = "luck"
    FAIR = "fair"
    STRICT = "strict"


class Flaw(StrEnum):
    """Why a time that was played without help still sets no record."""

    NONE = ""
    BREAK = "break"  # The clock was stopped in mid-game.
    PROBE = "probe"  # Marks were tried out, where the right ones win.
    KNOWN_BOARD = "known-board"  # An imported game whose player could know the mines.


class Device(StrEnum):
    """What made a game's digs after the first. One by a key makes it a keyboard game."""

    USUAL = ""  # The mouse in an imported game, and the keyboard in any other.
    MOUSE = "mouse"
    KEYBOARD = "keyboard"


class Entry(NamedTuple):
    """A move at a time on the game's clock. `by` names the power-up or friend that made it."""

    ms: int
    move: Move
    cells: tuple[Cell, ...] = ()
    by: str = ""


class Record(NamedTuple):
    level: Level
    kind: Kind
    origin: Origin
    started: str  # ISO 8601, UTC.
    entries: list[Entry]
    board: Board | None = None  # As dealt at the first dig, before any mine moved.
    rules: Rules = STANDARD
    seed: int | None = None
    day: str | None = None  # Of a daily board.
    abandoned: bool = False  # Given up before its end.
    guesses: Guesses = Guesses.LUCK
    flaw: Flaw = Flaw.NONE
    device: Device = Device.USUAL

    @property
    def by_mouse(self) -> bool:
        if self.device == Device.USUAL:
            return self.origin == Origin.IMPORTED
        return self.device == Device.MOUSE

    @property
    def board_may_be_known(self) -> bool:
        """Whether the player could have seen the mines before the game."""
        dealt_unseen = self.origin in (Origin.DEALT, Origin.IMPORTED)
        return not dealt_unseen or self.flaw == Flaw.KNOWN_BOARD


def with_mines_moved(board: Board, entries: Iterable[Entry]) -> Board:
    """From the first layout to the last. As each move toggles cells, it also leads back."""
    moved = bytearray(board.grid.size)
    lists = Counter(entry.cells for entry in entries if entry.move == Move.MINES_MOVE)
    for cells, times in lists.items():
        for cell in set(cells):
            moved[board.grid.index(*cell)] ^= times % 2
    bits = board.bits ^ board.grid.bits(moved)
    start_is_mined = board.start and bits >> board.grid.index(*board.start) & 1
    if bits.bit_count() != board.level.mines or start_is_mined:
        raise InputError("its mines move in a way that no game allows")
    return board if bits == board.bits else Board.from_bits(board.grid, bits, board.start)


def read_word(words: type[Word], text: Any) -> Word:
    try:
        return words(text)
    except ValueError:
        raise UnknownWordError(words.__name__.lower(), text) from None

"""The public names. They are the engine's types, with the readers of pastes added."""

from typing import Self

from minesweeper.engine import board, game, position
from minesweeper.engine.cell import Cell
from minesweeper.engine.level import GRADES, Kind, parse_level
from minesweeper.engine.shapes import SQUARE, read_shape
from minesweeper.errors import InputError, quoted
from minesweeper.generator.deal import deal, finish
from minesweeper.generator.draw import source_of


class Board(board.Board):
    """A layout of mines, with an optional safe start cell. It is a value and never changes."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a text grid or a board code, as people save or paste them."""
        from minesweeper.formats.pastes.board import find_board  # It is slow to load.

        return cls(*find_board(text))


class Position(position.Position):
    """The open numbers, the flags, the shown mines and the count of all mines."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read the .mine format, or another form that states the number of mines."""
        from minesweeper.formats.pastes.position import read_position

        found = read_position(text)
        if not found.has_total:
            raise InputError("line 1: a position starts with its size and mines, such as 9x9x10")
        return cls(*found)


class Game(game.Game):
    """A board in play. Each move returns whether it changed anything."""

    @property
    def position(self) -> Position:
        return Position(*super().position)


def generate(
    level: str = "beginner",
    *,
    start: Cell | None = None,
    seed: int | None = None,
    no_guess: bool = True,
    logic: str = "normal",
    shape: str = SQUARE,
) -> Board:
    """A board whose `start` cell is safe, and which logic clears from there unless told not to.

    Raises InputError where no such board is found.
    """
    grade = str(logic).lower()
    if grade not in GRADES:
        raise InputError(f"{quoted(logic)} is not a grade of logic; use {', '.join(GRADES)}")
    kind = Kind(grade) if no_guess else Kind.RANDOM
    dealt = finish(deal(parse_level(str(level), read_shape(shape)), kind, start, source_of(seed)))
    return Board.from_bits(dealt.grid, dealt.bits, dealt.start)

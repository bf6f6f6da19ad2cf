"""What a player can see, and no more."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.grid import Grid, Index, grid_of
from minesweeper.engine.show import BORDER, EXPLODED, FLAG, HIDDEN, QUESTION, SHOWN

_LETTERS = b"012345678HF?"
_VALUES = bytes([*range(9), HIDDEN, FLAG, SHOWN])
_READ = bytes.maketrans(_LETTERS, _VALUES)
_WRITE = bytes.maketrans(_VALUES, _LETTERS)
_VISIBLE = bytes.maketrans(bytes([QUESTION, EXPLODED]), bytes([HIDDEN, SHOWN]))


class Position(NamedTuple):
    """The open numbers, the flags, the shown mines and the count of all mines."""

    width: int
    height: int
    mines: int
    show: bytes

    @classmethod
    def parse(cls, text: str) -> "Position":
        """Read the .mine format."""
        from minesweeper.notation.mine_file import read_position

        rows, mines = read_position(text)
        grid = grid_of(len(rows[0]), len(rows))
        show = grid.pad((row.encode().translate(_READ) for row in rows), BORDER)
        return cls(grid.width, grid.height, mines, show)

    @classmethod
    def seen(cls, level: tuple[int, int, int], show: bytearray) -> "Position":
        return cls(*level, bytes(show).translate(_VISIBLE))

    @property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height)

    def with_flags_as(self, value: int) -> "Position":
        return self._replace(show=self.show.replace(bytes([FLAG]), bytes([value])))

    def with_mines_shown(self, mines: Iterable[Index]) -> "Position":
        show = bytearray(self.show)
        for index in mines:
            show[index] = SHOWN
        return self._replace(show=bytes(show))

    def __str__(self) -> str:
        letters = self.show.translate(_WRITE)
        rows = (self.grid.row(letters, y).decode() for y in range(1, self.height + 1))
        return "\n".join([f"{self.width}x{self.height}x{self.mines}", *rows])

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

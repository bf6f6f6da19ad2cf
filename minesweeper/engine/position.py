"""What a player can see, and no more."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from minesweeper.engine.grid import Grid, Index, grid_of
from minesweeper.engine.layout import with_shape_line
from minesweeper.engine.level import Level
from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.shapes import SQUARE, read_shape
from minesweeper.engine.show import BORDER, CLOSED, EXPLODED, FLAG, HIDDEN, QUESTION, SHOWN
from minesweeper.engine.sides import (
    OPEN_SIDES,
    Side,
    Sides,
    open_sides_of,
    read_sides,
    sides_line,
    with_border,
)
from minesweeper.errors import InputError

_LETTERS = b"012345678HF?"
_VALUES = bytes([*range(9), HIDDEN, FLAG, SHOWN])
_READ = bytes.maketrans(_LETTERS, _VALUES)
_WRITE = bytes.maketrans(_VALUES, _LETTERS)
_VISIBLE = bytes.maketrans(bytes([QUESTION, EXPLODED]), bytes([HIDDEN, SHOWN]))
_TEXT = (
    r"(?:shape: (?P<shape>\w+) )?(?P<width>[0-9]{1,3})x(?P<height>[0-9]{1,3})"
    r"(?:x(?P<mines>[0-9]{1,5}))? (?P<rows>[0-8HF?* ]+)"
)

NO_TOTAL = 0  # As the number of mines, where that is not known.


class Position(NamedTuple):
    """The open numbers, the flags, the shown mines and the count of all mines."""

    width: int
    height: int
    mines: int
    show: bytes
    shape: str = SQUARE

    @classmethod
    def from_text(cls, text: str) -> "Position":
        """Read just what `str` gives, as it is stored. Spaces may stand for its line ends."""
        text, has_sides, names = text.partition(OPEN_SIDES)
        match = re.fullmatch(_TEXT, " ".join(text.split()))
        if not match:
            raise InputError("this is no position as the game stores it")
        rows = match["rows"].replace("*", "?").split()
        if [len(row) for row in rows] != [int(match["width"])] * int(match["height"]):
            raise InputError("the rows of this position do not fit its size")
        position = cls.from_rows(rows, None, read_shape(match["shape"] or SQUARE))
        if has_sides:
            position = position.with_open_sides(read_sides(names))
        return position.with_total(int(match["mines"])) if match["mines"] else position

    @classmethod
    def from_rows(cls, rows: list[str], mines: int | None, shape: str = SQUARE) -> "Position":
        """From rows in the signs of the .mine format."""
        check_size(len(rows[0]), len(rows), shape)
        grid = grid_of(len(rows[0]), len(rows), shape)
        show = grid.pad((row.encode().translate(_READ) for row in rows), BORDER)
        return cls(grid.width, grid.height, mines or NO_TOTAL, show, shape)

    @property
    def has_total(self) -> bool:
        return self.mines != NO_TOTAL

    @property
    def open_sides(self) -> Sides:
        """Those past which the board may go on."""
        return open_sides_of(self.grid, self.show)

    @property
    def can_count(self) -> bool:
        """Whether a proof may count the mines. Past an open side there may be any number."""
        return self.has_total and not self.open_sides

    def with_total(self, mines: int) -> "Position":
        check_mine_count(self.width, self.height, mines, is_a_part=bool(self.open_sides))
        return self._replace(mines=mines)

    def with_open_sides(self, sides: Collection[Side]) -> "Position":
        """The others become walls."""
        position = self._replace(show=with_border(self.grid, self.show, sides))
        return position.with_total(self.mines) if self.has_total else position

    def cells_alone(self) -> "Position":
        """Without what tells of the rest of a larger board: its open sides, and then its total."""
        return self._replace(mines=NO_TOTAL).with_open_sides(()) if self.open_sides else self

    @classmethod
    def seen(cls, level: Level, show: bytearray) -> "Position":
        width, height, mines, shape = level
        return cls(width, height, mines, bytes(show).translate(_VISIBLE), shape)

    @property
    def level(self) -> Level:
        return Level(self.width, self.height, self.mines, self.shape)

    @property
    def grid(self) -> Grid:
        return grid_of(self.width, self.height, self.shape)

    def closed_around(self, index: Index) -> list[Index]:
        """The neighbours that are not open, with those past an open side."""
        near = (index + step for step in self.grid.offsets[index])
        return [other for other in near if self.show[other] in CLOSED]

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
        if self.has_total:
            text = "\n".join([f"{self.width}x{self.height}x{self.mines}", *rows])
        else:
            text = "\n".join([f"{self.width}x{self.height}", *rows]).replace("?", "*")
        if sides := self.open_sides:
            text += f"\n{sides_line(sides)}"
        return with_shape_line(self.shape, text)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"

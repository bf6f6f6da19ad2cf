"""Where the mines are."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import CellSet, Grid, Index, Mask, grid_of, indices_of
from minesweeper.engine.layout import Layout, with_shape_line
from minesweeper.engine.level import Level
from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.shapes import SQUARE, read_shape
from minesweeper.errors import InputError, quoted

_WIDE = 400  # Blank cells.


class Board:
    """A layout of mines, with an optional safe start cell. It is a value and never changes."""

    width: int
    height: int
    start: Cell | None
    grid: Grid
    bits: CellSet

    def __init__(
        self,
        width: int,
        height: int,
        mines: Iterable[Cell],
        start: Cell | None = None,
        shape: str = SQUARE,
    ) -> None:
        shape = read_shape(shape)
        check_size(width, height, shape)
        if isinstance(mines, str) or not isinstance(mines, Iterable):
            advice = "generate() places them for you, and Board.parse() reads text"
            raise InputError(f"mines are a list of cells, not {quoted(mines)}; {advice}")
        grid = grid_of(width, height, shape)
        bits = grid.bits_at(grid.index_of(mine, "each mine") for mine in mines)
        check_mine_count(width, height, bits.bit_count())
        if start is not None:
            start = grid.cell(grid.index_of(start, "a start cell"))
            if bits >> grid.index(*start) & 1:
                raise InputError(f"the start cell {cell_name(start)} is a mine")
        vars(self).update(width=width, height=height, start=start, grid=grid, bits=bits)

    @classmethod
    def from_bits(cls, grid: Grid, bits: CellSet, start: Cell | None) -> Self:
        """A board from a bit set that the caller vouches for."""
        board = cls.__new__(cls)
        vars(board).update(width=grid.width, height=grid.height, start=start, grid=grid, bits=bits)
        return board

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Read a board code with nothing around it, as it is stored."""
        from minesweeper.engine.board_code import read_code

        return cls(*read_code(code))

    @property
    def shape(self) -> str:
        return self.grid.shape_name

    @cached_property
    def mines(self) -> frozenset[Cell]:
        return frozenset(map(self.grid.cell, indices_of(self.mine_array)))

    @cached_property
    def level(self) -> Level:
        return Level(self.width, self.height, self.bits.bit_count(), self.shape)

    @cached_property
    def code(self) -> str:
        from minesweeper.engine.board_code import write_code

        return write_code(Layout(self.width, self.height, self.mines, self.start, self.shape))

    @property
    def three_bv(self) -> int:
        """The fewest digs that clear the board."""
        return len(self.openings) + self.lonely_bits.bit_count()

    @cached_property
    def mine_array(self) -> bytes:
        return self.grid.mask(self.bits)

    @cached_property
    def numbers(self) -> bytes:
        """What each safe cell shows once it is open."""
        grid = self.grid
        return grid.array(grid.block_sums(grid.lanes(self.mine_array)))

    @cached_property
    def blank_bits(self) -> CellSet:
        return self.grid.all_bits & ~self.grid.grow(self.bits)

    @cached_property
    def openings(self) -> list[list[Index]]:
        """Each patch of blank cells."""
        return self.grid.patches(self.blank_bits)

    @cached_property
    def lonely_bits(self) -> CellSet:
        """The numbers that no opening uncovers."""
        return self.grid.all_bits & ~self.bits & ~self.grid.grow(self.blank_bits)

    @cached_property
    def wide_openings(self) -> Mask:
        """The blank cells of the openings that are quicker to open whole than cell by cell."""
        if self.blank_bits.bit_count() <= _WIDE:
            return bytes(self.grid.size)
        seeds = sum(1 << patch[0] for patch in self.openings if len(patch) > _WIDE)
        return self.grid.mask(self.grid.spread(seeds, self.blank_bits))

    def with_start(self) -> Self:
        """This board with a start: its own, or the largest opening, or the lowest number."""
        if self.start:
            return self
        if self.openings:
            index = max(self.openings, key=len)[0]
        else:
            index = min(indices_of(self.grid.mask(self.lonely_bits)), key=self.numbers.__getitem__)
        return self.from_bits(self.grid, self.bits, self.grid.cell(index))

    def _key(self) -> tuple[int, int, int, Cell | None, str]:
        return self.width, self.height, self.bits, self.start, self.shape

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Board never changes")

    def __str__(self) -> str:
        rows = [["."] * self.width for _ in range(self.height)]
        for x, y in self.mines:
            rows[y - 1][x - 1] = "*"
        if self.start:
            rows[self.start[1] - 1][self.start[0] - 1] = "S"
        return with_shape_line(self.shape, "\n".join("".join(row) for row in rows))

    def __repr__(self) -> str:
        return f"Board.parse({self.code!r})"

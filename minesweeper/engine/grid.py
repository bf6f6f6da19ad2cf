"""The padded (n+2)x(m+2) geometry that every array and cell set shares.

A neighbour is an offset, and the border saves the bounds checks. Cells are held in three ways,
each of which lets one operation work on the whole board.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from operator import index as as_integer

from minesweeper.engine.show import BORDER, HIDDEN
from minesweeper.errors import InputError, quoted
from minesweeper.notation.cell import Cell

Index = int  # A cell's place in a padded array: y * stride + x.
Mask = bytes | bytearray  # 1 at each index in a set, and 0 elsewhere. Quick to look up.
CellSet = int  # Bit i is set where index i is in the set. A shift moves every cell.
Lanes = int  # Byte i holds a small count for index i. A sum adds every pair of counts.

_DIGIT_TO_BYTE = bytes.maketrans(b"01", b"\0\1")
_BYTE_TO_DIGIT = bytes.maketrans(b"\0\1", b"01")


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = s = width + 2
        self.size = s * (height + 2)
        self.offsets = (-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1)
        self.inside = self.pad([b"\1" * width] * height, border=0)
        self.all_hidden = self.pad([bytes([HIDDEN]) * width] * height, BORDER)
        self.all_bits = self.bits(self.inside)

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, (self.width, self.height)

    def index(self, x: int, y: int) -> Index:
        try:
            x, y = as_integer(x), as_integer(y)
        except TypeError:
            raise InputError(f"a cell is two whole numbers, not ({x!r},{y!r})") from None
        if not self.contains(x, y):
            span = f"(1,1) to ({self.width},{self.height})"
            raise InputError(f"({x},{y}) is off the board, which runs from {span}")
        return y * self.stride + x

    def index_of(self, cell: object, role: str) -> Index:
        """For a caller's value, which may be no cell at all."""
        pair = tuple(islice(cell, 3)) if isinstance(cell, Iterable) else ()
        if len(pair) != 2:
            raise InputError(f"{role} is a pair (x, y), not {quoted(cell)}")
        return self.index(*pair)

    def contains(self, x: int, y: int) -> bool:
        return 1 <= x <= self.width and 1 <= y <= self.height

    def cell(self, index: Index) -> Cell:
        return index % self.stride, index // self.stride

    @cached_property
    def cells(self) -> list[Cell]:
        """The cell of each index."""
        return [(x, y) for y in range(self.height + 2) for x in range(self.stride)]

    def neighbours(self, index: Index) -> list[Index]:
        return [index + step for step in self.offsets if self.inside[index + step]]

    def distance(self, a: Index, b: Index) -> int:
        """The squared distance, for telling which cell is nearer."""
        (ax, ay), (bx, by) = self.cell(a), self.cell(b)
        return (ax - bx) ** 2 + (ay - by) ** 2

    def pad(self, rows: Iterable[bytes], border: int) -> bytes:
        edge = bytes([border])
        return edge * self.stride + b"".join(edge + row + edge for row in rows) + edge * self.stride

    def row(self, array: bytes | bytearray, y: int) -> bytes:
        return bytes(array[y * self.stride + 1 : (y + 1) * self.stride - 1])

    def bits(self, mask: Mask) -> CellSet:
        return int(mask.translate(_BYTE_TO_DIGIT)[::-1], 2)

    def mask(self, cells: CellSet) -> bytes:
        return f"{cells:0{self.size}b}".encode()[::-1].translate(_DIGIT_TO_BYTE)

    def grow(self, cells: CellSet) -> CellSet:
        """These cells with all their neighbours, those in the border too."""
        cells |= cells << 1 | cells >> 1
        return cells | cells << self.stride | cells >> self.stride

    def spread(self, cells: CellSet, within: CellSet) -> CellSet:
        """All that can be reached from these cells, from neighbour to neighbour in `within`."""
        while (grown := self.grow(cells) & within) != cells:
            cells = grown
        return cells

    def patches(self, cells: CellSet) -> list[list[Index]]:
        """The cells that hang together, corners included. Each patch begins with its first cell."""
        unvisited = bytearray(self.mask(cells))
        patches = []
        for first in indices_of(unvisited):
            unvisited[first] = 0
            patch = [first]
            patches.append(patch)
            for index in patch:
                for step in self.offsets:
                    if unvisited[index + step]:
                        unvisited[index + step] = 0
                        patch.append(index + step)
        return patches

    def lanes(self, array: bytes | bytearray) -> Lanes:
        return int.from_bytes(array, "little")

    def array(self, lanes: Lanes) -> bytes:
        return lanes.to_bytes(self.size, "little")

    def block_sums(self, lanes: Lanes) -> Lanes:
        """For each index, the sum of the 3x3 block around it: across, then up and down."""
        lanes += (lanes << 8) + (lanes >> 8)
        return lanes + (lanes << 8 * self.stride) + (lanes >> 8 * self.stride)


@lru_cache(maxsize=8, typed=True)
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)


def indices_of(array: bytes | bytearray, value: int = 1) -> Iterator[Index]:
    index = array.find(value)
    while index >= 0:
        yield index
        index = array.find(value, index + 1)


def shifted(cells: CellSet, offset: int) -> CellSet:
    """Each cell moved to its index plus `offset`."""
    return cells << offset if offset > 0 else cells >> -offset


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit: the only one that a number shares with its negative."""
    return (bits & -bits).bit_length() - 1


def low_bits(count: int) -> int:
    return (1 << count) - 1

"""The padded (n+2)x(m+2) geometry that every array and cell set shares.

A neighbour is an offset, which the board's shape gives for each cell. Cells are held in three ways,
each of which lets one operation work on the whole board.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from operator import index as as_integer

from minesweeper.engine.cell import Cell
from minesweeper.engine.shapes import SHAPES, SQUARE, Step
from minesweeper.engine.show import BORDER, HIDDEN
from minesweeper.errors import InputError, quoted

Index = int  # A cell's place in a padded array: y * stride + x.
Mask = bytes | bytearray  # 1 at each index in a set, and 0 elsewhere. Quick to look up.
CellSet = int  # Bit i is set where index i is in the set. A shift moves every cell.
Lanes = int  # Byte i holds a small count for index i. A sum adds every pair of counts.
Mover = Callable[[CellSet], CellSet]  # Moves each cell of a set by the same step.

OFF_THE_BOARD: Index = 0

_DIGIT_TO_BYTE = bytes.maketrans(b"01", b"\0\1")
_BYTE_TO_DIGIT = bytes.maketrans(b"\0\1", b"01")


class Grid:
    def __init__(self, width: int, height: int, shape: str) -> None:
        self.width, self.height = width, height
        self.shape_name, self.shape = shape, SHAPES[shape]
        self.stride = width + 2
        self.size = self.stride * (height + 2)
        self._stagger = 0.5 if self.shape.is_staggered else 0
        self.inside = self.pad([b"\1" * width] * height, border=0)
        self.all_hidden = self.pad([bytes([HIDDEN]) * width] * height, BORDER)
        self.all_bits = self.bits(self.inside)

    def __reduce__(self) -> tuple[object, tuple[int, int, str]]:
        return grid_of, (self.width, self.height, self.shape_name)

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

    def step_from(self, index: Index, step: Step) -> Index:
        """The cell that this step leads to, or OFF_THE_BOARD."""
        y, x = divmod(index, self.stride)
        to_y = y + step[1]
        to_x = int(x + step[0] + self._stagger * (to_y % 2 - y % 2))
        if self.shape.wraps:
            to_x, to_y = (to_x - 1) % self.width + 1, (to_y - 1) % self.height + 1
        return to_y * self.stride + to_x if self.contains(to_x, to_y) else OFF_THE_BOARD

    def shortest(self, step: Step) -> Step:
        """The shortest step that leads to the same cell. It may go across a seam."""
        if not self.shape.wraps:
            return step
        across, down = self.width // 2, self.height // 2
        return (step[0] + across) % self.width - across, (step[1] + down) % self.height - down

    def step_between(self, start: Index, end: Index) -> Step:
        (y, x), (to_y, to_x) = divmod(start, self.stride), divmod(end, self.stride)
        return self.shortest((to_x - x - self._stagger * (to_y % 2 - y % 2), to_y - y))

    def distance(self, a: Index, b: Index) -> float:
        """The squared distance, for telling which cell is nearer."""
        dx, dy = self.step_between(a, b)
        return dx * dx + dy * dy

    @cached_property
    def nearest_steps(self) -> list[Step]:
        """To the neighbours that are side by side with a cell, and not at its corners."""
        lengths = {(dx, dy): dx * dx + dy * dy for dx, dy in self.shape.steps}
        return [step for step, length in lengths.items() if length < 1.5 * min(lengths.values())]

    @cached_property
    def _groups(self) -> list[tuple[Index, CellSet]]:
        """Cells within which any two steps lead by the same offset, with the first of each group.

        They are as near to each edge, and in rows that are all odd or all even.
        """
        reach = int(2 * max(max(step) for step in self.shape.steps))

        def lines(length: int, period: int, apart: int) -> Iterable[int]:
            groups: dict[int, int] = {}
            for n in range(1, length + 1):
                kind = -(n % period) if reach < n <= length - reach else n
                groups[kind] = groups.get(kind, 0) | 1 << n * apart
            return groups.values()

        rows, columns = lines(self.height, 2, self.stride), lines(self.width, 1, 1)
        blocks = [row * column for row in rows for column in columns]  # A copy in each row.
        return [(lowest_bit(block), block) for block in blocks]

    @cached_property
    def offsets(self) -> list[tuple[int, ...]]:
        """For each index, what to add to reach each neighbour. That may lie in the border."""
        table: list[tuple[int, ...]] = [()] * self.size
        for first, cells in self._groups:
            targets = (self.step_from(first, step) for step in self.shape.steps)
            offsets = tuple(sorted(to - first for to in targets if to != OFF_THE_BOARD))
            for index in indices_of(self.mask(cells)):
                table[index] = offsets
        return table

    def neighbours(self, index: Index) -> list[Index]:
        return [index + step for step in self.offsets[index] if self.inside[index + step]]

    def _shifts(self, steps: Sequence[Step]) -> dict[int, CellSet]:
        """For each offset, the cells that one of these steps moves by just that much."""
        shifts: dict[int, CellSet] = {}
        for first, cells in self._groups:
            for step in steps:
                if (to := self.step_from(first, step)) != OFF_THE_BOARD:
                    shifts[to - first] = shifts.get(to - first, 0) | cells
        return shifts

    def mover(self, step: Step) -> Mover:
        """For a step to a neighbour, or to a neighbour's neighbour."""
        shifts = list(self._shifts([step]).items())

        def move(cells: CellSet) -> CellSet:
            moved = 0
            for offset, moving in shifts:
                moved |= (cells & moving) << offset if offset > 0 else (cells & moving) >> -offset
            return moved

        return move

    @cached_property
    def _moves(self) -> list[tuple[int, CellSet]]:
        """Each neighbour forwards. The same cells, moved, give the neighbours backwards."""
        return [move for move in self._shifts(self.shape.steps).items() if move[0] > 0]

    @cached_property
    def _lane_moves(self) -> list[tuple[int, Lanes]]:
        return [(8 * offset, 0xFF * self.lanes(self.mask(cells))) for offset, cells in self._moves]

    def pad(self, rows: Iterable[bytes], border: int) -> bytes:
        edge = bytes([border])
        return edge * self.stride + b"".join(edge + row + edge for row in rows) + edge * self.stride

    def row(self, array: bytes | bytearray, y: int) -> bytes:
        return bytes(array[y * self.stride + 1 : (y + 1) * self.stride - 1])

    def bits(self, mask: Mask) -> CellSet:
        return int(mask.translate(_BYTE_TO_DIGIT)[::-1], 2)

    def bits_at(self, indices: Iterable[Index]) -> CellSet:
        mask = bytearray(self.size)
        for index in indices:
            mask[index] = 1
        return self.bits(mask)

    def mask(self, cells: CellSet) -> bytes:
        return f"{cells:0{self.size}b}".encode()[::-1].translate(_DIGIT_TO_BYTE)

    def grow(self, cells: CellSet) -> CellSet:
        """These cells with all their neighbours, and maybe some of the border."""
        grown = cells
        for offset, moving in self._moves:
            grown |= (cells & moving) << offset | cells >> offset & moving
        return grown

    def spread(self, cells: CellSet, within: CellSet) -> CellSet:
        """All that can be reached from these cells, from neighbour to neighbour in `within`."""
        while (grown := self.grow(cells) & within) != cells:
            cells = grown
        return cells

    def patches(self, cells: CellSet) -> list[list[Index]]:
        """The cells that hang together. Each patch begins with its first cell."""
        unvisited = bytearray(self.mask(cells))
        offsets = self.offsets
        patches = []
        for first in indices_of(unvisited):
            unvisited[first] = 0
            patch = [first]
            patches.append(patch)
            for index in patch:
                for step in offsets[index]:
                    if unvisited[index + step]:
                        unvisited[index + step] = 0
                        patch.append(index + step)
        return patches

    def lanes(self, array: bytes | bytearray) -> Lanes:
        return int.from_bytes(array, "little")

    def array(self, lanes: Lanes) -> bytes:
        return lanes.to_bytes(self.size, "little")

    def block_sums(self, lanes: Lanes) -> Lanes:
        """For each cell, the sum of its own lane and its neighbours'."""
        sums = lanes
        for offset, moving in self._lane_moves:
            sums += ((lanes & moving) << offset) + (lanes >> offset & moving)
        return sums


class _PlainGrid(Grid):
    """The same, but quicker, where the border alone stops each step: no cell needs a mask."""

    @cached_property
    def offsets(self) -> list[tuple[int, ...]]:
        return [tuple(dy * self.stride + int(dx) for dx, dy in self.shape.steps)] * self.size

    def step_between(self, start: Index, end: Index) -> Step:
        stride = self.stride
        return end % stride - start % stride, end // stride - start // stride

    def mover(self, step: Step) -> Mover:
        offset = step[1] * self.stride + int(step[0])
        if offset > 0:
            return lambda cells: cells << offset
        back = -offset
        return lambda cells: cells >> back

    def grow(self, cells: CellSet) -> CellSet:
        cells |= cells << 1 | cells >> 1
        return cells | cells << self.stride | cells >> self.stride

    def block_sums(self, lanes: Lanes) -> Lanes:
        lanes += (lanes << 8) + (lanes >> 8)
        return lanes + (lanes << 8 * self.stride) + (lanes >> 8 * self.stride)


@lru_cache(maxsize=8, typed=True)
def grid_of(width: int, height: int, shape: str = SQUARE) -> Grid:
    is_plain = SHAPES[shape].touches_block and not SHAPES[shape].wraps
    return (_PlainGrid if is_plain else Grid)(width, height, shape)


def indices_of(array: bytes | bytearray, value: int = 1) -> Iterator[Index]:
    index = array.find(value)
    while index >= 0:
        yield index
        index = array.find(value, index + 1)


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit: the only one that a number shares with its negative."""
    return (bits & -bits).bit_length() - 1


def low_bits(count: int) -> int:
    return (1 << count) - 1

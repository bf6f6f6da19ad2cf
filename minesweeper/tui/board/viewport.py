"""All arithmetic between cells and the screen, for drawing and for the mouse."""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Grid

SIZES = ((2, 1), (3, 1), (4, 2), (6, 3), (8, 4), (10, 5))  # Of a tile, in columns and rows.
_EVEN_SIZES = (SIZES[0], (4, 1), *SIZES[2:])  # Three columns have no half.
_MARGIN = 2  # Cells kept in sight beyond the cursor.


class Placement(NamedTuple):
    """The board's box on screen, and the cells in it. They may run on across a seam."""

    grid: Grid
    left: int
    top: int
    cell_width: int
    cell_height: int
    columns: int
    rows: int
    first_x: int
    first_y: int
    stagger: int  # Columns by which even rows lie to the right.

    @property
    def inset(self) -> int:
        """Narrow cells need a spare column for the cursor's left bracket."""
        return 2 if self.cell_width == 2 else 1

    @property
    def width(self) -> int:
        return self.inset + self.columns * self.cell_width + self.stagger + 1

    @property
    def height(self) -> int:
        return self.rows * self.cell_height + 2

    @property
    def xs(self) -> list[int]:
        """Of the cells in sight, from the left."""
        return [(self.first_x - 1 + n) % self.grid.width + 1 for n in range(self.columns)]

    @property
    def ys(self) -> list[int]:
        return [(self.first_y - 1 + n) % self.grid.height + 1 for n in range(self.rows)]

    def place_of(self, x: int, y: int) -> tuple[int, int]:
        """How many tiles lie to a cell's left, and above it."""
        return (x - self.first_x) % self.grid.width, (y - self.first_y) % self.grid.height

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """The column and row at which a cell's tile starts."""
        across, down = self.place_of(x, y)
        column = self.left + self.inset + across * self.cell_width
        if y % 2 == 0:
            column += self.stagger
        return column, self.top + 1 + down * self.cell_height

    def shows(self, x: int, y: int) -> bool:
        across, down = self.place_of(x, y)
        return across < self.columns and down < self.rows

    def cell_at(self, column: int, row: int) -> Cell | None:
        down = (row - self.top - 1) // self.cell_height
        if not 0 <= down < self.rows:
            return None
        y = self.ys[down]
        across = (column - self.corner(self.first_x, y)[0]) // self.cell_width
        return (self.xs[across], y) if 0 <= across < self.columns else None

    def nearest_in_sight(self, x: int, y: int) -> Cell:
        shortest = self.grid.shortest
        return (
            min(self.xs, key=lambda other: abs(shortest((other - x, 0))[0])),
            min(self.ys, key=lambda other: abs(shortest((0, other - y))[1])),
        )


def sizes_of(grid: Grid) -> tuple[tuple[int, int], ...]:
    return _EVEN_SIZES if grid.shape.is_staggered else SIZES


def _stagger(grid: Grid, cell_width: int) -> int:
    return cell_width // 2 if grid.shape.is_staggered and grid.height > 1 else 0


@lru_cache(maxsize=8)  # Each frame asks.
def best_size(grid: Grid, room: tuple[int, int], tall: bool) -> int:
    """The largest size at which the board fits whole. Tall tiles may do without side lines."""
    width, height = room
    best = 0
    for number, (columns, rows) in enumerate(sizes_of(grid)):
        needed = columns * grid.width + _stagger(grid, columns)
        if rows == 1:
            fits = needed + 2 <= width
        else:
            fits = tall and needed <= width and rows * grid.height + 2 <= height
        if fits:
            best = number
    return best


def place(
    grid: Grid, room: tuple[int, int], size: int, focus: Cell, before: Placement | None
) -> Placement:
    """Scrolled from `before` as far as `focus` needs."""
    (width, height), (cell_width, cell_height) = room, sizes_of(grid)[size]
    stagger = _stagger(grid, cell_width)
    whole = cell_height > 1 and grid.height < 100 and cell_width * grid.width + stagger <= width
    border = 3 if cell_width == 2 else 2  # With the spare column of narrow cells.
    if grid.height >= 100:
        border += 2  # For the third digit of a row's number.
    columns = grid.width if whole else (width - border - stagger) // cell_width
    columns, rows = min(grid.width, columns), min(grid.height, (height - 2) // cell_height)
    wraps = grid.shape.wraps
    first_x = _scroll(before.first_x if before else None, focus[0], columns, grid.width, wraps)
    first_y = _scroll(before.first_y if before else None, focus[1], rows, grid.height, wraps)
    box = Placement(grid, 0, 0, cell_width, cell_height, columns, rows, first_x, first_y, stagger)
    left = max(0, (width - box.width) // 2)  # The first column is kept for the rows' numbers.
    return box._replace(left=left, top=1 + (height - box.height) // 2)


def _scroll(first: int | None, focus: int, shown: int, total: int, wraps: bool) -> int:
    """Jump to centre the focus when it nears an edge: most steps then redraw two cells only."""
    if first is None:
        return _first(focus - shown // 2, shown, total, wraps=False)
    margin = min(_MARGIN, shown // 4)
    if shown < total and not margin <= (focus - first) % total < shown - margin:
        first = focus - shown // 2
    return _first(first, shown, total, wraps)


def _first(wanted: int, shown: int, total: int, wraps: bool) -> int:
    return (wanted - 1) % total + 1 if wraps else max(1, min(wanted, total - shown + 1))


def scrolled(box: Placement, dx: int, dy: int) -> Placement:
    grid = box.grid
    first_x = _first(box.first_x + dx, box.columns, grid.width, grid.shape.wraps)
    first_y = _first(box.first_y + dy, box.rows, grid.height, grid.shape.wraps)
    return box._replace(first_x=first_x, first_y=first_y)


def in_one_piece(box: Placement, cells: Collection[Cell]) -> Placement:
    """A wrapping board, slid if its frame would part these cells."""
    across, down = zip(*(box.place_of(*cell) for cell in cells), strict=True)
    dx = _slide_to_join(sorted(across), box.columns, box.grid.width)
    return scrolled(box, dx, _slide_to_join(sorted(down), box.rows, box.grid.height))


def _slide_to_join(places: list[int], shown: int, total: int) -> int:
    """The places lie on a ring. Cut at their widest gap, they make the shortest piece."""
    gaps = pairwise([*places, places[0] + total])
    gap, start = max((after - before, after) for before, after in gaps)
    length = total - gap + 1
    if places[-1] < shown and places[-1] - places[0] < length:
        return 0
    return start - (shown - length) // 2

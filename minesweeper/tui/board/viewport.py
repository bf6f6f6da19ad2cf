"""All arithmetic between cells and the screen, for drawing and for the mouse."""

from typing import NamedTuple

from minesweeper.engine.grid import Grid
from minesweeper.notation.cell import Cell

SIZES = ((2, 1), (3, 1), (4, 2), (6, 3), (8, 4), (10, 5))  # Of a tile, in columns and rows.
_MARGIN = 2  # Cells kept in sight beyond the cursor.


class Placement(NamedTuple):
    """The board's box on screen, and the cells in it."""

    left: int
    top: int
    cell_width: int
    cell_height: int
    columns: int
    rows: int
    first_x: int
    first_y: int

    @property
    def inset(self) -> int:
        """Narrow cells need a spare column for the cursor's left bracket."""
        return 2 if self.cell_width == 2 else 1

    @property
    def width(self) -> int:
        return self.inset + self.columns * self.cell_width + 1

    @property
    def height(self) -> int:
        return self.rows * self.cell_height + 2

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """The column and row at which a cell's tile starts."""
        column = self.left + self.inset + (x - self.first_x) * self.cell_width
        return column, self.top + 1 + (y - self.first_y) * self.cell_height

    def shows(self, x: int, y: int) -> bool:
        return 0 <= x - self.first_x < self.columns and 0 <= y - self.first_y < self.rows

    def cell_at(self, column: int, row: int) -> Cell | None:
        left, top = self.corner(self.first_x, self.first_y)
        x = self.first_x + (column - left) // self.cell_width
        y = self.first_y + (row - top) // self.cell_height
        return (x, y) if self.shows(x, y) else None


def best_size(grid: Grid, room: tuple[int, int], tall: bool) -> int:
    """The largest of SIZES at which the board fits whole. Tall tiles may do without side lines."""
    width, height = room
    fitting = [1] if 3 * grid.width + 2 <= width else [0]
    for number, (columns, rows) in enumerate(SIZES):
        if tall and rows > 1 and columns * grid.width <= width and rows * grid.height + 2 <= height:
            fitting.append(number)
    return fitting[-1]


def place(
    grid: Grid, room: tuple[int, int], size: int, focus: Cell, before: Placement | None
) -> Placement:
    """Scrolled from `before` as far as `focus` needs."""
    (width, height), (cell_width, cell_height) = room, SIZES[size]
    whole = cell_height > 1 and cell_width * grid.width <= width
    border = 3 if cell_width == 2 else 2  # With the spare column of narrow cells.
    columns = grid.width if whole else (width - border) // cell_width
    columns, rows = min(grid.width, columns), min(grid.height, (height - 2) // cell_height)
    first_x = _scroll(before.first_x if before else None, focus[0], columns, grid.width)
    first_y = _scroll(before.first_y if before else None, focus[1], rows, grid.height)
    box = Placement(0, 0, cell_width, cell_height, columns, rows, first_x, first_y)
    return box._replace(left=(width - box.width) // 2, top=1 + (height - box.height) // 2)


def _scroll(first: int | None, focus: int, shown: int, total: int) -> int:
    """Jump to centre the focus when it nears an edge: most steps then redraw two cells only."""
    margin = min(_MARGIN, shown // 4)
    if first is None or not first + margin <= focus < first + shown - margin:
        first = focus - shown // 2
    return max(1, min(first, total - shown + 1))


def scrolled(box: Placement, grid: Grid, dx: int, dy: int) -> Placement:
    first_x = max(1, min(box.first_x + dx, grid.width - box.columns + 1))
    first_y = max(1, min(box.first_y + dy, grid.height - box.rows + 1))
    return box._replace(first_x=first_x, first_y=first_y)

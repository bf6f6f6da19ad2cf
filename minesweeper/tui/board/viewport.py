"""All arithmetic between cells and the screen, for drawing and for the mouse."""

from typing import NamedTuple

from minesweeper.engine.grid import Grid
from minesweeper.notation.cell import Cell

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
        return self.rows * self.cell_height + self.cell_height + 1

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """The column and row at which a cell's text starts."""
        column = self.left + self.inset + (x - self.first_x) * self.cell_width
        return column, self.top + (y - self.first_y + 1) * self.cell_height

    def shows(self, x: int, y: int) -> bool:
        return 0 <= x - self.first_x < self.columns and 0 <= y - self.first_y < self.rows

    def cell_at(self, column: int, row: int) -> Cell | None:
        left, top = self.corner(self.first_x, self.first_y)
        x = self.first_x + (column - left) // self.cell_width
        y = self.first_y + (row - top) // self.cell_height
        return (x, y) if self.shows(x, y) else None


def place(
    grid: Grid, room: tuple[int, int], tall: bool, focus: Cell, before: Placement | None
) -> Placement:
    """The largest cells that fit in `room`, scrolled from `before` as far as `focus` needs."""
    width, height = room
    if tall and 5 * grid.width + 2 <= width and 2 * grid.height + 3 <= height:
        cell_width, cell_height = 5, 2
    else:
        cell_width, cell_height = (3 if 3 * grid.width + 2 <= width else 2), 1
    columns = max(1, min(grid.width, (width - 2 - (cell_width == 2)) // cell_width))
    rows = max(1, min(grid.height, height - 2))
    first_x = _scroll(before.first_x if before else None, focus[0], columns, grid.width)
    first_y = _scroll(before.first_y if before else None, focus[1], rows, grid.height)
    box = Placement(0, 0, cell_width, cell_height, columns, rows, first_x, first_y)
    return box._replace(left=max(0, (width - box.width) // 2), top=1 + (height - box.height) // 2)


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

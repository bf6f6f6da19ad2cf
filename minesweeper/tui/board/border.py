"""What surrounds the tiles: a box with rulers and scroll arrows, and a minimap beside it."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.show import CLOSED, selector
from minesweeper.engine.sides import Side
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.viewport import Placement
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, LINE, SELECTED, Style
from minesweeper.tui.drawing.widgets import draw_box

_SPARSE_RULER = 5  # Columns to a label, where labels are too wide for each to have one.


def draw_border(
    frame: Frame, box: Placement, style: Style, overlay: Overlay, filled: set[int]
) -> None:
    """Edges that are joined are dashed. Once they are slid, only rulers tell where a cell is."""
    wraps = box.grid.shape.wraps
    left = box.left if box.width <= frame.width else -1  # Both sides, or neither.
    draw_box(frame, left, box.top, box.left + box.width - left, box.height, style, dashed=wraps)
    for side in overlay.open_sides:
        for x, y in line_of(box, side):
            frame.put(x, y, "░", ACCENT)
    rulers = overlay.rulers or (wraps and (box.first_x, box.first_y) != (1, 1))
    if rulers:
        _draw_rulers(frame, box, filled, Side.TOP in overlay.open_sides)
    _draw_arrows(frame, box, rulers)
    if overlay.open_sides:
        _draw_marks_beyond(frame, box, overlay)


def line_of(box: Placement, side: Side) -> list[tuple[int, int]]:
    """The columns and rows of one side of the box, without its corners."""
    right, bottom = box.left + box.width - 1, box.top + box.height - 1
    if side in (Side.TOP, Side.BOTTOM):
        row = box.top if side == Side.TOP else bottom
        return [(column, row) for column in range(box.left + 1, right)]
    column = box.left if side == Side.LEFT else right
    return [(column, row) for row in range(box.top + 1, bottom)]


def _draw_marks_beyond(frame: Frame, box: Placement, overlay: Overlay) -> None:
    """The box stands for the cells past an open side, so it takes a proof's marks on them."""
    grid = box.grid
    columns = {0: box.left, grid.width + 1: box.left + box.width - 1}
    rows = {0: box.top, grid.height + 1: box.top + box.height - 1}
    for index, (sign, ink, paper) in overlay.marks.items():
        x, y = grid.cell(index)
        beside = min(max(x, 1), grid.width), min(max(y, 1), grid.height)
        if beside != (x, y) and box.shows(*beside):
            column, row = box.corner(*beside)
            column += (box.cell_width - 1) // 2
            frame.put(columns.get(x, column), rows.get(y, row), sign[:1], (ink, paper))


def _draw_rulers(frame: Frame, box: Placement, filled: set[int], is_top_open: bool) -> None:
    """`filled` are the rows whose first tile has a figure, which no number may cover."""
    columns, rows = box.xs, box.ys
    crowded = len(str(max(columns))) >= box.cell_width
    face_width = box.cell_width - 1 if box.cell_width > 3 else box.cell_width
    for x in columns:
        left, _ = box.corner(x, box.first_y)
        if not crowded and is_top_open:
            frame.put(left + (face_width - len(str(x))) // 2, box.top, str(x), DIM)
        elif not crowded:
            frame.put(left, box.top, f"{x:^{face_width}}", DIM)
        elif x % _SPARSE_RULER == 0:
            frame.put(left + (box.cell_width - len(str(x))) // 2, box.top, str(x), DIM)
    digits = len(str(max(rows)))
    for y in rows:
        row = box.corner(box.first_x, y)[1] + (box.cell_height - 1) // 2
        if box.left > digits:
            frame.put(box.left - len(str(y)) - 1, row, str(y), DIM)
        elif len(str(y)) <= box.left + box.inset or y not in filled:  # Over the side, and a margin.
            frame.put(0, row, str(y).rjust(min(digits, box.left + box.inset)), DIM)


def _draw_arrows(frame: Frame, box: Placement, rulers: bool) -> None:
    """Each with the number of cells that lie that way, where there is room for it."""
    grid = box.grid
    right, bottom = box.left + box.width - 1, box.top + box.height - 1
    above, below = box.first_y - 1, grid.height - box.rows - box.first_y + 1
    before, beyond = box.first_x - 1, grid.width - box.columns - box.first_x + 1
    if grid.shape.wraps:  # Either way leads to all that is out of sight.
        above = below = grid.height - box.rows
        before = beyond = grid.width - box.columns
    up, down = (f" ▴ {above} ", f" ▾ {below} ") if box.width > 15 else ("▴", "▾")
    if not above:
        up = ""
    if not below:
        down = ""
    # The ruler needs the whole top line.
    for row, label in [(bottom, up + down)] if rulers else [(box.top, up), (bottom, down)]:
        frame.put(box.left + (box.width - len(label)) // 2, row, label, ACCENT)
    middle = box.top + box.height // 2
    roomy = box.width > 25
    if before:
        if not rulers or box.left > len(str(grid.height)):  # Or a row's number stands there.
            frame.put(box.left, middle, "◂", ACCENT)
        frame.put(box.left + 1, bottom, f" ◂ {before} " if roomy else "", ACCENT)
    if beyond:
        label = f" {beyond} ▸ " if roomy else ""
        frame.put(right, middle, "▸", ACCENT)
        frame.put(right - len(label), bottom, label, ACCENT)


_SHADES = " ∙░▒"  # By how much of a patch is closed.
_IS_CLOSED = selector(CLOSED)


class Map(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def cell_at(self, grid: Grid, column: int, row: int) -> Cell | None:
        x, y = column - self.left, row - self.top
        if 0 <= x < self.width and 0 <= y < self.height:
            return _middle(x, self.width, grid.width), _middle(y, self.height, grid.height)
        return None


def _middle(patch: int, patches: int, cells: int) -> int:
    """The cell in the middle of one of the equal patches that a side is cut into."""
    return 1 + (2 * patch + 1) * cells // (2 * patches)


def map_width(room: int) -> int:
    """The columns to set aside for it, frame and margins included."""
    return min(44, room // 5) if room >= 100 else 0


def place_map(grid: Grid, left: int, width: int, box: Placement) -> Map:
    """In the board's proportions, a row being two columns high."""
    scale = min((width - 4) / grid.width, 2 * (box.height - 2) / grid.height, 2)
    columns, rows = max(1, round(scale * grid.width)), max(1, round(scale * grid.height / 2))
    return Map(left + 2, box.top + 1, columns, rows)


def draw_map(frame: Frame, area: Map, game: Game, box: Placement, blank: bool) -> None:
    grid = game.grid
    left, top, width, height = area
    draw_box(frame, left - 1, top - 1, width + 2, height + 2, LINE)
    edges = [column * grid.width // width for column in range(width + 1)]
    first = (box.first_x - 1) * width // grid.width
    last = ceil((box.first_x + box.columns - 1) * width / grid.width)
    upper = (box.first_y - 1) * height // grid.height
    lower = ceil((box.first_y + box.rows - 1) * height / grid.height)
    for row in range(height):
        closed = grid.row(game.show, _middle(row, height, grid.height)).translate(_IS_CLOSED)
        patches = (closed[start : max(end, start + 1)] for start, end in pairwise(edges))
        line = "".join(_SHADES[0 if blank else round(3 * sum(p) / len(p))] for p in patches)
        frame.put(left, top + row, line, ("dot", "page"))
        if upper <= row < lower or row < lower - height:
            frame.put(left + first, top + row, line[first:last], SELECTED)
            frame.put(left, top + row, line[: max(0, last - width)], SELECTED)  # Past a seam.

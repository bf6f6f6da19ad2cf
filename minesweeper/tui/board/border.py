"""The box around a board, with its rulers and the arrows that say where more of it lies."""

from minesweeper.engine.grid import Grid
from minesweeper.tui.board.viewport import Placement
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, Style
from minesweeper.tui.drawing.widgets import draw_box

_SPARSE_RULER = 5  # Columns to a label, where labels are too wide for each to have one.


def draw_border(frame: Frame, box: Placement, grid: Grid, style: Style, rulers: bool) -> None:
    draw_box(frame, box.left, box.top, box.width, box.height, style)
    if rulers:
        _draw_rulers(frame, box)
    _draw_arrows(frame, box, grid, rulers)


def _draw_rulers(frame: Frame, box: Placement) -> None:
    columns = range(box.first_x, box.first_x + box.columns)
    crowded = len(str(columns[-1])) >= box.cell_width
    face_width = box.cell_width - 1 if box.cell_height > 1 else box.cell_width
    for x in columns:
        left, _ = box.corner(x, box.first_y)
        if not crowded:
            frame.put(left, box.top, f"{x:^{face_width}}", DIM)
        elif x % _SPARSE_RULER == 0:
            frame.put(left + (box.cell_width - len(str(x))) // 2, box.top, str(x), DIM)
    rows = range(box.first_y, box.first_y + box.rows)
    if box.left > len(str(rows[-1])):
        for y in rows:
            row = box.corner(box.first_x, y)[1] + (box.cell_height - 1) // 2
            frame.put(box.left - len(str(y)) - 1, row, str(y), DIM)


def _draw_arrows(frame: Frame, box: Placement, grid: Grid, rulers: bool) -> None:
    """Each with the number of cells that lie that way, where there is room for it."""
    right, bottom = box.left + box.width - 1, box.top + box.height - 1
    above, below = box.first_y - 1, grid.height - box.rows - box.first_y + 1
    before, beyond = box.first_x - 1, grid.width - box.columns - box.first_x + 1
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
        frame.put(box.left, middle, "◂", ACCENT)
        frame.put(box.left + 1, bottom, f" ◂ {before} " if roomy else "", ACCENT)
    if beyond:
        label = f" {beyond} ▸ " if roomy else ""
        frame.put(right, middle, "▸", ACCENT)
        frame.put(right - len(label), bottom, label, ACCENT)

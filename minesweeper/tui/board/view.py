"""A board on screen with its cursor. Rows are kept from frame to frame until they change."""

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.show import EXPLODED
from minesweeper.notation.cell import Cell
from minesweeper.tui.board.border import draw_border
from minesweeper.tui.board.tiles import Overlay, face
from minesweeper.tui.board.viewport import Placement, place, scrolled
from minesweeper.tui.drawing.frame import Frame, Piece, Span
from minesweeper.tui.drawing.styles import BAD, GOOD, LINE
from minesweeper.tui.terminal.events import Button

_TALL_WINDOW = 30  # Rows. From here on a cell may take two.
_EDGES = {"playing": LINE, "won": GOOD, "lost": BAD}
WHEEL = {Button.WHEEL_UP: (0, -3), Button.WHEEL_DOWN: (0, 3)}
WHEEL |= {Button.WHEEL_LEFT: (-3, 0), Button.WHEEL_RIGHT: (3, 0)}


class BoardView:
    def __init__(self, grid: Grid, cursor: Cell | None = None) -> None:
        self.grid = grid
        self.cursor = cursor or ((grid.width + 1) // 2, (grid.height + 1) // 2)
        self.box: Placement | None = None
        self._room: object = None
        self._followed = self.cursor
        self._scene: object = None
        self._overlay = Overlay()
        self._border: list[list[Span]] = []
        self._rows: dict[int, tuple[bytearray, list[Span], list[Span]]] = {}

    def centre_on(self, cell: Cell) -> None:
        self.cursor, self.box = cell, None

    def is_far(self, cell: Cell) -> bool:
        """Whether it is out of sight, and centring on it would hide the cursor's cell."""
        box, (x, y) = self.box, self.cursor
        if not box or box.shows(*cell):
            return False
        return abs(cell[0] - x) >= box.columns // 2 - 1 or abs(cell[1] - y) >= box.rows // 2 - 1

    def point_at(self, cell: Cell) -> None:
        """Move the cursor without scrolling, so that the board holds still under the mouse."""
        self.cursor = self._followed = cell

    def scroll(self, wheel: Button) -> None:
        """The cursor comes along, so that no key acts out of sight."""
        if self.box:
            dx, dy = WHEEL[wheel]
            if self.box.rows == self.grid.height and not dx:
                dx, dy = dy, 0
            box = self.box = scrolled(self.box, self.grid, dx, dy)
            x = max(box.first_x, min(self.cursor[0], box.first_x + box.columns - 1))
            self.point_at((x, max(box.first_y, min(self.cursor[1], box.first_y + box.rows - 1))))

    def draw(self, frame: Frame, height: int, game: Game, overlay: Overlay) -> Placement:
        """Draw in the `height` rows below the status bar."""
        room = (frame.width, height, frame.height, frame.look)
        resized = room != self._room
        if not self.box or resized or self.cursor != self._followed:
            look = frame.look
            tall = look.colours == 256 and look.unicode and frame.height >= _TALL_WINDOW
            self.box = place(self.grid, room[:2], tall, self.cursor, self.box)
        box, self._room, self._followed = self.box, room, self.cursor
        scene = (box, room, game.status, game)
        if scene != self._scene or overlay is not self._overlay:
            self._scene, self._overlay, self._rows = scene, overlay, {}
            border = Frame(frame.width, frame.height, frame.look)
            draw_border(border, box, self.grid, _EDGES[game.status], overlay.rulers)
            self._border = border.rows
        for y in range(box.first_y, box.first_y + box.rows + box.cell_height - 1):
            self._draw_row(frame, box, game, y)
        for row, spans in zip(frame.rows, self._border, strict=False):
            row += spans
        if box.shows(*self.cursor) and not overlay.blank:
            self._draw_cursor(frame, box, game)
        return box

    def _draw_row(self, frame: Frame, box: Placement, game: Game, y: int) -> None:
        """With tall cells, a seam of half blocks joins each row to the one above."""
        first = y * self.grid.stride + box.first_x
        above = self.grid.stride * (box.cell_height - 1)
        values = game.show[first - above : first + box.columns]
        left, row = box.corner(box.first_x, y)
        if y not in self._rows or self._rows[y][0] != values:
            columns = range(left, left + box.columns * box.cell_width, box.cell_width)
            faces = self._faces(frame, box, game, y)
            text = [
                (x, f"{glyph:^{box.cell_width}}", style)
                for x, (glyph, style) in zip(columns, faces, strict=True)
            ]
            if box.inset == 2:
                text.append((left - 1, " ", faces[0][1]))
            seam = []
            if above:
                uppers = self._faces(frame, box, game, y - 1)
                seam = [
                    (x, "▀" * box.cell_width, (upper[1][1], lower[1][1]))
                    for x, upper, lower in zip(columns, uppers, faces, strict=True)
                ]
            self._rows[y] = values, text, seam
        _, text, seam = self._rows[y]
        frame.rows[row - 1] += seam
        if y <= self.grid.height:
            frame.rows[row] += text

    def _faces(self, frame: Frame, box: Placement, game: Game, y: int) -> list[Piece]:
        if not 1 <= y <= self.grid.height:
            return [(" ", ("page", "page"))] * box.columns
        first = y * self.grid.stride + box.first_x
        return [face(game, i, self._overlay, frame.look) for i in range(first, first + box.columns)]

    def _draw_cursor(self, frame: Frame, box: Placement, game: Game) -> None:
        index = self.grid.index(*self.cursor)
        glyph, style = face(game, index, self._overlay, frame.look)
        if game.show[index] != EXPLODED and index not in self._overlay.marks:
            style = ("on-bright", "cursor")
        column, row = box.corner(*self.cursor)
        frame.put(column - box.inset + 1, row, f"[{glyph.center(box.cell_width - 2)}]", style)

"""A board on screen with its cursor. Rows are kept from frame to frame until they change."""

from collections.abc import Collection, Mapping
from itertools import chain

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid, Index
from minesweeper.engine.shapes import SQUARE
from minesweeper.engine.show import EXPLODED, OPEN
from minesweeper.tui.board.border import Map, draw_border, draw_map, map_width, place_map
from minesweeper.tui.board.motion import Motion, Wave
from minesweeper.tui.board.tiles import (
    BLANK,
    FACES,
    ODDS,
    PRESSED,
    SAFE_FACE,
    Face,
    Overlay,
    codes_of,
    lit_face,
    marked_face,
    shaped,
    small_sign,
    tile_art,
    touched_face,
    with_odds,
)
from minesweeper.tui.board.viewport import (
    Placement,
    best_size,
    in_one_piece,
    place,
    scrolled,
    sizes_of,
)
from minesweeper.tui.drawing.frame import Frame, Span
from minesweeper.tui.drawing.themes import BAD, GOOD, LINE, LIT, Look
from minesweeper.tui.terminal.events import WHEEL, Button

_TALL_WINDOW = 30  # Rows. From here on tiles grow by themselves.
_WHEEL_STEP = 3  # Cells.
_EDGES = {"playing": LINE, "won": GOOD, "lost": BAD}
_PROOF_PAPERS = ("region1", "region2", "region3", "quiet", "tentative", "known-mine")

Special = dict[int, tuple[Face, bool]]  # By column of a row: a face, and whether it has the cursor.


class BoardView:
    def __init__(self, grid: Grid, cursor: Cell | None = None) -> None:
        self.grid = grid
        self.cursor = cursor or ((grid.width + 1) // 2, (grid.height + 1) // 2)
        self.box: Placement | None = None
        self.pressed: list[Index] = []  # What the mouse would open.
        self.motion: Motion | None = None
        self._piece: Collection[Cell] = ()  # To be shown whole at the next drawing.
        self._map: Map | None = None
        self._room: object = None
        self._followed = self.cursor
        self._size = self._best_size = self._largest_size = 0
        self._state: object = None
        self._overlay = Overlay()
        self._codes: dict[int, bytes] = {}  # Of each row that is in sight.
        self._setting: object = None
        self._surround: list[list[Span]] = []
        self._rows: dict[int, tuple[bytes, Special, list[list[Span]]]] = {}

    def centre_on(self, cell: Cell) -> None:
        self.cursor = cell
        if self.box and self.grid.shape.wraps:
            across, down = self.box.place_of(*cell)
            self.slide(across - self.box.columns // 2, down - self.box.rows // 2)
        else:
            self.box = None

    def keep_whole(self, cells: Collection[Cell]) -> None:
        """On a wrapping board, have no edge of the frame run between these cells."""
        self._piece = cells

    def point_at(self, cell: Cell) -> None:
        """Move the cursor without scrolling, so that the board holds still under the mouse."""
        self.cursor = self._followed = cell

    def scroll(self, wheel: Button) -> None:
        if not (box := self.box):
            return
        dx, dy = WHEEL[wheel]
        if box.rows == self.grid.height and not dx and not self.grid.shape.wraps:
            dx, dy = dy, 0
        is_whole = box.columns == self.grid.width if dx else box.rows == self.grid.height
        step = 1 if is_whole else _WHEEL_STEP  # So that it can put a seam anywhere.
        self.slide(step * dx, step * dy)

    def slide(self, dx: int, dy: int) -> None:
        if self.box:
            self._move_to(scrolled(self.box, dx, dy))

    def _move_to(self, box: Placement) -> Placement:
        """The cursor comes along, so that no key acts out of sight."""
        if box != self.box:
            self.motion = None
        self.box = box
        self.point_at(box.nearest_in_sight(*self.cursor))
        return box

    @property
    def top_left(self) -> Cell:
        """Where the board's edges meet: a board that is seen from edge to edge may be slid."""
        if not (box := self.box):
            return 1, 1
        x = box.first_x if box.columns == self.grid.width else 1
        return x, box.first_y if box.rows == self.grid.height else 1

    def cell_at(self, column: int, row: int) -> Cell | None:
        return self.box.cell_at(column, row) if self.box else None

    def jump_on_the_map(self, column: int, row: int) -> None:
        if self._map and (cell := self._map.cell_at(self.grid, column, row)):
            self.centre_on(cell)

    def zoomed(self, step: int) -> int:
        """The zoom that makes the tiles a size larger or smaller, if they can be."""
        self._size = max(0, min(self._largest_size, self._size + step))
        return self._size - self._best_size

    def animate(self, wave: Wave) -> None:
        self.motion = Motion(wave, self.cursor, self._codes)

    def draw(self, frame: Frame, height: int, game: Game, overlay: Overlay) -> Placement:
        """Draw in the `height` rows below the status bar."""
        box = self._place(frame, height)
        if self._piece:
            box = self._move_to(in_one_piece(box, self._piece))
            self._piece = ()
        self._read(frame, box, game, overlay)
        if self.motion and self.motion.share >= 1:
            self.motion = None
        rows = self.motion.blend(self._codes, box) if self.motion else self._codes
        specials, ticked = self._specials(box, rows, game, overlay, frame.look)
        tops = range(box.top + 1, box.top + box.height - 1, box.cell_height)
        for top, (y, codes) in zip(tops, rows.items(), strict=True):
            special = specials.get(y, {})
            if self._rows.get(y, ())[:2] != (codes, special):
                self._rows[y] = codes, special, _paint(frame, box, y, codes, special)
            for row, spans in enumerate(self._rows[y][2], top):
                frame.rows[row] += spans
        for line, spans in zip(frame.rows, self._surround, strict=True):
            line += spans
        if box.cell_height == 1:
            self._draw_brackets(frame, box, specials.get(self.cursor[1], {}))
        _draw_ticks(frame, box, ticked)
        return box

    def _draw_brackets(self, frame: Frame, box: Placement, special: Special) -> None:
        """The cursor on tiles one row high. On narrow ones it lies over the neighbour's edge."""
        x, _ = box.place_of(*self.cursor)
        face, has_cursor = special.get(x, (SAFE_FACE, False))
        if not has_cursor:
            return
        column, row = box.corner(*self.cursor)
        column += 1 - box.inset
        text = f"[{small_sign(face, 1, frame.look)}]"[:3]
        (neighbour, _, _), _ = special.get(x - 1, (SAFE_FACE, False))
        if box.cell_width == 2 and len(neighbour) > 1 and not neighbour.isdigit():
            frame.put(column + 1, row, text[1:], face[1:])  # It gives way to a mark's second sign.
        else:
            frame.put(column, row, text.ljust(box.cell_width), face[1:])

    def measure(self, frame: Frame, height: int) -> Placement:
        """The rows that `draw` would take. It changes nothing."""
        _, _, size = self._sizes(frame, height)
        return place(self.grid, (frame.width, height), size, self.cursor, None)

    def _sizes(self, frame: Frame, height: int) -> tuple[int, int, int]:
        """Of the tiles: the size that fits best, the largest, and the one at the player's zoom."""
        best = best_size(self.grid, (frame.width, height), frame.height >= _TALL_WINDOW)
        sizes = enumerate(sizes_of(self.grid))
        usable = (n for n, (w, h) in sizes if 3 * w <= frame.width and 3 * h <= height - 2)
        largest = max([best, *usable])
        return best, largest, max(0, min(largest, best + frame.look.zoom))

    def _place(self, frame: Frame, height: int) -> Placement:
        grid = self.grid
        room = (frame.width, height, frame.height, frame.look.zoom)
        if self.box and room == self._room and self.cursor == self._followed:
            return self.box
        self._best_size, self._largest_size, self._size = self._sizes(frame, height)
        box = place(grid, room[:2], self._size, self.cursor, self.box)
        self._map = None
        if (box.columns, box.rows) != (grid.width, grid.height):
            aside = map_width(frame.width)
            if frame.width - box.width >= 24:
                aside = min(frame.width - box.width, max(aside, 24))
            if aside:
                box = place(grid, (frame.width - aside, height), self._size, self.cursor, self.box)
                self._map = place_map(grid, box.left + box.width, aside, box)
        self.box = box
        self._room = room
        self._followed = self.cursor
        return box

    def _read(self, frame: Frame, box: Placement, game: Game, overlay: Overlay) -> None:
        """Work out the codes, the border and the map, where what they rest on has changed."""
        setting = box, frame.look, frame.width, frame.height
        state = setting, game.status, game.board, game.show
        if state == self._state and overlay == self._overlay:
            return
        if setting != self._setting:
            self._setting = setting
            self._rows = {}
        self._state = (*state[:3], game.show[:])
        self._overlay = overlay
        self._codes = {}
        codes = codes_of(game, frame.look.dim_finished)
        left, beyond = box.first_x, box.first_x + box.columns
        stride = self.grid.stride
        for y in box.ys:
            part = slice(y * stride + left, y * stride + min(beyond, stride - 1))
            past_the_seam = slice(y * stride + 1, y * stride + max(1, beyond - self.grid.width))
            row = codes[part] + codes[past_the_seam]
            if overlay.blank:
                row = bytes([BLANK]) * box.columns
            if overlay.odds and game.status == "playing":
                row = with_odds(row, overlay.odds[part] + overlay.odds[past_the_seam])
            self._codes[y] = row
        surround = Frame(frame.width, frame.height, frame.look)
        filled = {y for y, row in self._codes.items() if ODDS < row[0] < ODDS + 100}
        draw_border(surround, box, _EDGES[game.status], overlay, filled)
        if self._map:
            draw_map(surround, self._map, game, box, overlay.blank)
        self._surround = surround.rows

    def _specials(
        self, box: Placement, rows: dict[int, bytes], game: Game, overlay: Overlay, look: Look
    ) -> tuple[dict[int, Special], list[Cell]]:
        """With the cursor's neighbours that no colour can light."""
        specials: dict[int, Special] = {}
        ticked = []
        grid = self.grid
        here = -1 if overlay.blank or self.pressed else grid.index(*self.cursor)
        marks = {} if self.motion else overlay.marks
        touched: Collection[Index] = ()
        in_proof = False
        if grid.shape_name != SQUARE and here > 0:
            numbers = _lit_numbers(game, marks)
            in_proof = bool(numbers) or any(face[2] in _PROOF_PAPERS for face in marks.values())
            touched = {
                near for i in (numbers if in_proof else [here]) for near in grid.neighbours(i)
            }
        for index in {*marks, *self.pressed, *touched, here} - {-1}:
            x, y = grid.cell(index)
            if not (grid.inside[index] and box.shows(x, y)):
                continue
            column, _ = box.place_of(x, y)
            code = rows[y][column]
            face = marked_face(code, marks[index]) if index in marks else FACES[code]
            if index in self.pressed:
                face = FACES[PRESSED]
            elif index == here and index not in marks and code != EXPLODED:
                face = face[0], "on-bright", "cursor"
            elif index in touched and in_proof:
                face = face if index in marks else touched_face(face, look)
            elif index in touched:
                if lit := lit_face(face, look):
                    face = lit
                elif len(small_sign(face, box.cell_width, look)) < box.cell_width:
                    ticked.append((x, y))
            specials.setdefault(y, {})[column] = face, index == here
        return specials, ticked


def _lit_numbers(game: Game, marks: Mapping[Index, Face]) -> list[Index]:
    """A guess and a cell in doubt have the same paper, with a question mark."""
    lit = (i for i, (sign, _, paper) in marks.items() if paper == "clue" and "?" not in sign)
    return [index for index in lit if game.show[index] in OPEN]


def _draw_ticks(frame: Frame, box: Placement, cells: list[Cell]) -> None:
    """They light tiles that keep their own colours: in the last column, and in a gap before."""
    corners = [box.corner(*cell) for cell in cells]
    sides = [(-1, "›")] if box.cell_width > 3 else []
    for offset, sign in (*sides, (box.cell_width - 1, "‹")):
        for column, top in corners:
            for row in range(max(1, box.cell_height - 1)):
                frame.put(column + offset, top + row, sign, LIT)


def _paint(
    frame: Frame, box: Placement, y: int, codes: bytes, special: Special
) -> list[list[Span]]:
    """The rows of text of one row of tiles. Like neighbours share a span, as each costs a call."""
    size, look = (box.cell_width, box.cell_height), frame.look
    is_hexagon = box.grid.shape.is_staggered
    left = box.corner(box.first_x, y)[0]
    arts = {
        code: [
            shaped(tile_art(FACES[code], size, look, odd), look, is_hexagon)
            for odd in (False, True)
        ]
        for code in set(codes)
    }
    tiles = [arts[code][x % 2] for x, code in enumerate(codes, box.first_x + y)]
    for column, (face, cursor) in special.items():
        if not (cursor and box.cell_height == 1):
            tiles[column] = shaped(tile_art(face, size, look, False, cursor), look, is_hexagon)
    rows = []
    for pieces in zip(*tiles, strict=True):
        ink = pieces[0][0][1]
        spans: list[Span] = [(left - 1, " ", ink)] if box.inset == 2 else []
        x = start = left
        run = ""
        for text, style in chain.from_iterable(pieces):
            if style != ink and not (style[1] == ink[1] and look.colours and text.isspace()):
                spans.append((start, run, ink))
                start = x
                run = ""
                ink = style
            run += text
            x += len(text)
        rows.append([*spans, (start, run[: frame.width - start], ink)])  # The last gap may not fit.
    return rows

"""The boxes of words and pictures that a list has around it in a large window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from minesweeper.engine.grid import Grid, grid_of
from minesweeper.engine.level import Level
from minesweeper.engine.show import EXPLODED, FLAG, HIDDEN, OPEN, SHOWN
from minesweeper.records.record import Record
from minesweeper.records.timeline import Timeline
from minesweeper.tui.drawing.frame import Frame, Piece, len_of, wrap
from minesweeper.tui.drawing.themes import LINE, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, draw_box

PADDING = 3  # From a box's side to its text.
QUICK_TO_PICTURE = 1000  # Cells. A larger game is too slow to play through between two keys.
_SAMPLE = "0001F2HH", "00012HHH", "11001HHH", "F1012HHH", "1101FHHH"
_TILE_SIZES = (7, 3), (4, 2), (3, 1), (2, 1)
_FACES: dict[int, Piece] = {
    0: (" ", ("text", "ground")),
    FLAG: ("⚑", ("flag", "tile")),
    SHOWN: ("✱", ("mine", "tile")),
    EXPLODED: ("✹", ("on-blast", "blast")),
}
_FACES |= {count: (str(count), (f"number{count}", "ground")) for count in OPEN[1:]}

Picture = Callable[[int, int], list[list[Piece]]]  # Its lines, given a width and a height.


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int


class Panel(NamedTuple):
    title: str
    words: Sequence[Paragraph] = ()
    picture: Picture | None = None  # It gets the room that the words leave.


def draw_stack(frame: Frame, area: Area, panels: Sequence[Panel]) -> None:
    """Each is as high as its words, and the last takes the rest."""
    *upper, last = panels
    for panel in upper:
        height = min(len(_lines(panel, area)) + 4, area.height - 4)
        if height > 4:
            _draw_panel(frame, area._replace(height=height), panel)
            area = area._replace(top=area.top + height, height=area.height - height)
    _draw_panel(frame, area, last)


def draw_grid(frame: Frame, area: Area, panels: Sequence[Panel]) -> None:
    """In two rows."""
    across = -(-len(panels) // 2)
    for number, panel in enumerate(panels):
        row, column = divmod(number, across)
        left, right = (area.width * n // across for n in (column, column + 1))
        top, bottom = (area.height * n // 2 for n in (row, row + 1))
        place = Area(area.left + left, area.top + top, right - left, bottom - top)
        _draw_panel(frame, place, panel, padding=2)


def _lines(panel: Panel, area: Area, padding: int = PADDING) -> list[list[Piece]]:
    lines = []
    for paragraph in panel.words:
        if isinstance(paragraph, list):
            lines.append(paragraph)
        else:
            text, style = paragraph
            lines += [[(line, style)] for line in wrap(text, area.width - 2 * padding)]
    return lines


def _draw_panel(frame: Frame, area: Area, panel: Panel, padding: int = PADDING) -> None:
    draw_box(frame, *area, LINE)
    frame.put(area.left + padding - 1, area.top, f" {panel.title} "[: area.width - 3], STRONG)
    width = area.width - 2 * padding
    top, bottom = area.top + padding - 1, area.top + area.height - 1
    for pieces in _lines(panel, area, padding)[: max(0, bottom - top)]:
        x = area.left + padding
        for text, style in pieces:
            x = frame.put(x, top, text[: max(0, area.left + padding + width - x)], style)
        top += 1
    if panel.picture:
        lines = panel.picture(width, bottom - top)
        left = area.left + (area.width - max(map(len_of, lines), default=0)) // 2
        for y, pieces in enumerate(lines, top + (bottom - top - len(lines)) // 2):
            frame.put_pieces(left, y, pieces)


def level_picture(level: Level) -> Picture:
    """The three levels are drawn to one scale, so that they can be compared."""
    return partial(_board_lines, level.grid, None, max(30, level.width), max(16, level.height))


def board_picture(grid: Grid, show: bytes | bytearray) -> Picture:
    return partial(_board_lines, grid, show, grid.width, grid.height)


def rules_picture() -> Picture:
    """A small game under way."""
    grid = grid_of(len(_SAMPLE[0]), len(_SAMPLE))
    show = bytearray(grid.size)
    for y, row in enumerate(_SAMPLE, 1):
        for x, sign in enumerate(row, 1):
            show[grid.index(x, y)] = int(sign) if sign.isdigit() else {"F": FLAG, "H": HIDDEN}[sign]
    return board_picture(grid, show)


def game_picture(record: Record) -> Picture:
    """Only what its player has seen."""
    game = Timeline(record).game
    return board_picture(game.grid, game.show)


def _board_lines(
    grid: Grid, show: bytes | bytearray | None, columns: int, rows: int, width: int, height: int
) -> list[list[Piece]]:
    """Its tiles are the largest at which `columns` by `rows` fit. If none do, it is left out."""
    if grid.shape.is_staggered:
        columns += 1
    sizes = [(w, h) for w, h in _TILE_SIZES if w * columns <= width and h * rows <= height - 2]
    if not sizes:
        return []
    tile_width, tile_height = sizes[0]
    lines = []
    for y in range(1, grid.height + 1):
        faces = []
        for x in range(1, grid.width + 1):
            tile = "tile" if (x + y) % 2 else "other-tile"
            faces.append(
                _FACES.get(show[grid.index(x, y)] if show else HIDDEN, ("∙", ("dot", tile)))
            )
        indent = tile_width // 2 if grid.shape.is_staggered and y % 2 == 0 else 0
        for row in range(tile_height):
            is_middle = row == (tile_height - 1) // 2
            tiles = [(f"{sign if is_middle else '':^{tile_width}}", style) for sign, style in faces]
            lines.append([(" " * indent, PLAIN), *tiles])
    return lines

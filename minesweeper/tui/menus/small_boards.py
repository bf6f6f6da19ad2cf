"""Pictures of boards, for the panels of a large window."""

from contextlib import suppress
from functools import partial

from minesweeper.engine.grid import Grid
from minesweeper.engine.level import Level
from minesweeper.engine.position import Position
from minesweeper.engine.show import EXPLODED, FLAG, HIDDEN, OPEN, SHOWN
from minesweeper.errors import InputError
from minesweeper.records.scoring import GameRow
from minesweeper.records.timeline import Timeline
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.panels import Picture
from minesweeper.tui.drawing.themes import PLAIN

_QUICK_TO_PICTURE = 1000  # Cells, and clicks. More are too slow to play through between two keys.
_SAMPLE = ["0001F2HH", "00012HHH", "11001HHH", "F1012HHH", "1101FHHH"]
_TILE_SIZES = (7, 3), (4, 2), (3, 1), (2, 1)
_FACES: dict[int, Piece] = {
    0: (" ", ("text", "ground")),
    FLAG: ("⚑", ("flag", "tile")),
    SHOWN: ("✱", ("mine", "tile")),
    EXPLODED: ("✹", ("on-blast", "blast")),
}
_FACES |= {count: (str(count), (f"number{count}", "ground")) for count in OPEN[1:]}


def level_picture(level: Level) -> Picture:
    """The three levels are drawn to one scale, so that they can be compared."""
    return partial(_board_lines, level.grid, None, max(30, level.width), max(16, level.height))


def board_picture(grid: Grid, show: bytes | bytearray) -> Picture:
    return partial(_board_lines, grid, show, grid.width, grid.height)


def rules_picture() -> Picture:
    """A small game under way."""
    position = Position.from_rows(_SAMPLE, None)
    return board_picture(position.grid, position.show)


def game_picture(store: Store, row: GameRow) -> Picture | None:
    """Only what its player has seen. Opening a game that can't be read tells of that."""
    if max(row.level.cells, row.clicks) <= _QUICK_TO_PICTURE:
        with suppress(InputError, StorageError):
            game = Timeline(store.load(row.id)).game
            return board_picture(game.grid, game.show)
    return None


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

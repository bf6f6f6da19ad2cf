"""Boards as lines of text, and cells by the names that a style gives them."""

from collections.abc import Callable

from minesweeper.engine.cell import LABELS, Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Grid
from minesweeper.engine.layout import with_shape_line
from minesweeper.engine.show import BORDER, EXPLODED, FLAG, OPEN, SHOWN
from minesweeper.text.styles import TextStyle

FOUND_SAFE = BORDER + 1  # A drill's cell that the player has opened. It shows no number.
FOUND_SAFE_SIGN = "o"


def uses_letters(style: TextStyle, grid: Grid) -> bool:
    return style.letter_labels and max(grid.width, grid.height) <= len(LABELS)


def label(style: TextStyle, grid: Grid, number: int) -> str:
    return LABELS[number - 1] if uses_letters(style, grid) else str(number)


def name_of(style: TextStyle, grid: Grid, cell: Cell) -> str:
    """As the player would type it."""
    numbers = cell[::-1] if style.row_first else cell
    return f"({','.join(label(style, grid, number) for number in numbers)})"


def _table(style: TextStyle, grid: Grid, glyph: Callable[[int], str]) -> str:
    width, margin = (len(label(style, grid, side)) for side in (grid.width, grid.height))
    half = ""
    if grid.shape.is_staggered:
        width |= 1  # With its space, a cell then has an even number of columns.
        half = " " * ((width + 1) // 2)
    columns = range(1, grid.width + 1)
    lines = [" " * (margin + 3) + " ".join(label(style, grid, x).rjust(width) for x in columns)]
    for y in range(1, grid.height + 1):
        cells = " ".join(glyph(y * grid.stride + x).rjust(width) for x in columns)
        cells = cells + half if y % 2 else half + cells
        lines.append(f"{label(style, grid, y):>{margin}} | {cells} |")
    return with_shape_line(grid.shape_name, "\n".join(lines))


def players_board(style: TextStyle, game: Game) -> str:
    glyphs = {value: str(value) for value in OPEN}
    glyphs |= {0: style.blank, FLAG: style.mark, SHOWN: style.mine, EXPLODED: style.mine}
    glyphs[FOUND_SAFE] = FOUND_SAFE_SIGN
    return _table(style, game.grid, lambda index: glyphs.get(game.show[index], style.hidden))


def solution(style: TextStyle, game: Game) -> str:
    def glyph(index: int) -> str:
        marked = game.show[index] == FLAG
        if game.board.mine_array[index]:
            return style.right_mark if marked else style.mine
        if marked and style.wrong_mark:
            return style.wrong_mark
        return str(game.board.numbers[index] or style.blank)

    return _table(style, game.grid, glyph)

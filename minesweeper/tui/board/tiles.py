"""How one cell looks."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.show import EXPLODED, FLAG, OPEN, QUESTION, SHOWN, UNMARKED
from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.styles import Look

SAFE_FACE = ("✓", ("on-bright", "safe"))
CERTAIN_FACE = ("!", ("on-blast", "blast"))
HEAT_LIMITS = (0.1, 0.25, 0.4, 0.6)
# The glyphs grow heavier with the risk, so the map reads without colour too.
HEAT_FACES = [(glyph, ("on-heat", f"heat{n}")) for n, glyph in enumerate(".:+=%", 1)]
_SIGNS = {FLAG: ("⚑", "flag"), QUESTION: ("?", "strong"), SHOWN: ("✱", "flag")}
_MARK_GLYPHS = {"safe": "✓", "danger": "!", "clue": "?"}


class Overlay(NamedTuple):
    """What the coach lays over a board. `marks` give cells a paper: clue, safe or danger."""

    marks: Mapping[int, str] = {}
    chances: Sequence[float] | None = None
    blank: bool = False  # Hides the whole board.
    rulers: bool = False  # Numbers the columns and rows, for when words name cells.


def face(game: Game, index: int, overlay: Overlay, look: Look) -> Piece:
    value = game.show[index]
    tile = "other-tile" if sum(game.grid.cell(index)) % 2 else "tile"
    hidden = ("∙" if look.colours == 256 else "░", ("dot", tile))
    if overlay.blank:
        return " ", ("dot", "ground")
    if value in OPEN:
        # A blank takes a number's ink, so that curses sends fewer changes of style.
        piece = (str(value or " "), (f"number{value or 1}", "ground"))
    elif game.status != "playing":
        piece = _ending(game, index, tile) or hidden
    elif value in UNMARKED and overlay.chances:
        piece = _heat(overlay.chances[index])
    else:
        piece = (_SIGNS[value][0], (_SIGNS[value][1], tile)) if value in _SIGNS else hidden
    if (mark := overlay.marks.get(index)) and value != EXPLODED:
        plain = value in UNMARKED and not (game.status == "lost" and game.board.mine_array[index])
        return _MARK_GLYPHS[mark] if plain else piece[0], ("on-bright", mark)
    return piece


def _ending(game: Game, index: int, tile: str) -> Piece | None:
    value, mine = game.show[index], game.board.mine_array[index]
    if value == EXPLODED:
        return "✹", ("on-blast", "blast")
    if mine and (value == FLAG or game.status == "won"):
        return "⚑", ("good", tile)
    if mine:
        return "✱", ("mine", tile)
    return ("✗", ("on-bright", "wrong")) if value == FLAG else None


def _heat(chance: float) -> Piece:
    if chance in (0, 1):
        return CERTAIN_FACE if chance else SAFE_FACE
    return HEAT_FACES[bisect_right(HEAT_LIMITS, chance + 1e-9)]

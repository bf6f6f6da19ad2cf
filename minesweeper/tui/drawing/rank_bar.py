"""The player's rank, and how near the next one is."""

from minesweeper.play.messages import rank_line
from minesweeper.records import ranks
from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.themes import PLAIN, STRONG
from minesweeper.tui.drawing.widgets import bar


def rank_bar(xp: int) -> list[Piece]:
    name = ranks.rank_of(xp).name
    return [(f"{name} ", STRONG), *bar(ranks.progress(xp), 20), (f" {rank_line(xp)}", PLAIN)]

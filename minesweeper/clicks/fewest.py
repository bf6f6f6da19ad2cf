"""The fewest digs, flags and chords that clear a closed board."""

from typing import NamedTuple

from minesweeper.clicks.moves import moves_for
from minesweeper.engine.board import Board
from minesweeper.notation.cell import Cell
from minesweeper.records.record import Move
from minesweeper.records.zini import play_greedily


class Solution(NamedTuple):
    moves: list[tuple[Move, Cell]]  # Digs, flags and chords, in the order of play.
    exact: bool  # Whether it is proven that no fewer will do.

    @property
    def clicks(self) -> int:
        return len(self.moves)


def fewest_clicks(board: Board) -> Solution:
    """It starts from a closed board, and ignores any start cell."""
    moves = moves_for(board, play_greedily(board).chords)
    return Solution(moves, exact=len(moves) == 1)

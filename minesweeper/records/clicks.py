"""Clicks, counted as ms-toollib counts them, since that is how the field compares games."""

from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import CellSet, Index
from minesweeper.engine.show import FLAG
from minesweeper.records.record import Move

_LEFT = (Move.START, Move.DIG, Move.MISS)
_RIGHT = (Move.FLAG, Move.QUESTION, Move.FLAG_CHORD, Move.MISS_RIGHT)
_CHORD = (Move.CHORD, Move.MISS_CHORD)


class Clicks(NamedTuple):
    """An effective one opens a cell, or is the first flag on a mine."""

    left: int = 0
    right: int = 0
    chord: int = 0
    effective: int = 0
    flagged: CellSet = 0  # The cells that have had a flag.

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord

    def on_other_mines(self, old: CellSet, new: CellSet) -> "Clicks":
        """Flags are judged by the final layout, as an exported replay has no other."""
        gain = (self.flagged & new).bit_count() - (self.flagged & old).bit_count()
        return self._replace(effective=self.effective + gain)

    def after(self, move: Move, changed: bool, marked: list[Index], game: Game) -> "Clicks":
        """`marked` are the cells that the move has put a mark on or taken one off."""
        left, right, chord, effective, flagged = self
        if move in _LEFT:
            left, effective = left + 1, effective + (changed and game.status != "lost")
        elif move in _CHORD:
            chord, effective = chord + 1, effective + changed
        elif move in _RIGHT:
            right += max(1, len(marked))
            new = sum(1 << index for index in marked if game.show[index] == FLAG)
            effective += (new & game.board.bits & ~flagged).bit_count()
            flagged |= new
        if (
            not game.opened
            and game.status == "playing"
            and game.mines_left == game.board.level.mines
        ):
            return Clicks(effective=effective)  # The game has not begun after all.
        return Clicks(left, right, chord, effective, flagged)

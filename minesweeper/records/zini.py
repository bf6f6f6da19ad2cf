"""ZiNi: a greedy estimate of the fewest clicks that clear a board with flags and chords."""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.grid import Index, indices_of


class _Play:
    """A number's premium is the 3BV that chording it would solve, less the clicks that takes."""

    def __init__(self, board: Board) -> None:
        grid = self._grid = board.grid
        self._board = board
        self._lonely = grid.mask(board.lonely_bits)
        self._opening = {index: patch for patch in board.openings for index in patch}
        self.done = bytearray(not inside for inside in grid.inside)  # Open, or flagged.
        numbers = grid.all_bits & ~board.bits & ~board.blank_bits
        self._premiums = {index: self._premium(index) for index in indices_of(grid.mask(numbers))}
        self._best = [
            (-premium, grid.cell(i), i) for i, premium in self._premiums.items() if premium >= 0
        ]
        heapify(self._best)

    def _premium(self, index: Index) -> int:
        around = [index + step for step in self._grid.offsets[index]]
        openings = {self._opening[i][0] for i in around if i in self._opening}
        lonely = sum(self._lonely[i] for i in (index, *around))
        return len(openings) + lonely - self._board.numbers[index] - 2

    def best(self) -> Index | None:
        """Ties go to the first by columns."""
        while self._best:
            premium, _, index = heappop(self._best)
            if self._premiums[index] == -premium:
                return index
        return None

    def _change(self, index: Index, by: int) -> None:
        if index in self._premiums:
            premium = self._premiums[index] = self._premiums[index] + by
            if premium >= 0:
                heappush(self._best, (-premium, self._grid.cell(index), index))

    def click(self, index: Index) -> int:
        """Open a cell, or flag a mine. Returns 0 where that is done already."""
        if self.done[index]:
            return 0
        self.done[index] = True
        offsets = self._grid.offsets
        if index in self._opening:
            patch = self._opening[index]
            for cell in {blank + step for blank in patch for step in (0, *offsets[blank])}:
                self._change(cell, -self.done[cell])
                self.done[cell] = True
        elif self._board.mine_array[index] or self._lonely[index]:
            for step in offsets[index]:
                self._change(index + step, -1 if self._lonely[index] else 1)
        else:
            self._change(index, 1)
        return 1


class Greedy(NamedTuple):
    clicks: int
    chords: tuple[Index, ...]


def zini(board: Board) -> int:
    return play_greedily(board).clicks


@lru_cache(maxsize=1)
def play_greedily(board: Board) -> Greedy:
    grid = board.grid
    play = _Play(board)
    clicks = 0
    chords = []
    counting = indices_of(grid.mask(board.blank_bits | board.lonely_bits))
    for next_plain in sorted(counting, key=grid.cell):
        while not play.done[next_plain]:
            if (index := play.best()) is None:
                clicks += play.click(next_plain)
                continue
            clicks += play.click(index) + 1
            chords.append(index)
            for other in grid.neighbours(index):
                clicked = play.click(other)
                if board.mine_array[other]:  # A flag costs a click. The chord opens the rest.
                    clicks += clicked
    return Greedy(clicks, tuple(chords))


def islands(board: Board) -> int:
    return len(board.grid.patches(board.lonely_bits))

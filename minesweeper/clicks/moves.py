"""From a choice of numbers to chord, to all the moves in an order that is easy to follow."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from heapq import heappop, heappush

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Grid, Index, indices_of
from minesweeper.records.record import Move

_AREA_SIDE = 8

_Area = tuple[int, int]


def _area(grid: Grid, index: Index) -> _Area:
    """Areas sort down the first column of them, up the second, and so on."""
    x, y = grid.cell(index)
    column, row = (x - 1) // _AREA_SIDE, (y - 1) // _AREA_SIDE
    if column % 2:
        return column, -row
    return column, row


class _Agenda:
    """The cells that are ready for a click. The first area goes first, by its nearest cell."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._cells: dict[_Area, list[Index]] = defaultdict(list)
        self._areas: list[_Area] = []

    def __bool__(self) -> bool:
        return bool(self._areas)

    def add(self, index: Index) -> None:
        area = _area(self._grid, index)
        if not self._cells[area]:
            heappush(self._areas, area)
        self._cells[area].append(index)

    def take(self, near: Index) -> Index:
        cells = self._cells[self._areas[0]]
        index = min(cells, key=partial(self._grid.distance, near))
        cells.remove(index)
        if not cells:
            heappop(self._areas)
        return index


def _digs(board: Board, chords: set[Index]) -> list[Index]:
    """One dig for each piece of touching chords and blanks, and each number that none opens."""
    grid = board.grid
    spreading = chords.union(*board.openings)
    opened = set()
    digs = []
    for first in sorted(spreading, key=partial(_area, grid)):
        if first in opened:
            continue
        digs.append(first)
        opened.add(first)
        piece = [first]
        for index in piece:
            fresh = [other for other in grid.neighbours(index) if other not in opened]
            opened.update(fresh)
            piece.extend(other for other in fresh if other in spreading)
    lonely = indices_of(grid.mask(board.lonely_bits))
    return digs + [index for index in lonely if index not in opened]


class _Player:
    def __init__(self, board: Board, chords: set[Index]) -> None:
        self._board = board
        self._chords = chords
        self._done: set[Index] = set()  # Open, or flagged.
        self._agenda = _Agenda(board.grid)
        self._moves: list[tuple[Move, Index]] = []

    def play(self) -> list[tuple[Move, Index]]:
        for index in _digs(self._board, self._chords):
            self._agenda.add(index)
        index = 0
        while self._agenda:
            index = self._agenda.take(near=index)
            if index in self._done:
                self._chord(index)
            else:
                self._moves.append((Move.DIG, index))
                self._open([index])
        return self._moves

    def _chord(self, index: Index) -> None:
        """A chord that would open nothing is left out, and so are its flags."""
        closed = [other for other in self._board.grid.neighbours(index) if other not in self._done]
        mines = [other for other in closed if self._board.mine_array[other]]
        safe = [other for other in closed if other not in mines]
        if safe:
            self._moves.extend((Move.FLAG, mine) for mine in mines)
            self._moves.append((Move.CHORD, index))
            self._done.update(mines)
            self._open(safe)

    def _open(self, cells: list[Index]) -> None:
        self._done.update(cells)
        for index in cells:
            if index in self._chords:
                self._agenda.add(index)
            elif not self._board.numbers[index]:
                around = self._board.grid.neighbours(index)
                fresh = [other for other in around if other not in self._done]
                self._done.update(fresh)
                cells.extend(fresh)


def moves_for(board: Board, chords: Iterable[Index]) -> list[tuple[Move, Cell]]:
    """The fewest moves that clear the board with these chords. Each changes something."""
    moves = _Player(board, set(chords)).play()
    return [(move, board.grid.cell(index)) for move, index in moves]

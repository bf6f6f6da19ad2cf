"""From a choice of numbers to chord, to all the moves in an order that is easy to follow."""

from collections import defaultdict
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
    bits = grid.bits_at(spreading)
    piece_of = {index: piece[0] for piece in grid.patches(bits) for index in piece}
    digs: dict[Index, Index] = {}  # By piece.
    for index in sorted(spreading, key=partial(_area, grid)):
        digs.setdefault(piece_of[index], index)
    return [*digs.values(), *indices_of(grid.mask(board.lonely_bits & ~grid.grow(bits)))]


def moves_for(board: Board, chords: set[Index]) -> list[tuple[Move, Cell]]:
    """The fewest moves that clear the board with these chords. Each changes something."""
    grid = board.grid
    done: set[Index] = set()  # Open, or flagged.
    agenda = _Agenda(grid)
    moves: list[tuple[Move, Cell]] = []

    def open_cells(cells: list[Index]) -> None:
        done.update(cells)
        for index in cells:
            if index in chords:
                agenda.add(index)
            elif not board.numbers[index]:
                fresh = [other for other in grid.neighbours(index) if other not in done]
                done.update(fresh)
                cells.extend(fresh)

    for index in _digs(board, chords):
        agenda.add(index)
    index = 0
    while agenda:
        index = agenda.take(near=index)
        if index not in done:
            moves.append((Move.DIG, grid.cell(index)))
            open_cells([index])
            continue
        closed = [other for other in grid.neighbours(index) if other not in done]
        mines = [other for other in closed if board.mine_array[other]]
        if mines != closed:  # A chord that would open nothing is left out, and so are its flags.
            moves.extend((Move.FLAG, grid.cell(mine)) for mine in mines)
            moves.append((Move.CHORD, grid.cell(index)))
            done.update(mines)
            open_cells([other for other in closed if other not in mines])
    return moves

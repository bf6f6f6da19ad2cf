"""From a choice of numbers to chord, to all the moves in an order that is easy to follow."""

from collections import defaultdict
from functools import partial

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Grid, Index, indices_of
from minesweeper.records.record import Move

_AREA_SIDE = 8


def _area(grid: Grid, index: Index) -> int:
    """Areas are numbered down the first column of them, up the second, and so on."""
    x, y = grid.cell(index)
    column, row = (x - 1) // _AREA_SIDE, (y - 1) // _AREA_SIDE
    if column % 2:
        row = grid.height - 1 - row
    return column * grid.height + row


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
    ready: dict[int, list[Index]] = defaultdict(list)  # For a click, by area.
    moves: list[tuple[Move, Cell]] = []

    def open_cells(cells: list[Index]) -> None:
        done.update(cells)
        for index in cells:
            if index in chords:
                ready[_area(grid, index)].append(index)
            elif not board.numbers[index]:
                fresh = [other for other in grid.neighbours(index) if other not in done]
                done.update(fresh)
                cells.extend(fresh)

    for index in _digs(board, chords):
        ready[_area(grid, index)].append(index)
    index = 0
    while ready:
        area = min(ready)
        index = min(ready[area], key=partial(grid.distance, index))
        ready[area].remove(index)
        if not ready[area]:
            del ready[area]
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

"""MBF: a byte each for width and height, two for the mine count, then a pair for each mine."""

from minesweeper.engine.board import Board
from minesweeper.errors import InputError
from minesweeper.notation.cell import cell_name


def stated_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])


def read_mbf(data: bytes) -> Board:
    if len(data) != stated_length(data):
        fault = f"should have {stated_length(data)} bytes, not {len(data)}"
        raise InputError(f"this is no text or replay, and as an MBF board it {fault}")
    mines: set[tuple[int, int]] = set()
    for x, y in zip(data[4::2], data[5::2], strict=True):
        if (x + 1, y + 1) in mines:
            raise InputError(f"the MBF board lists the mine at {cell_name((x + 1, y + 1))} twice")
        mines.add((x + 1, y + 1))
    return Board(data[0], data[1], sorted(mines))


def write_mbf(board: Board) -> bytes:
    mines = sorted(board.mines, key=lambda cell: cell[::-1])
    pairs = bytes(coordinate - 1 for cell in mines for coordinate in cell)
    return bytes([board.width, board.height]) + len(mines).to_bytes(2) + pairs

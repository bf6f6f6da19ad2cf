"""MBF: a byte each for width and height, two for the mine count, then a pair for each mine."""

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.layout import Layout
from minesweeper.engine.shapes import check_square
from minesweeper.errors import InputError


def stated_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4])


def mbf_layout(data: bytes) -> Layout:
    """Of data that has its stated length."""
    mines: set[Cell] = set()
    for x, y in zip(data[4::2], data[5::2], strict=True):
        if (x + 1, y + 1) in mines:
            raise InputError(f"the MBF board lists the mine at {cell_name((x + 1, y + 1))} twice")
        mines.add((x + 1, y + 1))
    return Layout(data[0], data[1], sorted(mines))


def read_mbf(data: bytes) -> Board:
    if len(data) != stated_length(data):
        fault = f"should have {stated_length(data)} bytes, not {len(data)}"
        raise InputError(f"this is no text or replay, and as an MBF board it {fault}")
    return Board(*mbf_layout(data))


def write_mbf(board: Board) -> bytes:
    check_square(board.shape, "MBF", "use --format grid or --format code")
    mines = sorted(board.mines, key=lambda cell: cell[::-1])
    pairs = bytes(coordinate - 1 for cell in mines for coordinate in cell)
    return bytes([board.width, board.height]) + len(mines).to_bytes(2) + pairs

"""A board to and from an MBF file."""

from minesweeper.engine.board import Board
from minesweeper.errors import InputError
from minesweeper.notation.mbf import mbf_layout, stated_length
from minesweeper.notation.shapes import check_square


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

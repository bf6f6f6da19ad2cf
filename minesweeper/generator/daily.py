"""The board of the day, the same for everyone."""

from minesweeper.engine.board import Board
from minesweeper.engine.level import Level
from minesweeper.generator.deal import generate


def daily_board(day: str, level: Level) -> Board:
    return generate(level.size, seed=int.from_bytes(f"{day} {level.size}".encode()))

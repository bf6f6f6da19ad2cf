"""From another program's clicks to a record."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.level import Kind
from minesweeper.notation.cell import Cell
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.timeline import Timeline

MISSES = {Move.DIG: Move.MISS, Move.CHORD: Move.MISS_CHORD}
MISSES |= dict.fromkeys((Move.FLAG, Move.QUESTION), Move.MISS_RIGHT)


class Click(NamedTuple):
    ms: int
    move: Move
    cell: Cell  # It may be off the board.


class Replayer:
    """Plays clicks on our own engine. One that changes nothing is stored as a miss."""

    def __init__(self, board: Board, started: str = "") -> None:
        self.timeline = Timeline(
            Record(board.level, Kind.RANDOM, Origin.IMPORTED, started, [], board)
        )

    def play(self, clicks: Iterable[Click]) -> None:
        timeline, grid = self.timeline, self.timeline.game.grid
        entries = timeline.record.entries
        for ms, move, (x, y) in clicks:
            if timeline.ending:
                return
            cell = max(1, min(x, grid.width)), max(1, min(y, grid.height))
            miss = Entry(max(timeline.ms, ms), MISSES.get(move, move), (cell,))
            entries.append(miss._replace(move=move) if cell == (x, y) else miss)
            if not timeline.advance():
                entries[-1] = miss

    def record(self) -> Record:
        """Its board starts at the first dig, if that was safe."""
        record, board = self.timeline.record, self.timeline.game.board
        first = next((entry.cells[0] for entry in record.entries if entry.move == Move.DIG), None)
        start = first if first not in board.mines else None
        return record._replace(board=Board.from_bits(board.grid, board.bits, start))

"""One game being played: each move is timed, recorded and saved."""

from minesweeper.clock import Stopwatch
from minesweeper.engine.board import Board
from minesweeper.engine.game import Game
from minesweeper.engine.level import Kind
from minesweeper.engine.show import FLAG, OPEN, QUESTION
from minesweeper.history.record import Entry, Move, Origin, Record
from minesweeper.history.timeline import Timeline
from minesweeper.notation.cell import Cell
from minesweeper.storage.database import StorageError
from minesweeper.storage.saver import Saver
from minesweeper.storage.store import Store


class Session:
    def __init__(self, store: Store, record: Record, clock_ms: int = 0) -> None:
        self.timeline = Timeline(record)
        self.stopwatch = Stopwatch(max(clock_ms, self.timeline.ms), running=False)
        self.saver = Saver(store)
        self.problem = ""  # Why the game is not being saved.
        self._attended = False
        self._saved_ms = self.stopwatch.ms
        try:
            self.xp = store.xp()
        except StorageError as error:
            self.xp, self.problem = 0, str(error)

    @property
    def record(self) -> Record:
        return self.timeline.record

    @property
    def game(self) -> Game:
        return self.timeline.game

    @property
    def practice(self) -> bool:
        """Whether the board as it stands no longer counts."""
        return self.timeline.went_on or self.record.origin == Origin.PRACTICE

    def needs_board(self, cell: Cell) -> bool:
        """Whether digging here is the first dig, for which a board must be dealt."""
        protected = self.game.at(*cell) == FLAG and self.record.rules.flags_protect
        return self.record.board is None and not protected

    def first_dig(self, board: Board, kind: Kind) -> None:
        assert board.start
        self.timeline = Timeline(self.record._replace(board=board, kind=kind))
        self.play(Move.DIG, board.start)

    def dig(self, cell: Cell) -> bool:
        """Dig a hidden cell, or chord on a number."""
        return self.play(Move.CHORD if self.game.at(*cell) in OPEN else Move.DIG, cell)

    def mark(self, cell: Cell, question_marks: bool = False) -> bool:
        """Step a hidden cell through its marks, or flag around a number."""
        value = self.game.at(*cell)
        if value in OPEN:
            return self.play(Move.FLAG_CHORD, cell)
        doubt = question_marks and value in (FLAG, QUESTION)
        return self.play(Move.QUESTION if doubt else Move.FLAG, cell)

    def undo(self) -> bool:
        return self.timeline.can_undo and self.play(Move.UNDO)

    def play(self, move: Move, *cells: Cell, power: str = "") -> bool:
        """Make any move of the record's. Returns whether it changed the game."""
        for cell in cells:
            self.game.grid.index(*cell)
        if self.game.status != "playing" and move != Move.UNDO:
            return False
        self.record.entries.append(Entry(self.stopwatch.ms, move, cells, power))
        changed = self.timeline.advance()
        self._set_clock()
        self.save()
        return changed

    def note_help(self, move: Move) -> None:
        """Record that a hint or the odds were shown. Before the first dig they give nothing."""
        if self.game.opened and self.record.entries[-1].move != move:
            self.play(move)

    def attend(self, attended: bool) -> None:
        """The clock runs only while the player has the board in front of them."""
        self._attended = attended
        self._set_clock()
        if self.stopwatch.ms != self._saved_ms and not self.stopwatch.running:
            self.save()

    def tick(self) -> None:
        """Keep the stored clock within a second of the real one."""
        if self.stopwatch.ms // 1000 != self._saved_ms // 1000 and not self.problem:
            self.save()

    def save(self) -> None:
        if not self.record.entries:
            return
        self._saved_ms = self.stopwatch.ms
        try:
            self.saver.save(self.timeline, self._saved_ms)
        except StorageError as error:
            self.problem = str(error)
        else:
            self.problem = ""

    def close(self) -> None:
        self.attend(False)
        if self.problem:
            self.save()
        self.saver.release()

    def _set_clock(self) -> None:
        playing = self.game.opened > 0 and self.game.status == "playing"
        self.stopwatch.set_running(self._attended and playing)

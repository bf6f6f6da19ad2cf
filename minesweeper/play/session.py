"""One game being played: each move is timed, recorded and saved."""

from itertools import islice

from minesweeper.clock import Stopwatch
from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import indices_of
from minesweeper.engine.level import Kind
from minesweeper.engine.show import CLOSED, FLAG, OPEN, QUESTION, UNMARKED, selector
from minesweeper.play.exercise import Exercise
from minesweeper.play.rules import ForbiddenMoveError, PlayRules
from minesweeper.proofs.techniques import Technique
from minesweeper.records.pace import Ghost
from minesweeper.records.ranks import charges
from minesweeper.records.record import Device, Entry, Move, Origin, Record
from minesweeper.records.timeline import Summary, Timeline
from minesweeper.storage.saver import Saver
from minesweeper.storage.store import Store


class Session:
    def __init__(self, store: Store, record: Record, saver: Saver | None = None) -> None:
        """`saver` is that of a game which goes on."""
        self.store = store
        self.saver = saver or Saver(Timeline(record), 0)
        self.stopwatch = Stopwatch(max(self.saver.clock_ms, self.timeline.ms), running=False)
        self.saver.clock_ms = self.stopwatch.ms
        self.saver.in_play = True
        if saver and self.game.opened:
            saver.note_break()
        self.rules = PlayRules(origin=record.origin)
        self.ghost: Ghost | None = None
        self.won_before_ms: int | None = None  # On the board of a friend's ghost.
        self.exercise: Exercise | None = None
        self.needs: Technique | None = None  # What its board is dealt to need.
        self.waits_for_a_move = False  # Before its clock runs.
        self.earlier: Summary | None = None  # Of the try that this one repeats.
        self.xp = store.xp_at_once()
        self.uses_mouse = False  # For the move that is being made.
        self._attended = False

    @property
    def timeline(self) -> Timeline:
        return self.saver.timeline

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

    @property
    def need_news(self) -> str:
        return f"The hardest step that this board needs: {self.needs.label}." if self.needs else ""

    def charges_left(self, power: str) -> int:
        used = sum(entry.by == power for entry in self.record.entries)
        return max(0, charges(power, self.xp) - used)

    def needs_board(self, cell: Cell) -> bool:
        """Whether digging here is the first dig, for which a board must be dealt."""
        protected = self.game.at(*cell) == FLAG and self.record.rules.flags_protect
        return self.record.board is None and not protected

    def first_dig(self, board: Board, kind: Kind) -> None:
        assert board.start
        self.saver.timeline = Timeline(self.record._replace(board=board, kind=kind))
        self._note_mouse_or_key()
        self.play(Move.DIG, board.start)

    def dig(self, cell: Cell, moved: tuple[Cell, ...] = ()) -> bool:
        """Dig a hidden cell, or chord on a number. Mines that have `moved` for it are saved
        with it."""
        self._note_mouse_or_key()
        if moved:
            self.record.entries.append(Entry(self.stopwatch.ms, Move.MINES_MOVE, moved))
            self.timeline.advance()
        return self.play(Move.CHORD if self.game.at(*cell) in OPEN else Move.DIG, cell)

    def mark(self, cell: Cell, question_marks: bool = False) -> bool:
        """Step a hidden cell through its marks. On a number, flag around it or waste a click."""
        value = self.game.at(*cell)
        if value in OPEN:
            is_wasted = self.rules.refusal(Move.FLAG_CHORD)
            return self.play(Move.MISS_RIGHT if is_wasted else Move.FLAG_CHORD, cell)
        doubt = question_marks and value in (FLAG, QUESTION) and not self.rules.no_flags
        return self.play(Move.QUESTION if doubt else Move.FLAG, cell)

    def _flag_plain_mines(self) -> None:
        """Those of each number that has no more hidden neighbours than it counts."""
        game, grid = self.game, self.game.grid
        unmarked = grid.bits(game.show.translate(selector(UNMARKED)))
        if mines := grid.grow(grid.bits(game.numbers_counting(CLOSED))) & unmarked:
            self.play(Move.AUTO_FLAG, *map(grid.cell, indices_of(grid.mask(mines))))

    def undo(self) -> bool:
        return self.timeline.can_undo and self.play(Move.UNDO)

    def play(self, move: Move, *cells: Cell, power: str = "") -> bool:
        """Make any move that the rules allow. Returns whether it changed the game."""
        for cell in cells:
            self.game.grid.index(*cell)
        # A flag from an earlier sitting can always come off, or its cell could never be dug.
        if not (move == Move.FLAG and self.game.at(*cells[0]) == FLAG):
            self._require_allowed(move)
        if self.game.status != "playing" and move != Move.UNDO:
            return False
        if move != Move.START:
            self.waits_for_a_move = False
        self._note_sleep()
        self.record.entries.append(Entry(self.stopwatch.ms, move, cells, power))
        opened = self.game.opened
        changed = self.timeline.advance()
        self._set_clock()
        self.save()
        if self.rules.places_flags and self.game.opened > opened:
            self._flag_plain_mines()
        return changed

    def note_help(self, move: Move) -> None:
        """Call before a hint or the odds are shown. Before the first dig they give nothing."""
        if self.game.status != "playing":
            return  # The verdict on a loss is no aid.
        self._require_allowed(move)
        if self.game.opened and self.record.entries[-1].move != move:
            self.play(move)

    def attend(self, attended: bool) -> None:
        """The clock runs only while the player has the board in front of them."""
        if self.stopwatch.running and not attended:
            self.saver.note_break()
        self._attended = attended
        self._set_clock()
        if self.stopwatch.ms != self.saver.clock_ms and not self.stopwatch.running:
            self.save()

    def tick(self) -> None:
        """Keep the stored clock within a second of the real one."""
        self._note_sleep()
        if self.stopwatch.ms // 1000 != self.saver.clock_ms // 1000:
            self.save()

    def save(self) -> None:
        if self.record.entries:
            self.saver.clock_ms = self.stopwatch.ms
            self.store.save(self.saver)

    def close(self) -> None:
        self.attend(False)
        self.store.leave(self.saver)

    def _require_allowed(self, move: Move) -> None:
        if refusal := self.rules.refusal(move):
            raise ForbiddenMoveError(refusal)

    def _note_mouse_or_key(self) -> None:
        """Call before a dig. The first one counts only until there is a second."""
        if self.timeline.ending:
            return
        digs = (e for e in self.record.entries if e.move in (Move.START, Move.DIG, Move.CHORD))
        if not self.uses_mouse or not any(islice(digs, 1, None)):
            device = Device.MOUSE if self.uses_mouse else Device.USUAL
            self.timeline.record = self.record._replace(device=device)

    def _note_sleep(self) -> None:
        if self.stopwatch.has_slept():
            self.saver.note_break()

    def _set_clock(self) -> None:
        playing = self.game.opened > 0 and self.game.status == "playing"
        self.stopwatch.set_running(self._attended and playing and not self.waits_for_a_move)

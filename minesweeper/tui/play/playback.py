"""Screens on which a game plays by itself, such as that of the fewest clicks for a board."""

from collections.abc import Sequence
from functools import partial

from minesweeper.clicks.fewest import Solution
from minesweeper.clock import Stopwatch
from minesweeper.coach.remarks import LIT, MINE, SAFE, Remark
from minesweeper.engine.board import Board
from minesweeper.engine.cell import cell_name
from minesweeper.engine.level import Kind
from minesweeper.phrases import counted
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.timeline import Timeline
from minesweeper.tui.board.board_screen import BoardScreen
from minesweeper.tui.board.page import Page, Words, draw_page
from minesweeper.tui.board.proof_view import faces_of
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.screen import BACK, Host
from minesweeper.tui.settings.keymap import Command

SPEED = (Command.FASTER, ""), (Command.SLOWER, "speed")  # For `reminders`.
STEP = (Command.LEFT, ""), (Command.RIGHT, "step")
_MS_A_CLICK = 600
_FRAME_TIME = 0.03
_SLOWEST, _FASTEST = 0.125, 32
_MARKS = {Move.DIG: SAFE, Move.FLAG: MINE, Move.CHORD: LIT}
_NOTE = "It knows where the mines are, so it digs where no player could."


class PacedScreen(BoardScreen):
    """The player can stop its clock, and change its speed."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.stopwatch = Stopwatch()
        for command in (Command.DIG, Command.PAUSE):
            self.on(command, self.toggle, "Play or pause")
        for faster, slower in (Command.FASTER, Command.SLOWER), (Command.UP, Command.DOWN):
            self.on(faster, partial(self._change_speed, 2), "Faster")
            self.on(slower, partial(self._change_speed, 0.5), "Slower")

    def toggle(self) -> None:
        self.stopwatch.set_running(not self.stopwatch.running)

    def _change_speed(self, factor: float) -> None:
        self.stopwatch.set_speed(max(_SLOWEST, min(_FASTEST, self.stopwatch.speed * factor)))

    def page(self, names: Sequence[str], words: Words, *keys: tuple[Command, str]) -> Page:
        speed, running = f"{self.stopwatch.speed:g}x", self.stopwatch.running
        shown = self.reminders((Command.DIG, "pause" if running else "play"), *keys)
        return Page(names, None, (speed if running else f"{speed} paused", ACCENT), words, shown)


class PlaybackScreen(PacedScreen):
    """A record, at its own pace or a step at a time."""

    def __init__(self, host: Host, record: Record) -> None:
        super().__init__(host)
        self.entries = list(record.entries)
        self.timeline = timeline = Timeline(record._replace(entries=self.entries), seekable=True)
        self.summary, self.is_secret = timeline.summary(), timeline.secret
        timeline.seek(0)
        self.stopwatch = Stopwatch()  # Playing the record through took time.
        self.set_view(BoardView(record.level.grid))
        self.on(Command.LEFT, lambda: self.seek(timeline.step - 1), "A move back")
        self.on(Command.RIGHT, lambda: self.seek(timeline.step + 1), "A move on")
        for command in (Command.EDGE_LEFT, Command.EDGE_UP):
            self.on(command, partial(self.seek, 0), "To the start")
        for command in (Command.EDGE_RIGHT, Command.EDGE_DOWN):
            self.on(command, partial(self.seek, len(self.entries)), "To the end")

    @property
    def at_end(self) -> bool:
        return self.timeline.step == len(self.entries)

    def seek(self, step: int) -> None:
        """Stop after this many entries."""
        self.timeline.seek(max(0, min(len(self.entries), step)))
        self.stopwatch.stop_at(self.timeline.ms)

    def toggle(self) -> None:
        if self.at_end:
            self.seek(0)
        super().toggle()

    def tick(self) -> float:
        if self.stopwatch.running:
            while not self.at_end and self.entries[self.timeline.step].ms <= self.stopwatch.ms:
                self.timeline.advance()
            if self.at_end:
                self.seek(self.timeline.step)
        wait = super().tick()
        return _FRAME_TIME if self.stopwatch.running else wait


class ShortestScreen(PlaybackScreen):
    def __init__(self, host: Host, board: Board, solution: Solution) -> None:
        entries = [
            Entry(_MS_A_CLICK * number, move, (cell,))
            for number, (move, cell) in enumerate(solution.moves, 1)
        ]
        record = Record(board.level, Kind.RANDOM, Origin.PRACTICE, "", entries, board)
        super().__init__(host, record)
        self._title = "Fewest clicks" if solution.exact else "Fewest clicks found"

    def draw(self, frame: Frame) -> None:
        timeline = self.timeline
        remark = Remark(f"Cleared in {counted(timeline.step, 'click')}.")
        if not self.at_end:
            _, move, (cell,), _ = self.entries[timeline.step]
            self.view.cursor = cell
            text = f"Click {timeline.step + 1} of {len(self.entries)}: {move} {cell_name(cell)}"
            remark = Remark(f"{text}.", {self.view.grid.index(*cell): _MARKS[move]})
        page = self.page([self._title], [(remark.text, PLAIN), (_NOTE, DIM)], *STEP, *SPEED, BACK)
        draw_page(frame, self.view, timeline.game, Overlay(faces_of(remark), rulers=True), page)

"""Watching the fewest clicks that clear a board."""

from minesweeper.clicks.fewest import Solution
from minesweeper.coach.remarks import LIT, MINE, SAFE, Remark
from minesweeper.engine.board import Board
from minesweeper.engine.cell import cell_name
from minesweeper.engine.level import Kind
from minesweeper.phrases import counted
from minesweeper.play.playback import Playback
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.tui.board.board_screen import BoardScreen
from minesweeper.tui.board.page import Page, draw_page
from minesweeper.tui.board.proof_view import faces_of
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.play.playback_keys import SPEED, bind_playback
from minesweeper.tui.screen import BACK, IDLE_WAIT, Host
from minesweeper.tui.settings.keymap import Command

_MS_A_CLICK = 600
_FRAME_TIME = 0.05
_MARKS = {Move.DIG: SAFE, Move.FLAG: MINE, Move.CHORD: LIT}
_NOTE = "It knows where the mines are, so it digs where no player could."


class ShortestScreen(BoardScreen):
    def __init__(self, host: Host, board: Board, solution: Solution) -> None:
        super().__init__(host)
        entries = [
            Entry(_MS_A_CLICK * number, move, (cell,))
            for number, (move, cell) in enumerate(solution.moves, 1)
        ]
        record = Record(board.level, Kind.RANDOM, Origin.PRACTICE, "", entries, board)
        self._playback = Playback(record)
        self.set_view(BoardView(board.grid))
        self._title = "Fewest clicks" if solution.exact else "Fewest clicks found"
        bind_playback(self, self._playback)

    def tick(self) -> float:
        self._playback.advance()
        return _FRAME_TIME if self._playback.stopwatch.running else IDLE_WAIT

    def draw(self, frame: Frame) -> None:
        playback, timeline = self._playback, self._playback.timeline
        remark = Remark(f"Cleared in {counted(timeline.step, 'click')}.")
        if not playback.at_end:
            _, move, (cell,), _ = playback.entries[timeline.step]
            self.view.cursor = cell
            text = (
                f"Click {timeline.step + 1} of {len(playback.entries)}: {move} {cell_name(cell)}."
            )
            remark = Remark(text, {self.view.grid.index(*cell): _MARKS[move]})
        toggle = Command.DIG, "pause" if playback.stopwatch.running else "play"
        keys = self.reminders(toggle, (Command.LEFT, ""), (Command.RIGHT, "step"), *SPEED, BACK)
        words = [(remark.text, PLAIN), (_NOTE, DIM)]
        page = Page([self._title], None, (f"{playback.stopwatch.speed:g}x", ACCENT), words, keys)
        draw_page(frame, self.view, timeline.game, Overlay(faces_of(remark), rulers=True), page)

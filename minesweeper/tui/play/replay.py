"""Watching a game, with each dig judged."""

from collections.abc import Callable
from functools import partial

from minesweeper.app import messages
from minesweeper.app.background import SMALL_BOARD, Job
from minesweeper.app.playback import Playback
from minesweeper.app.start import practice_game
from minesweeper.coach.remarks import Remark
from minesweeper.coach.review import MISTAKES, Judgement, Verdict, delays, review, tally
from minesweeper.coach.verdict import describe
from minesweeper.errors import InputError
from minesweeper.history.record import Record, Result
from minesweeper.history.timeline import Timeline
from minesweeper.notation.cell import cell_name
from minesweeper.phrases import seconds
from minesweeper.tui.application import IDLE_WAIT, Application, Screen
from minesweeper.tui.board.page import RULERS, draw_stage, draw_status
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.styles import ACCENT, BAD, DIM, GOOD, LINE, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, chart
from minesweeper.tui.play.coach_panel import marks_of
from minesweeper.tui.play.game import play
from minesweeper.tui.play.share import ShareScreen
from minesweeper.tui.terminal.events import Click

_FRAME_TIME = 0.03
_STRIP_WIDTH = 44
_LONG_DELAYS = 5
_ENDINGS = {Result.WON: "You won in", Result.LOST: "You lost after"}
_ALIASES = {"+": "up", "=": "up", "-": "down", "t": "take-over", "T": "take-over"}


class ReplayScreen(Screen):
    def __init__(self, app: Application, record: Record, at_mistake: bool = False) -> None:
        super().__init__(app)
        self._record, self._playback = record, Playback(record)
        whole = Timeline(record)
        self._summary, self._secret = whole.summary(), whole.secret
        self._view = BoardView(self._playback.timeline.game.grid)
        self._delays = delays(record)
        small = record.level.cells <= SMALL_BOARD and len(record.entries) < 5 * SMALL_BOARD
        self._review = Job(review, record, inline=small)
        self._overlay = RULERS
        playback, last = self._playback, len(record.entries)
        self._commands: dict[str, Callable[[], object]] = {
            **dict.fromkeys(("dig", "pause"), playback.toggle),
            "left": lambda: playback.seek(playback.timeline.step - 1),
            "right": lambda: playback.seek(playback.timeline.step + 1),
            "up": partial(playback.change_speed, 2),
            "down": partial(playback.change_speed, 0.5),
            **dict.fromkeys(("edge-left", "edge-up"), partial(playback.seek, 0)),
            **dict.fromkeys(("edge-right", "edge-down"), partial(playback.seek, last)),
            "next": partial(self._jump, 1),
            "previous": partial(self._jump, -1),
            "go-to": self._next_delay,
            "take-over": self._take_over,
            "share": self._share,
        }
        if at_mistake:
            playback.seek(next(iter(self._mistakes()), last))

    def press(self, key: str) -> None:
        command = _ALIASES.get(key) or self.app.preferences.keymap.command(key)
        if command in self._commands:
            self._commands[command]()
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if click.button.startswith("wheel"):
            self._view.scroll(click.button)

    def tick(self) -> float:
        self._playback.advance()
        return (
            _FRAME_TIME if self._playback.stopwatch.running or not self._review.done else IDLE_WAIT
        )

    def close(self) -> None:
        self._review.cancel()

    def _mistakes(self) -> list[int]:
        return sorted({j.step for j in self._review.result or () if j.verdict in MISTAKES})

    def _jump(self, direction: int) -> None:
        """Stop just before the next mistake, going round at the end."""
        steps, here = self._mistakes()[::direction], self._playback.timeline.step
        if not steps:
            raise InputError("no mistakes in this game" if self._review.done else "still judging")
        self._playback.seek(next((s for s in steps if (s - here) * direction > 0), steps[0]))

    def _next_delay(self) -> None:
        steps = [delay.step for delay in self._delays[:_LONG_DELAYS]] or [0]
        here = self._playback.timeline.step
        self._playback.seek(steps[(steps.index(here) + 1) % len(steps) if here in steps else 0])

    def _require_finished(self) -> None:
        if self._secret:
            raise InputError("this game is unfinished, so its board stays secret")

    def _take_over(self) -> None:
        self._require_finished()
        timeline = Timeline(self._record, self._playback.timeline.step)
        while not timeline.game.opened and timeline.step < len(self._record.entries):
            timeline.advance()
        while timeline.game.status != "playing":
            timeline.seek(timeline.step - 1)
        if not timeline.game.opened:
            raise InputError("the first dig ended this game, so there is nothing to take over")
        session = practice_game(self.app.store, self._record, timeline.step)
        play(self.app, session, self._view.cursor)

    def _share(self) -> None:
        self._require_finished()
        self.app.push(ShareScreen(self.app, self._playback.timeline.game.board))

    def draw(self, frame: Frame) -> None:
        playback, timeline = self._playback, self._playback.timeline
        remark, style = self._comment()
        marks = marks_of(self._view.grid, remark)
        if marks != self._overlay.marks:
            self._overlay = RULERS._replace(marks=marks)
        entries = playback.entries[: timeline.step + (not playback.stopwatch.running)]
        cell = next((entry.cells[0] for entry in reversed(entries) if entry.cells), None)
        self._view.cursor = cell or self._view.cursor
        words: list[Paragraph] = [self._strip(), *(self.app.notices or [(remark.text, style)])]
        reminders = [
            self.reminder("dig", "pause" if playback.stopwatch.running else "play"),
            Reminder("Left/Right", "step", "right"),
            Reminder("+/-", "speed", "+"),
            self.reminder("next", "mistake"),
            self.reminder("go-to", "slowest"),
            Reminder("T", "take over", "t"),
        ]
        words.append((self._tally(), DIM))
        row, _ = draw_stage(frame, self._view, timeline.game, self._overlay, words, reminders)
        name = f"Replay · {messages.board_name(self._record)}"
        pace = f"{playback.stopwatch.speed:g}x" + " paused" * (not playback.stopwatch.running)
        draw_status(
            frame, row, name, self._view, timeline.game, playback.stopwatch.ms, (pace, ACCENT)
        )

    def _comment(self) -> tuple[Remark, tuple[str, str]]:
        """While paused, about the move that comes next."""
        playback, summary = self._playback, self._summary
        if playback.at_end:
            result = _ENDINGS.get(summary.result, "Stopped at")
            text = f"{result} {seconds(summary.ms)}. {messages.measures(summary)}."
            return Remark(text), GOOD if summary.result == Result.WON else PLAIN
        step = playback.timeline.step
        if playback.stopwatch.running:
            return Remark(""), PLAIN
        entry = playback.entries[step]
        thought = seconds(entry.ms - playback.timeline.ms)
        text = f"Next, after {thought}: {entry.power or entry.move}"
        text += f" at {cell_name(entry.cells[0])}." if len(entry.cells) == 1 else "."
        judged = [j for j in self._review.result or () if j.step == step]
        if not judged:
            return Remark(text), PLAIN
        worst = max(judged, key=_severity)
        if worst.verdict == Verdict.PROVEN:
            return Remark(f"{text} Proven safe."), PLAIN
        safe = worst.safe_cell if summary.result != Result.UNFINISHED else None
        text += f" {describe(worst, name_safe_cell=bool(safe))}"
        return Remark(
            text, guess=worst.cell, safe=safe
        ), BAD if worst.verdict in MISTAKES else PLAIN

    def _tally(self) -> str:
        if self._review.result is None:
            return "The digs could not be judged." if self._review.done else "Judging the digs..."
        return f"{tally(self._review.result)} Home/End jump, Esc leaves."

    def _strip(self) -> list[Piece]:
        """The game from left to right; a tall bar is where the time went."""
        total, step = max(1, len(self._playback.entries)), self._playback.timeline.step
        width = min(_STRIP_WIDTH, total)
        spent = [0] * width
        for delay in self._delays:
            spent[delay.step * width // total] += delay.ms
        (bars,), done = chart(spent, 1), step * width // total
        count = f" move {step:>{len(str(total))}} of {len(self._playback.entries)}"
        return [("time per move ", DIM), (bars[:done], ACCENT), (bars[done:], LINE), (count, DIM)]


def _severity(judgement: Judgement) -> int:
    return list(Verdict).index(judgement.verdict)

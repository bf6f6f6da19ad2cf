"""Lines to share, such as a board code or a result, with nothing around it to spoil a copy."""

from minesweeper.formats.challenge import write_challenge
from minesweeper.play.messages import chat_lines
from minesweeper.records.player_name import REMEMBERED_NAME
from minesweeper.records.record import Origin, Record
from minesweeper.records.timeline import Timeline
from minesweeper.tui.board.mouse_buttons import how_to_select
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, STRONG
from minesweeper.tui.drawing.widgets import draw_reminders, draw_text
from minesweeper.tui.screen import BACK, Host, MenuItem, Screen
from minesweeper.tui.settings.keymap import Command

_SENT = "It is on your clipboard if the terminal allows that, and it is printed when you quit."
_NOT_SENT = "It is printed when you quit."


class LinesScreen(Screen):
    def __init__(self, host: Host, title: str, lines: list[str]) -> None:
        super().__init__(host)
        self._title = title
        self._lines = lines
        self._advice = self._more = ""
        for command in (Command.SHARE, Command.SUMMARY, Command.DIG):
            self.on(command, host.back, "Back")

    def refresh(self) -> None:
        sent = self.host.share("\n".join(self._lines))
        self._advice = f"{_SENT if sent else _NOT_SENT} {how_to_select()}{self._more}"

    def draw(self, frame: Frame) -> None:
        width = frame.width
        lines = [text[n : n + width] for text in self._lines for n in range(0, len(text), width)]
        top = max(0, (frame.height - len(lines)) // 2 - 4)
        top = draw_text(frame, top, [(self._title, ACCENT), (self._advice, DIM)]) + 1
        if top + len(lines) >= frame.height:
            lines = [*self._lines[:-1], "Too long for this window."][: frame.height - 1 - top]
        for y, line in enumerate(lines, top):
            frame.put(0 if lines[1:] else frame.left_of(len(line)), y, line, STRONG)
        sign = [(Command.NEW, "your name")] if Command.NEW in self.actions else []
        draw_reminders(frame, self.reminders(*sign, BACK, (Command.QUIT, "quit")))


def challenge_line(host: Host, record: Record) -> str:
    return write_challenge(record, host.store.recall(REMEMBERED_NAME))


class ShareScreen(LinesScreen):
    """Of a finished game."""

    def __init__(self, host: Host, timeline: Timeline, summary: bool) -> None:
        self._timeline = timeline
        # Everyone has the daily board, and a race on it would spoil their own try.
        self._challenges = summary and timeline.is_alone and timeline.record.origin != Origin.DAILY
        if summary:
            super().__init__(host, "Your result", chat_lines(timeline))
        else:
            super().__init__(host, "Board code", [timeline.game.board.code])
            self._more = " Line breaks in a code do no harm."
        if self._challenges:
            self._more = " A friend who pastes the last line into their menu races your ghost."
            self.on(Command.NEW, lambda: host.open(MenuItem.NAME), "The name in the challenge")

    def refresh(self) -> None:
        if self._challenges:
            challenge = challenge_line(self.host, self._timeline.record)
            self._lines = [*chat_lines(self._timeline), challenge]
        super().refresh()

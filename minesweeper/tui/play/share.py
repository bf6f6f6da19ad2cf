"""Lines to share, such as a board code or a result, with nothing around it to spoil a copy."""

from minesweeper.play.messages import chat_lines
from minesweeper.records.timeline import Timeline
from minesweeper.tui.board.mouse_buttons import how_to_select
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, STRONG
from minesweeper.tui.drawing.widgets import draw_reminders, draw_text
from minesweeper.tui.screen import BACK, Host, Screen
from minesweeper.tui.settings.keymap import Command

_SENT = "It is on your clipboard if the terminal allows that, and it is printed when you quit."
_NOT_SENT = "It is printed when you quit."


class LinesScreen(Screen):
    def __init__(self, host: Host, title: str, lines: list[str]) -> None:
        super().__init__(host)
        self._title = title
        self._lines = lines
        sent = host.share("\n".join(lines))
        self._advice = f"{_SENT if sent else _NOT_SENT} {how_to_select()}"
        for command in (Command.SHARE, Command.SUMMARY, Command.DIG):
            self.on(command, host.back, "Back")

    def draw(self, frame: Frame) -> None:
        width = frame.width
        lines = [text[n : n + width] for text in self._lines for n in range(0, len(text), width)]
        top = max(0, (frame.height - len(lines)) // 2 - 4)
        top = draw_text(frame, top, [(self._title, ACCENT), (self._advice, DIM)]) + 1
        if top + len(lines) >= frame.height:
            lines = ["Too long for this window."]
        for y, line in enumerate(lines, top):
            frame.put(0 if lines[1:] else frame.left_of(len(line)), y, line, STRONG)
        draw_reminders(frame, self.reminders(BACK, (Command.QUIT, "quit")))


class ShareScreen(LinesScreen):
    """Of a finished game."""

    def __init__(self, host: Host, timeline: Timeline, summary: bool) -> None:
        if summary:
            super().__init__(host, "Your result", chat_lines(timeline))
        else:
            super().__init__(host, "Board code", [timeline.game.board.code])
            self._advice += " Line breaks in a code do no harm."

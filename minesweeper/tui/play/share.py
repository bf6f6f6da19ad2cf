"""A finished game's board code, with nothing around it to spoil a copy."""

from minesweeper.engine.board import Board
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, STRONG
from minesweeper.tui.drawing.widgets import draw_reminders, draw_text
from minesweeper.tui.screen import BACK, Host, Screen
from minesweeper.tui.settings.keymap import Command

_ADVICE = (
    "It is on your clipboard if the terminal allows that, and it is printed as one line when you "
    "quit. To select it here, hold Shift; line breaks in a code do no harm."
)


class ShareScreen(Screen):
    def __init__(self, host: Host, board: Board) -> None:
        super().__init__(host)
        self._code = board.code
        host.share(board.code)
        self.on(Command.SHARE, host.back, "Back")
        self.on(Command.DIG, host.back, "Back")

    def draw(self, frame: Frame) -> None:
        code, width = self._code, frame.width
        lines = [code[start : start + width] for start in range(0, len(code), width)]
        top = max(0, (frame.height - len(lines)) // 2 - 4)
        top = draw_text(frame, top, [("Board code", ACCENT), (_ADVICE, DIM)]) + 1
        if top + len(lines) >= frame.height:
            lines = ["Too long for this window."]
        for y, line in enumerate(lines, top):
            frame.put(0 if lines[1:] else frame.left_of(len(line)), y, line, STRONG)
        draw_reminders(frame, self.reminders(BACK, (Command.QUIT, "quit")))

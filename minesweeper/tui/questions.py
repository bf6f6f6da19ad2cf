"""Screens that take one typed line."""

from abc import abstractmethod
from collections.abc import Callable

from minesweeper.errors import InputError
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, Reminder
from minesweeper.tui.screen import MENU_KEYS, Host, Screen
from minesweeper.tui.settings.keymap import Command

_MAX_LENGTH = 20_000  # The longest board code fits.

Backdrop = Callable[[Frame, list[Paragraph], list[Reminder]], object]


class LineScreen(Screen):
    about = "What you type goes into the line first, Space included. Del clears the line."

    def __init__(self, host: Host, text: str, verb: str) -> None:
        super().__init__(host)
        self.text, self.verb = text, verb
        self._is_suggested = True  # Typing replaces the text that the line began with.
        self.fixed_keys = MENU_KEYS
        self.on(Command.DIG, self.accept, verb.capitalize())

    @abstractmethod
    def accept(self) -> None: ...

    def press(self, key: str) -> None:
        char = {"space": " ", "pad-5": "5"}.get(key, key)
        if len(char) == 1 and char != "?":  # No line needs it, and it asks for help.
            self.paste(char)
        elif key in ("backspace", "delete"):
            self.text = self.text[:-1] if key == "backspace" else ""
            self._is_suggested = False
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        """A code may come broken over lines."""
        if typed := "".join(filter(str.isprintable, text.replace("\t", " "))):
            kept = "" if self._is_suggested else self.text
            self.text = (kept + typed)[:_MAX_LENGTH]
            self._is_suggested = False

    def line(self, width: int) -> list[Piece]:
        """As much of its end as fits."""
        return [(self.text[-max(1, width - 1) :], STRONG), ("_", ACCENT)]


class Question(LineScreen):
    """Below a board. The `backdrop` draws that, with the words and the keys that it is given."""

    advice = ""

    def __init__(
        self, host: Host, backdrop: Backdrop, asks: str, take: Callable[[str], None], text: str = ""
    ) -> None:
        super().__init__(host, text, "done")
        self._backdrop, self._asks, self._take = backdrop, asks, take

    def accept(self) -> None:
        self.host.back()
        try:
            self._take(self.text)
        except InputError:
            self.host.push(self)  # It stays, to be put right.
            raise

    def draw(self, frame: Frame) -> None:
        line = [(f"{self._asks} ", PLAIN), *self.line(frame.width - len(self._asks) - 3)]
        keys = self.reminders((Command.DIG, self.verb), (Command.MENU, "cancel"))
        self._backdrop(frame, [line, *(self.host.notices or [(self.advice, DIM)])], keys)

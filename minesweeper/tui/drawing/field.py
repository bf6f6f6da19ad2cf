"""A line of typed text."""

from collections.abc import Callable
from typing import NamedTuple

from minesweeper.tui.drawing.frame import Piece
from minesweeper.tui.drawing.themes import ACCENT, PLAIN, STRONG

TYPING = "What you type goes into the line first, Space included. Del clears the line."
_MAX_LENGTH = 20_000  # The longest board code fits.


class Field:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self._suggested = True  # Typing replaces the text that the field began with.

    def press(self, key: str) -> bool:
        """Whether the key was one that edits."""
        char = {"space": " ", "pad-5": "5"}.get(key, key)
        if len(char) == 1 and char != "?":  # No field needs it, and it asks for help.
            self.paste(char)
        elif key == "backspace":
            self.text = self.text[:-1]
        elif key == "delete":
            self.text = ""
        else:
            return False
        self._suggested = False
        return True

    def paste(self, text: str) -> None:
        """A code may come broken over lines."""
        typed = "".join(filter(str.isprintable, text.strip("\r\n").replace("\t", " ")))
        if not typed:
            return
        if self._suggested:
            self.text = ""
        self.text = (self.text + typed)[:_MAX_LENGTH]
        self._suggested = False

    def pieces(self, width: int) -> list[Piece]:
        """As much of its end as fits."""
        return [(self.text[-max(1, width - 1) :], STRONG), ("_", ACCENT)]


class Prompt(NamedTuple):
    """A question below a board. Enter answers it, and Esc drops it."""

    question: str
    field: Field
    answered: Callable[[str], object]
    at_one_key: bool = False

    def takes(self, key: str) -> bool:
        """Whether the typing goes on."""
        self.field.press(key)
        return key not in ("enter", "esc") and not self.at_one_key

    def end(self, key: str) -> None:
        if key != "esc":
            self.answered(self.field.text)

    def pieces(self, width: int) -> list[Piece]:
        return [(f"{self.question} ", PLAIN), *self.field.pieces(width - len(self.question) - 3)]

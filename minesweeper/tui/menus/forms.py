"""Forms, whose line is checked as it is typed."""

from collections.abc import Callable
from functools import lru_cache, partial

from minesweeper.engine.level import Level, parse_level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.formats.load import for_one_line, is_shared, read_code_or_link
from minesweeper.phrases import counted, sentence
from minesweeper.play.start import given_game
from minesweeper.tui.drawing.frame import Action, Frame, Piece
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, draw_reminders, draw_text
from minesweeper.tui.places import Play
from minesweeper.tui.questions import LineScreen
from minesweeper.tui.screen import BACK, Host
from minesweeper.tui.settings.keymap import Command

# From the text: what it stands for, and what Enter then does. It may raise InputError.
Reader = Callable[[str], tuple[str, Action]]


class Form(LineScreen):
    def __init__(
        self, host: Host, title: str, advice: str, text: str, read: Reader, verb: str = "play"
    ) -> None:
        super().__init__(host, text, verb)
        self._title = title
        self._advice = advice
        self._read = lru_cache(maxsize=1)(read)

    def accept(self) -> None:
        """A pasted code may be broken over lines, so a bad text stays to be finished."""
        try:
            _, action = self._read(self.text)
        except InputError:
            return
        action()

    def _check(self) -> Piece:
        try:
            about, _ = self._read(self.text)
        except InputError as error:
            return sentence(error) if self.text else "", BAD
        return next(iter(self.host.notices), (about, GOOD))

    def draw(self, frame: Frame) -> None:
        line = [("› ", ACCENT), *self.line(min(70, frame.width - 4))]
        title = self._title, ACCENT
        words: list[Paragraph] = [title, line, self._check()]
        if frame.height > 12:
            gap = "", PLAIN
            words = [title, gap, (self._advice, DIM), gap, line, gap, self._check()]
        draw_text(frame, max(0, frame.height // 2 - 6), words)
        play, back = self.reminders((Command.DIG, self.verb), BACK)
        clear = Reminder({"Del": partial(self.press, "delete")}, "clear")
        draw_reminders(frame, [play, clear, back])


def _describe(level: Level) -> str:
    mines = f"{counted(level.mines, 'mine')} ({level.mines / level.cells:.0%})"
    size = f"{level.width} wide, {level.height} high, {mines}"
    return size if level.shape == SQUARE else f"{level.shape.capitalize()}, {size}"


def custom_form(host: Host, last: Level, play: Callable[[Level], object]) -> Form:
    def read(text: str) -> tuple[str, Action]:
        level = parse_level(text, last.shape)
        return _describe(level), partial(play, level)

    advice = "Type width x height / mines, such as 40x20/150, 40x20/18% or just 40x20."
    return Form(host, "Custom board", advice, last.size, read)


class CodeForm(Form):
    def press(self, key: str) -> None:
        if key == "?" and is_shared(self.text):  # A paste may come as single keys.
            self.paste(key)
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        super().paste(for_one_line(text))


def code_form(host: Host) -> Form:
    def read(text: str) -> tuple[str, Action]:
        board = read_code_or_link(text)
        return _describe(board.level), lambda: host.open(Play(given_game(host.store, board)))

    advice = "Paste a code, such as 9x9:4,2,m8f59d6b4bd4d78f428da8, or a board's link."
    return CodeForm(host, "Board code", advice, "", read)

"""Screens that take one typed line, and check it as it is typed."""

from collections.abc import Callable
from typing import Generic, TypeVar

from minesweeper.app.start import given_game
from minesweeper.engine.board import Board
from minesweeper.engine.level import LEVELS, Level, parse_level
from minesweeper.errors import InputError
from minesweeper.notation.board_code import read_code
from minesweeper.phrases import counted, sentence
from minesweeper.tui.application import Application, Screen
from minesweeper.tui.drawing.field import Field
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.styles import ACCENT, BAD, DIM, GOOD, PLAIN
from minesweeper.tui.drawing.widgets import BACK, Paragraph, Reminder, draw_reminders, draw_text
from minesweeper.tui.play.game import play

T = TypeVar("T")


class Form(Screen, Generic[T]):
    title: str
    advice: str

    def __init__(self, app: Application, text: str, accept: Callable[[T], object]) -> None:
        super().__init__(app)
        self._field, self._accept = Field(text), accept
        self._checked: tuple[str, Piece] = ("", ("", PLAIN))

    def read(self, text: str) -> tuple[T, Level]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if key == "enter":
            # A pasted code may be broken over lines, so a bad text stays to be finished.
            if self._check()[1] == GOOD:
                self._accept(self.read(self._field.text)[0])
        elif not self._field.press(key):
            super().press(key)

    def _check(self) -> Piece:
        text = self._field.text
        if text != self._checked[0]:
            try:
                _, level = self.read(text)
                mines = f"{counted(level.mines, 'mine')} ({level.mines / level.cells:.0%})"
                self._checked = text, (f"{level.width} wide, {level.height} high, {mines}", GOOD)
            except InputError as error:
                self._checked = text, (sentence(error) if text else "", BAD)
        return self._checked[1]

    def draw(self, frame: Frame) -> None:
        gap: list[Paragraph] = [("", PLAIN)] * (frame.height > 12)
        line = [("› ", ACCENT), *self._field.pieces(min(70, frame.width - 4))]
        advice: list[Paragraph] = [(self.advice, DIM)] * (frame.height > 12)
        words = [(self.title, ACCENT), *gap, *advice, *gap, line, *gap, self._check()]
        draw_text(frame, max(0, frame.height // 2 - 6), words)
        draw_reminders(
            frame, [Reminder("Enter", "play", "enter"), Reminder("Del", "clear", "delete"), BACK]
        )


class CustomForm(Form[Level]):
    title = "Custom board"
    advice = "Type width x height / mines, such as 40x20/150, 40x20/18% or just 40x20."

    def __init__(self, app: Application, last: Level, accept: Callable[[Level], object]) -> None:
        super().__init__(app, "24x16/70" if last in LEVELS.values() else last.size, accept)

    def read(self, text: str) -> tuple[Level, Level]:
        level = parse_level(text)
        return level, level


class CodeForm(Form[Board]):
    title = "Board code"
    advice = "Paste a code, such as 9x9:4,2,m8f59d6b4bd4d78f428da8."

    def __init__(self, app: Application) -> None:
        super().__init__(app, "", lambda board: play(app, given_game(app.store, board)))

    def read(self, text: str) -> tuple[Board, Level]:
        board = Board(*read_code(text))
        return board, board.level

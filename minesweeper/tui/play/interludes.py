"""Pausing, and going to a typed cell."""

from minesweeper.notation.cell import parse_cell
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.drawing.field import TYPING, Field
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, PLAIN
from minesweeper.tui.play.scene import Interlude, Scene
from minesweeper.tui.screen import MENU_KEYS
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import Button, Mouse, Phase

_BLANK = Overlay(blank=True)


class PauseScreen(Interlude):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.on(Command.PAUSE, self.host.back, "Resume")
        self.on(Command.DIG, self.host.back, "Resume")
        self.on(Command.NEW, scene.start_anew)

    def mouse(self, mouse: Mouse) -> None:
        if (mouse.button, mouse.phase) == (Button.LEFT, Phase.RELEASE):
            self.host.back()

    def draw(self, frame: Frame) -> None:
        keys = self.reminders((Command.PAUSE, "resume"), (Command.QUIT, "quit"))
        self.scene.draw(frame, [("Paused", ACCENT)], keys, _BLANK)


class GoToScreen(Interlude):
    about = TYPING

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.timed, self.fixed_keys, self._field = scene.session, MENU_KEYS, Field()
        self._overlay = scene.overlay._replace(rulers=True)
        self.on(Command.DIG, self._go, "Go to the typed cell")

    def _go(self) -> None:
        if self._field.text:
            cell = parse_cell(self._field.text)
            self.scene.view.grid.index(*cell)
            self.scene.view.cursor = cell
        self.host.back()

    def press(self, key: str) -> None:
        if (key.isalpha() and len(key) == 1) or not self._field.press(key):
            super().press(key)

    def paste(self, text: str) -> None:
        self._field.paste(text)

    def draw(self, frame: Frame) -> None:
        prompt = [("Go to column,row: ", PLAIN), *self._field.pieces(12)]
        keys = self.reminders((Command.DIG, "go"), (Command.MENU, "cancel"))
        self.scene.draw(frame, [prompt, *self.host.notices], keys, self._overlay)

"""Moving the cursor to a typed cell."""

from minesweeper.engine.cell import parse_cell
from minesweeper.tui.drawing.field import TYPING, Field
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import PLAIN
from minesweeper.tui.play.scene import BoardDialog, Scene
from minesweeper.tui.screen import MENU_KEYS
from minesweeper.tui.settings.keymap import Command


class GoToScreen(BoardDialog):
    about = TYPING

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.timed = scene.session
        self.fixed_keys = MENU_KEYS
        self._field = Field()
        self.on(Command.DIG, self._go, "Go to the typed cell")

    def _go(self) -> None:
        if self._field.text:
            cell = parse_cell(self._field.text)
            self.scene.view.grid.index(*cell)  # It refuses a cell that is off the board.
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
        overlay = self.scene.overlay._replace(rulers=True)
        self.scene.draw(frame, [prompt, *self.host.notices], keys, overlay)

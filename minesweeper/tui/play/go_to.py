"""Moving the cursor to a typed cell."""

from functools import partial

from minesweeper.engine.cell import parse_cell
from minesweeper.tui.play.scene import Scene
from minesweeper.tui.questions import Question


class GoToScreen(Question):
    def __init__(self, scene: Scene) -> None:
        backdrop = partial(scene.draw, overlay=scene.overlay._replace(rulers=True))
        super().__init__(scene.host, backdrop, "Go to column,row:", self._go)
        self.scene, self.timed = scene, scene.session
        scene.view.pressed = []

    def press(self, key: str) -> None:
        if key.isalpha() and len(key) == 1:  # No cell has a letter, so it keeps its command.
            self.obey(self.keymap.command(key))
        else:
            super().press(key)

    def _go(self, text: str) -> None:
        if text:
            cell = parse_cell(text)
            self.scene.view.grid.index(*cell)  # It refuses a cell that is off the board.
            self.scene.view.cursor = cell

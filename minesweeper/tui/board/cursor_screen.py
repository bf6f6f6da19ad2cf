"""What the play screen and the lessons share: a cursor, and keys and clicks that make moves."""

from minesweeper.engine.game import Game
from minesweeper.tui.application import Screen
from minesweeper.tui.board.travel import travel
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.terminal.events import Click

_BUTTONS = {"left": "dig", "right": "flag", "middle": "chord"}


class BoardScreen(Screen):
    view: BoardView

    @property
    def game(self) -> Game:
        raise NotImplementedError

    def obey(self, command: str) -> bool:
        """Carry out a command at the cursor, if it is one of this screen's."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        preferences = self.app.preferences
        command = preferences.keymap.command(key) or ""
        if cell := travel(self.game, self.view.cursor, command, preferences.is_on("wrap")):
            self.view.cursor = cell
        elif not self.obey(command):
            super().press(key)

    def click(self, click: Click) -> None:
        if click.button not in _BUTTONS:
            self.view.scroll(click.button)
        elif cell := self.view.box and self.view.box.cell_at(click.x, click.y):
            self.view.point_at(cell)
            self.obey(_BUTTONS[click.button])

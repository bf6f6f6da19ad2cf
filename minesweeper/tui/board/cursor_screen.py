"""What the play screen and the lessons share: a cursor, and clicks that make moves."""

from functools import partial

from minesweeper.engine.game import Game
from minesweeper.engine.show import OPEN
from minesweeper.tui.board.travel import TRAVEL, travel
from minesweeper.tui.board.view import WHEEL, BoardView
from minesweeper.tui.screen import RULES, Host, Screen
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import Button, Click


class CursorScreen(Screen):
    about = RULES

    def __init__(self, host: Host, view: BoardView) -> None:
        super().__init__(host)
        self.view = view
        for command in TRAVEL:
            self.on(command, partial(self._travel, command))

    @property
    def game(self) -> Game:
        raise NotImplementedError

    def _travel(self, command: Command) -> None:
        wrap = self.host.preferences.is_on("wrap")
        self.view.cursor = travel(self.game, self.view.cursor, command, wrap)

    def click(self, click: Click) -> None:
        if click.button in WHEEL:
            self.view.scroll(click.button)
        elif cell := self.view.box and self.view.box.cell_at(click.x, click.y):
            self.view.point_at(cell)
            if click.button != Button.MIDDLE or self.game.at(*cell) in OPEN:  # It only chords.
                self.obey(Command.FLAG if click.button == Button.RIGHT else Command.DIG)

"""The first frame of a new game, which is drawn before the rest of the program is loaded."""

from minesweeper.engine.game import Game, stand_in
from minesweeper.engine.level import Level
from minesweeper.tui.board.page import Page, draw_page
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import DIM
from minesweeper.tui.screen import Host, Screen
from minesweeper.tui.settings.keymap import Command


class ClosedBoard(Screen):
    def __init__(self, host: Host, level: Level) -> None:
        super().__init__(host)
        self._level = level

    def draw(self, frame: Frame) -> None:
        level = self._level
        keys = self.reminders((Command.HELP, "help"), (Command.QUIT, "quit"))
        page = Page([level.title], 0, ("", DIM), (), keys)
        draw_page(frame, BoardView(level.grid), Game(stand_in(level)), Overlay(), page)

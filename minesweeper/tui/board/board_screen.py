"""A screen that shows a board, with the keys that slide one whose edges are joined."""

from functools import partial

from minesweeper.engine.shapes import SQUARE
from minesweeper.play.messages import number_rule
from minesweeper.tui.board.view import BoardView
from minesweeper.tui.drawing.widgets import Reminder
from minesweeper.tui.screen import Help, Screen
from minesweeper.tui.settings.keymap import SLIDES, Command

_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))
_PLACE_IN_KEY_LINE = 3  # A narrow line drops the later keys first.


class BoardScreen(Screen):
    view: BoardView

    def set_view(self, view: BoardView) -> None:
        self.view = view
        for command in (*SLIDES, Command.CENTRE):
            self.actions.pop(command, None)
        if view.grid.shape.wraps:
            for command, step in zip(SLIDES, _STEPS, strict=True):
                self.on(command, partial(view.slide, *step))
            self.on(Command.CENTRE, lambda: view.centre_on(view.cursor))

    def help(self) -> Help:
        shape = self.view.grid.shape_name
        if shape == SQUARE:
            return super().help()
        return Help(self.keymap, self.meanings, f"{self.about} {number_rule(shape)}".lstrip())

    def reminders(self, *pairs: tuple[Command, str]) -> list[Reminder]:
        shown = super().reminders(*pairs)
        if self.view.grid.shape.wraps:
            keymap = self.keymap
            keys = " ".join(keymap.label(command) for command in SLIDES if keymap.keys[command])
            slide = Reminder({keys: self.actions[Command.CENTRE]}, "slide")
            shown.insert(min(_PLACE_IN_KEY_LINE, len(shown) - 1), slide)
        return shown

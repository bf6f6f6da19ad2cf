"""The seconds before a race, with the board hidden and the clock not yet running."""

from minesweeper.clock import Stopwatch
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, SELECTED
from minesweeper.tui.play.scene import BoardDialog, Scene
from minesweeper.tui.screen import IDLE_WAIT, MenuItem
from minesweeper.tui.settings.keymap import Command

_SECONDS = 3


class CountdownScreen(BoardDialog):
    """It binds no move, so one that is made too early is dropped."""

    def __init__(self, scene: Scene, shared: Stopwatch | None = None) -> None:
        """A clock that is `shared` with friends stands below 0, and nothing holds it up."""
        super().__init__(scene)
        self._shared = shared
        self._left = _SECONDS
        self.on(Command.MENU, self._leave, "Back to the menu")
        if shared:
            del self.actions[Command.MENU]

    def _leave(self) -> None:
        """Going back would pass through the game, and start its clock."""
        self.host.quit()
        self.host.open(MenuItem.START)

    def refresh(self) -> None:
        self._clock = self._shared or Stopwatch(-1000 * _SECONDS)

    def tick(self) -> float:
        seconds, ms = divmod(self._clock.ms, 1000)
        self._left = -seconds
        if self._left <= 0:
            self.host.back()
        return min(IDLE_WAIT, (1000 - ms) / 1000)

    def draw(self, frame: Frame) -> None:
        menu = [] if self._shared else [(Command.MENU, "menu")]
        keys = self.reminders(*menu, (Command.QUIT, "quit"))
        what = "game" if self._shared else "race"
        words = [(f"The {what} starts in {self._left}", ACCENT), *self.scene.news]
        self.scene.draw(frame, words, keys, Overlay(blank=True))
        if box := self.scene.view.box:
            figure = f"  {self._left}  "
            left = box.left + (box.width - len(figure)) // 2
            frame.put(left, box.top + box.height // 2, figure, SELECTED)

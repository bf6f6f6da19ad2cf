"""The wait for a board, and the offer of another kind where none is found."""

from minesweeper.clock import Stopwatch
from minesweeper.engine.level import Kind
from minesweeper.errors import NoBoardError
from minesweeper.phrases import sentence
from minesweeper.play.dealing import Dealer
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import BAD, DIM, PLAIN
from minesweeper.tui.drawing.widgets import bar
from minesweeper.tui.play.scene import BoardDialog, Scene
from minesweeper.tui.screen import BACK
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import Event, Key, Mouse

_SLICE = 6  # Milliseconds of dealing between looks at the keys.
QUIET_MS = 120  # A deal that is quicker than this is not worth a word.


class Waiting(BoardDialog):
    """Keys that are typed meanwhile are played once the wait is over."""

    def begin(self) -> None:
        self._waiting: list[Event] = []
        self._begun = Stopwatch()
        self.host.push(self)
        self.tick()

    def go_on(self) -> None:
        for event in self._waiting:
            self.host.handle(event)

    def press(self, key: str) -> None:
        command = self.keymap.command(key)
        if command == Command.MENU or (command == Command.QUIT and not self._waiting):
            self.obey(command)
        else:
            self._waiting.append(Key(key))

    def mouse(self, mouse: Mouse) -> None:
        self._waiting.append(mouse)


class DealingScreen(Waiting):
    """Deals in slices."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.dealer = Dealer(scene.session, scene.view.cursor)

    def tick(self) -> float:
        try:
            if self.dealer.work(_SLICE):
                self.host.back()
                self.scene.changed(self.scene.session.need_news)
                self.go_on()
        except NoBoardError as error:
            self.host.back()
            self.host.push(RandomOffer(self, sentence(error)))
        return 0

    def draw(self, frame: Frame) -> None:
        words = ("Dealing a board that needs no guess...", DIM), bar(self.dealer.progress, 30)
        keys = self.reminders((Command.MENU, "cancel"))
        self.scene.draw(frame, words if self._begun.ms > QUIET_MS else (), keys)


class RandomOffer(BoardDialog):
    def __init__(self, dealing: DealingScreen, reason: str) -> None:
        super().__init__(dealing.scene)
        self._dealing, self._reason = dealing, reason
        self.on(Command.ACCEPT, self._accept)

    def _accept(self) -> None:
        self.host.back()
        self._dealing.dealer.fall_back()
        self._dealing.begin()

    def draw(self, frame: Frame) -> None:
        dealer = self._dealing.dealer
        offer = dealer.offer
        if dealer.next_best == Kind.RANDOM:
            offer += " It may need a guess."
        keys = self.reminders((Command.ACCEPT, f"{dealer.next_best} board"), BACK)
        self.scene.draw(frame, [(self._reason, BAD), (offer, PLAIN)], keys)

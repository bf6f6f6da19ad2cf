"""The wait for a board, and the offer of a random one where no fair one is found."""

from minesweeper.app.dealing import RANDOM_OFFER, Dealer
from minesweeper.errors import NoBoardError
from minesweeper.phrases import sentence
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import BAD, DIM, PLAIN
from minesweeper.tui.drawing.widgets import bar
from minesweeper.tui.play.scene import Interlude, Scene
from minesweeper.tui.screen import BACK
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import Click, Event, Key

_FIRST_SLICE, _SLICE = 100, 20  # Milliseconds of dealing between looks at the keys.


class DealingScreen(Interlude):
    """Deals in slices. Keys typed meanwhile wait for the board."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.dealer = Dealer(scene.session, scene.view.cursor)
        self._waiting: list[Event] = []

    def begin(self) -> None:
        self._waiting = []
        self.host.push(self)
        self._deal_for(_FIRST_SLICE)

    def tick(self) -> float:
        self._deal_for(_SLICE)
        return 0

    def _deal_for(self, ms: int) -> None:
        try:
            if self.dealer.work(ms):
                self.host.back()
                self.scene.changed()
                for event in self._waiting:
                    self.host.handle(event)
        except NoBoardError as error:
            self.host.back()
            self.host.push(RandomOffer(self, sentence(error)))

    def press(self, key: str) -> None:
        command = self.keymap.command(key)
        if command == Command.MENU or (command == Command.QUIT and not self._waiting):
            self.obey(command)
        else:
            self._waiting.append(Key(key))

    def click(self, click: Click) -> None:
        self._waiting.append(click)

    def draw(self, frame: Frame) -> None:
        words = ("Dealing a board that needs no guess...", DIM), bar(self.dealer.progress, 30)
        self.scene.draw(frame, words, self.reminders((Command.MENU, "cancel")))


class RandomOffer(Interlude):
    def __init__(self, dealing: DealingScreen, reason: str) -> None:
        super().__init__(dealing.scene)
        self._dealing, self._reason = dealing, reason
        self.on(Command.ACCEPT, self._accept)

    def _accept(self) -> None:
        self.host.back()
        self._dealing.dealer.fall_back()
        self._dealing.begin()

    def draw(self, frame: Frame) -> None:
        words = [(self._reason, BAD), (f"{RANDOM_OFFER} It may need a guess.", PLAIN)]
        self.scene.draw(frame, words, self.reminders((Command.ACCEPT, "random board"), BACK))

"""Short screens that keep the play screen's board in place and take over its keys."""

from typing import TYPE_CHECKING

from minesweeper.app.dealing import RANDOM_OFFER, Dealer
from minesweeper.errors import NoBoardError
from minesweeper.notation.cell import parse_cell
from minesweeper.phrases import sentence
from minesweeper.tui.application import IDLE_WAIT, Screen
from minesweeper.tui.board.page import RULERS
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.drawing.field import Field
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, BAD, DIM, PLAIN
from minesweeper.tui.drawing.widgets import BACK, Paragraph, Reminder, bar
from minesweeper.tui.terminal.events import Click, Event

if TYPE_CHECKING:
    from minesweeper.tui.play.game import PlayScreen

_BLANK = Overlay(blank=True)
_FIRST_SLICE, _SLICE = 100, 20  # Milliseconds of dealing between looks at the keys.
_CANCEL = Reminder("Esc", "cancel", "esc")


class Interlude(Screen):
    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play.app)
        self.play = play


class Pause(Interlude):
    def press(self, key: str) -> None:
        command = self.app.preferences.keymap.command(key)
        if command in ("pause", "dig", "new"):
            self.app.back()
            if command == "new":
                self.play.obey(command)
        else:
            super().press(key)

    def click(self, click: Click) -> None:
        if click.button == "left":
            self.app.back()

    def draw(self, frame: Frame) -> None:
        reminders = [self.reminder("pause", "resume"), self.reminder("quit", "quit")]
        self.play.draw_with(frame, [("Paused", ACCENT)], reminders, _BLANK)


class GoTo(Interlude):
    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play)
        self.timed = play.session
        self._field = Field()

    def press(self, key: str) -> None:
        if key == "enter":
            if self._field.text:
                cell = parse_cell(self._field.text)
                self.play.game.grid.index(*cell)
                self.play.view.cursor = cell
            self.app.back()
        elif (key.isalpha() and len(key) == 1) or not self._field.press(key):
            super().press(key)

    def draw(self, frame: Frame) -> None:
        prompt = [("Go to column,row: ", PLAIN), *self._field.pieces(12)]
        reminders = [Reminder("Enter", "go", "enter"), _CANCEL]
        self.play.draw_with(frame, [prompt, *self.app.notices], reminders, RULERS)


class Dealing(Interlude):
    """Deals in slices. Keys typed meanwhile wait for the board."""

    def __init__(self, play: "PlayScreen", dealer: Dealer) -> None:
        super().__init__(play)
        self._dealer = dealer
        self._waiting: list[Event] = []

    def begin(self) -> None:
        self.app.push(self)
        self._deal_for(_FIRST_SLICE)

    def tick(self) -> float:
        self._deal_for(_SLICE)
        return 0 if self in self.app.screens else IDLE_WAIT

    def _deal_for(self, ms: int) -> None:
        try:
            dug = self._dealer.work(ms)
        except NoBoardError as error:
            self.app.back()
            self.app.push(RandomOffer(self.play, self._dealer, sentence(error)))
            return
        if dug:
            self.app.back()
            self.play.changed()
            for event in self._waiting:
                self.app.handle(event)

    def press(self, key: str) -> None:
        command = self.app.preferences.keymap.command(key)
        if key == "esc" or (command == "quit" and not self._waiting):
            super().press(key)
        else:
            self._waiting.append(key)

    def click(self, click: Click) -> None:
        self._waiting.append(click)

    def draw(self, frame: Frame) -> None:
        words: list[Paragraph] = [("Dealing a board that needs no guess...", DIM)]
        self.play.draw_with(frame, [*words, bar(self._dealer.progress, 30)], [_CANCEL])


class RandomOffer(Interlude):
    def __init__(self, play: "PlayScreen", dealer: Dealer, reason: str) -> None:
        super().__init__(play)
        self._dealer, self._reason = dealer, reason

    def press(self, key: str) -> None:
        if key in ("enter", "y", "Y", "r", "R"):
            self.app.back()
            self._dealer.fall_back()
            Dealing(self.play, self._dealer).begin()
        else:
            super().press(key)

    def draw(self, frame: Frame) -> None:
        words = [(self._reason, BAD), (f"{RANDOM_OFFER} It may need a guess.", PLAIN)]
        self.play.draw_with(frame, words, [Reminder("Enter", "random board", "enter"), BACK])

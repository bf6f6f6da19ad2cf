"""The start menu, and the list of what else there is."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from minesweeper.engine.level import Level, levels_of
from minesweeper.engine.shapes import SQUARE
from minesweeper.play import start
from minesweeper.play.background import StoreJob
from minesweeper.play.choices import Choices
from minesweeper.play.messages import goal, rules
from minesweeper.records.scoring import GameRow, boards_name
from minesweeper.storage.faults import StorageError
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.panels import Panel, Picture
from minesweeper.tui.drawing.rank_bar import rank_bar
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, lay_out
from minesweeper.tui.menus.first_menu import NOTES, FirstMenu
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.menus.small_boards import game_picture, level_picture, rules_picture
from minesweeper.tui.places import Play
from minesweeper.tui.screen import Help, Host, MenuItem
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.terminal.events import Key

if TYPE_CHECKING:
    from minesweeper.school.outlook import Outlook
    from minesweeper.school.today import Pick

_FEWEST_FOR_ADVICE = 3  # Games.
_MORE_NOTES = {
    MenuItem.BOARD_CODE: "Play a board that someone shared.",
    MenuItem.EDIT: "Odds and proofs for any position. Paste one in, or drag in a screenshot.",
    MenuItem.RULES: "The rules and the keys.",
}
_WELCOME = (
    "No board here needs a guess, and a hint always shows you why.",
    "Press Enter to play. New to the game? Learn has a short course.",
)


class MenuScreen(ListScreen):
    """It opens what is pasted or dragged onto it."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.on(Command.CLIPBOARD, partial(self.paste, ""))
        self._choices = Choices.of(host.store)

    def panels(self) -> list[Panel]:
        item, shape = self.items[self.selected], self._choices.level.shape
        picture = rules_picture() if shape == SQUARE else None  # Its numbers are the square's.
        how_to_play = Panel("How to play", [(rules(shape), DIM)], picture)
        return [Panel(item.label, [(item.note, PLAIN)]), how_to_play]

    def paste(self, text: str) -> None:
        from minesweeper.tui.menus.pasting import open_paste

        open_paste(self.host, text, self.host.open)


class StartMenu(MenuScreen, FirstMenu):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        del self.actions[Command.MENU]  # There is nowhere to go back to.
        self._xp = 0
        self._newcomer = False
        self._left_game: GameRow | None = None
        self._left_picture: Picture | None = None
        self._advice: Pick | None = None
        self._wants_advice = False  # Its key came before the advice did.
        self.on(Command.DRILL, self._follow_advice, "Do what the coach suggests")

    def refresh(self) -> None:
        self.cancel_jobs()
        self._advice, self._wants_advice = None, False
        was_on = self.items[self.selected].label if self.places else ""
        self._choices = choices = Choices.of(self.host.store)
        named = levels_of(choices.level.shape)
        self.levels = {name.capitalize(): level for name, level in named.items()}
        if not choices.level.is_named:
            self.levels["Custom"] = choices.level
        boards = boards_name(choices.boards, choices.guesses)
        self.list_items(self._continuation(), boards, " · ".join(choices.differences))
        with suppress(StorageError):  # The line above has told of it.
            self._look_ahead()
        labels = [item.label for item in self.items]
        last = next(label for label, level in self.levels.items() if level == choices.level)
        self.selected = next(
            labels.index(one) for one in (was_on, "Continue", last) if one in labels
        )

    def help(self) -> Help:
        about = f"{rules(self._choices.level.shape)} Help, under More, has the keys of the game."
        return Help(self.keymap, self.meanings, about)

    def _continuation(self) -> list[Item]:
        store = self.host.store
        self._left_game = self._left_picture = None
        try:
            self._xp = store.xp()
            self._left_game = next(iter(store.resumable(1)), None)
            self._newcomer = not (self._xp or store.recent(1))
        except StorageError as error:
            self.host.warn(f"Your games can't be read: {error}.")
        if unsaved := store.unsaved_games():
            self._left_game = None
            detail = f"{unsaved[0].timeline.record.level.title}, in the log"
        elif self._left_game:
            detail = _describe_game(self._left_game)
        else:
            return []
        return [Item("Continue", self._resume, detail, "Go on with the game that you left.")]

    def _look_ahead(self) -> None:
        if self.host.store.recall("plan"):
            from minesweeper.school.today import status_of

            place = [item.label for item in self.items].index(MenuItem.TODAY.value)
            self.items[place] = self.items[place]._replace(detail=status_of(self.host.store))
        if self.host.store.recent(1, _FEWEST_FOR_ADVICE - 1):
            from minesweeper.school.outlook import outlook_of

            self.when_done(StoreJob(outlook_of, self.host.store), self._take_advice)

    def _take_advice(self, outlook: "Outlook | None") -> None:
        """News that no win has brought yet is told here."""
        from minesweeper.school.outlook import note_told

        if not outlook:
            return
        self._advice = outlook.focus
        if outlook.news:
            self.host.notices.append((outlook.news.words, GOOD))
            note_told(self.host.store, outlook.news)
        if self._wants_advice:
            self.host.handle(Key(self.keymap.keys[Command.DRILL][0]))

    def _follow_advice(self) -> None:
        self._wants_advice = not self._advice
        if self._advice:
            self.host.follow(self._advice)

    def obey(self, command: Command | None) -> None:
        self._wants_advice = False
        super().obey(command)

    def _advice_line(self) -> list[Piece]:
        if not (focus := self._advice):
            return []
        key = self.keymap.label(Command.DRILL)
        return [(f"{key} ", STRONG), (f"{focus.title}. ", ACCENT), (focus.reason, PLAIN)]

    def start(self, level: Level) -> None:
        self.host.open(Play(self._choices.new_game(self.host.store, level)))

    def _resume(self) -> None:
        try:
            session = start.resumed_game(self.host.store)
        finally:
            self.refresh()
        self.host.open(Play(session))

    def panels(self) -> list[Panel]:
        item = self.items[self.selected]
        words: list[Paragraph] = [(item.note, PLAIN)]
        if item.label == "Continue":
            if self._left_game:
                self._left_picture = game_picture(self.host.store, self._left_game)
                self._left_game = None
            return [Panel(item.label, words, self._left_picture)]
        if level := self.levels.get(item.label):
            return [Panel(level.title, words, level_picture(level))]
        return super().panels()

    def intro(self, frame: Frame) -> list[Paragraph]:
        if not self._welcomes(frame):
            return [rank_bar(self._xp), self._advice_line()]
        lines = goal(self._choices.level.shape), *_WELCOME
        return [*lay_out([(line, PLAIN) for line in lines], frame)]

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        if self._welcomes(frame):  # Its last line offers the lessons.
            learn = partial(self.host.open, MenuItem.LEARN)
            frame.region(0, self.heading_end - 2, frame.width, learn)
        elif self._advice_line():
            frame.region(0, self.heading_end - 2, frame.width, self._follow_advice)

    def _welcomes(self, frame: Frame) -> bool:
        return self._newcomer and frame.height > 20


class MoreScreen(MenuScreen):
    title = "More"

    def refresh(self) -> None:
        learn = {} if self._choices.level.is_named else {MenuItem.LEARN: NOTES[MenuItem.LEARN]}
        self.items = [
            Item(route.value, partial(self.host.open, route), note=note)
            for route, note in (_MORE_NOTES | learn).items()
        ]
        for row in self.host.store.resumable(2)[1:]:
            note = "The game that you left before the last. History, in Progress, has them all."
            resume = partial(self._resume, row)
            self.items.append(Item("Earlier game", resume, _describe_game(row), note))

    def _resume(self, row: GameRow) -> None:
        self.host.open(Play(start.resumed_game(self.host.store, row.id)))


def _describe_game(row: GameRow) -> str:
    return f"{row.level.title}, {row.ms // 1000} s"

"""The start menu."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from minesweeper.app import start
from minesweeper.app.messages import GUESS_NOTES, KIND_NAMES
from minesweeper.engine.board import Board
from minesweeper.engine.level import First, Kind, Level, levels_of
from minesweeper.notation.shapes import SHAPES
from minesweeper.phrases import counted
from minesweeper.records.record import Guesses
from minesweeper.storage.faults import StorageError
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, is_roomy, rank_bar
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.screen import RULES, UP_OR, Edit, Host, MenuItem, Play
from minesweeper.tui.settings.keymap import Command

if TYPE_CHECKING:
    from minesweeper.files.pictures import Loaded

_LOGO = (
    "█▄ ▄█ █ █▄ █ █▀▀ █▀▀ █   █ █▀▀ █▀▀ █▀█ █▀▀ █▀█",
    "█ ▀ █ █ █ ▀█ █▀  ▀▀█ █ █ █ █▀  █▀  █▀▀ █▀  █▀▄",
    "▀   ▀ ▀ ▀  ▀ ▀▀▀ ▀▀▀ ▀▀ ▀▀ ▀▀▀ ▀▀▀ ▀   ▀▀▀ ▀ ▀",
)
_KIND_NOTES = {
    Kind.EASY: "Never a guess: one number at a time clears the board.",
    Kind.NORMAL: "Never a guess: two numbers at a time clear the board.",
    Kind.HARD: "Never a guess, but somewhere two numbers are not enough.",
    Kind.EVIL: "Never a guess, but deep logic in mid-game, time after time.",
    Kind.RANDOM: "As in the classic game: you may have to guess.",
}
_FIRST_NOTES = {
    First.OPENING: "The first dig makes an opening.",
    First.SAFE: "Only the first cell is kept clear, as in Arbiter. Boards are then random.",
}
_ITEM_NOTES = {
    MenuItem.DAILY: "One board a day, the same for everyone.",
    MenuItem.BOARD_CODE: "Play a board that someone shared.",
    MenuItem.EDIT: "Odds and proofs for any position. Paste one here, or drag in a screenshot.",
    MenuItem.LEARN: "A course of short lessons, from numbers to guessing well.",
    MenuItem.TRAIN: "Ten drills: your own mistakes first, then your weakest techniques.",
    MenuItem.SKILLS: "Where you lose time, drills for one technique, and Rush.",
    MenuItem.STATISTICS: "Win rates, streaks and best times.",
    MenuItem.HISTORY: "Replay a game, or continue any that you left.",
    MenuItem.SETTINGS: "Theme, keys, motion, competition and more.",
    MenuItem.RULES: "The rules and the keys.",
}
_GROUPS = {MenuItem.LEARN: "Improve", MenuItem.STATISTICS: "Look back", MenuItem.SETTINGS: ""}
_TWO_COLUMNS = 76  # The width that they need.
_WELCOME = (
    "Dig every cell that is not a mine. A number counts the mines around it.",
    "No board here needs a guess, and a hint always shows you why.",
    "Press Enter to play. New to the game? Learn has a short course.",
)


class StartMenu(ListScreen):
    about = f"{RULES} Help, in this menu, has the keys of the game."
    adjusts = "the boards, the guesses, the first dig or the shape"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        del self.actions[Command.MENU]  # There is nowhere to go back to.
        self.on(Command.CLIPBOARD, partial(self.paste, ""))
        self._level, _ = start.last_choice(host.store)
        self._kind = start.last_boards(host.store)
        self._first_dig = start.last_first(host.store)
        self._guesses = start.last_guesses(host.store)
        self._xp = 0
        self._newcomer = False
        self._continuations: list[Item] = []
        self.refresh()
        levels = list(levels_of(self._level.shape).values())
        if not self._continuations:
            self.selected = levels.index(self._level) if self._level in levels else len(levels)

    def refresh(self) -> None:
        try:
            self._xp = self.host.store.xp()
            self._continuations = self._find_continuations()
            self._newcomer = not (self._xp or self.host.store.recent(1))
        except StorageError as error:
            self._continuations = []
            self.host.warn(f"Your games can't be read: {error}.")
        for saver in start.unsaved_games(self.host.store)[:1]:
            detail = f"{saver.timeline.record.level.title}, in the log"
            self._continuations = [Item("Continue", partial(self._resume, None), detail)]
        self._list_items()

    def _find_continuations(self) -> list[Item]:
        store = self.host.store
        items: list[Item] = []
        for label, row in zip(("Continue", "Earlier game"), store.resumable(2), strict=False):
            resume = partial(self._resume, row.id if items else None)
            detail = f"{row.level.title}, {row.ms // 1000} s"
            items.append(Item(label, resume, detail, "History has every game that you left."))
        return items

    def _list_items(self) -> None:
        note, cycle = _KIND_NOTES[self._boards], self._cycle_kind
        shape = self._level.shape
        custom = "" if self._level.is_named else _describe(self._level)
        items = list(self._continuations)
        for name, level in levels_of(shape).items():
            detail = _describe(level)
            items.append(Item(name.capitalize(), partial(self._start, level), detail, note, cycle))
        items.append(Item("Custom", self._custom, custom, "Any size up to 255x255.", cycle))
        kind = f"‹ {KIND_NAMES[self._boards]} ›"
        items.append(Item("Boards", partial(cycle, 1), kind, note, cycle))
        note, cycle = GUESS_NOTES[self._guesses], self._cycle_guesses
        if self._has_usual_choices:
            note += " Another rule also picks random boards."
        items.append(Item("Guesses", partial(cycle, 1), f"‹ {self._guesses} ›", note, cycle))
        note, cycle = _FIRST_NOTES[self._first_dig], self._cycle_first_dig
        items.append(Item("First dig", partial(cycle, 1), f"‹ {self._first_dig} ›", note, cycle))
        note, cycle = SHAPES[shape].about, self._cycle_shape
        items.append(Item("Shape", partial(cycle, 1), f"‹ {shape} ›", note, cycle))
        for route, note in _ITEM_NOTES.items():
            choose = partial(self.host.open, route)
            items.append(Item(route.value, choose, note=note, group=_GROUPS.get(route)))
        self.items = [items[0]._replace(group="Play"), *items[1:], Item("Quit", self.host.quit)]

    @property
    def _boards(self) -> Kind:
        """The kind that was picked comes back with the opening."""
        return Kind.RANDOM if self._first_dig == First.SAFE else self._kind

    def _cycle_kind(self, step: int) -> None:
        self._kind = after(list(_KIND_NOTES), self._boards, step)
        self._first_dig = First.OPENING  # Each kind but random needs one.
        self.host.store.remember(kind=self._kind, first=self._first_dig)
        self._list_items()

    def _cycle_shape(self, step: int) -> None:
        """A named level takes the new shape's mine count."""
        shape = after(list(SHAPES), self._level.shape, step)
        name = self._level.name
        self._level = levels_of(shape).get(name) or self._level._replace(shape=shape)
        self.host.store.remember(level=name, shape=shape)
        self._list_items()

    def _cycle_first_dig(self, step: int) -> None:
        self._first_dig = after(list(First), self._first_dig, step)
        self.host.store.remember(first=self._first_dig)
        self._list_items()

    @property
    def _has_usual_choices(self) -> bool:
        return (self._guesses, self._boards) == (Guesses.LUCK, Kind.NORMAL)

    def _cycle_guesses(self, step: int) -> None:
        """The rules are made for random boards, so taking one up picks those."""
        if self._has_usual_choices:
            self._kind = Kind.RANDOM
        self._guesses = after(list(Guesses), self._guesses, step)
        self.host.store.remember(kind=self._kind, guesses=self._guesses)
        self._list_items()

    def _start(self, level: Level) -> None:
        self.host.store.remember(level=level.name, shape=level.shape, kind=self._kind)
        kind = start.kind_to_deal(self._kind, self._first_dig)
        session = start.new_game(self.host.store, level, kind, guesses=self._guesses)
        self.host.open(Play(session))

    def _resume(self, game: int | None) -> None:
        try:
            session = start.resumed_game(self.host.store, game)
        finally:
            self.refresh()
        self.host.open(Play(session))

    def paste(self, text: str) -> None:
        from minesweeper.tui.menus.pasting import open_paste

        open_paste(self.host, text, self._edit, self._play)

    def _edit(self, loaded: "Loaded", path: str) -> None:
        self.host.open(Edit(loaded.position, path, loaded.doubts, loaded.is_from_picture))

    def _play(self, board: Board) -> None:
        self.host.open(Play(start.given_game(self.host.store, board, guesses=self._guesses)))

    def _custom(self) -> None:
        from minesweeper.tui.menus.forms import custom_form  # It loads the reader of board codes.

        self.host.push(custom_form(self.host, self._level, self._start))

    def columns(self, frame: Frame) -> list[range]:
        if frame.width < _TWO_COLUMNS or frame.height < 18:
            return super().columns(frame)
        second = [item.group for item in self.items].index("Improve")
        return [range(second), range(second, len(self.items))]

    def heading(self, frame: Frame) -> list[Paragraph]:
        intro: list[Paragraph] = [rank_bar(self._xp)]
        if self._welcomes(frame):
            intro = [(line, PLAIN) for line in _WELCOME]
        spare = frame.height - max(map(len, self.columns(frame))) - len(intro) - 5
        logo = _doubled(_LOGO) if is_roomy(frame) and spare > 14 else _LOGO
        if spare < len(logo) or frame.width <= len(logo[0]) or not frame.look.unicode:
            logo = ("MINESWEEPER",)
        gap = [] if logo == _LOGO else [("", PLAIN)]
        return [*([(line, ACCENT)] for line in logo), *gap, *intro, ("", PLAIN)]

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        if self._welcomes(frame):  # Its last line offers the lessons.
            learn = partial(self.host.open, MenuItem.LEARN)
            frame.region(0, self.heading_end - 2, frame.width, learn)

    def _welcomes(self, frame: Frame) -> bool:
        return self._newcomer and frame.height > 20

    def keys(self) -> list[Reminder]:
        moves = UP_OR, (Command.DOWN, "move"), (Command.DIG, "choose")
        return self.reminders(*moves, (Command.HELP, "help"), (Command.QUIT, "quit"))


def _doubled(logo: Sequence[str]) -> tuple[str, ...]:
    """Each half block becomes two whole ones."""
    halves = ((line, lit) for line in logo for lit in ("█▀", "█▄"))
    return tuple("".join("██" if c in lit else "  " for c in line) for line, lit in halves)[:-1]


def _describe(level: Level) -> str:
    return f"{level.width}x{level.height}, {counted(level.mines, 'mine')}".ljust(19)

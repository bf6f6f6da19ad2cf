"""The start menu."""

from functools import partial
from importlib import import_module

from minesweeper.app import start
from minesweeper.app.messages import KIND_NAMES
from minesweeper.app.session import Session
from minesweeper.engine.level import LEVELS, Kind, Level
from minesweeper.phrases import counted
from minesweeper.storage.database import StorageError
from minesweeper.tui.application import Application
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, rank_bar
from minesweeper.tui.menus.listing import Item, ListScreen, after

_LOGO = (
    "█▄ ▄█ █ █▄ █ █▀▀ █▀▀ █   █ █▀▀ █▀▀ █▀█ █▀▀ █▀█",
    "█ ▀ █ █ █ ▀█ █▀  ▀▀█ █ █ █ █▀  █▀  █▀▀ █▀  █▀▄",
    "▀   ▀ ▀ ▀  ▀ ▀▀▀ ▀▀▀ ▀▀ ▀▀ ▀▀▀ ▀▀▀ ▀   ▀▀▀ ▀ ▀",
)
_KIND_NOTES = {
    Kind.EASY: "Never a guess: one number at a time clears the board.",
    Kind.NORMAL: "Never a guess: two numbers at a time clear the board.",
    Kind.HARD: "Never a guess, but somewhere two numbers are not enough.",
    Kind.RANDOM: "As in the classic game: you may have to guess.",
}
# Each screen loads when it is chosen, so that the menu opens at once.
_DOORS = (
    ("Daily", "daily.DailyScreen", "One board a day, the same for everyone."),
    ("Board code", "forms.CodeForm", "Play a board that someone shared."),
    ("Learn", "lessons.LessonList", "Eight short lessons, from numbers to counting mines."),
    ("Statistics", "statistics.StatisticsScreen", "Win rates, streaks and best times."),
    ("History", "history.HistoryScreen", "Replay a game, or continue any that you left."),
    ("Settings", "settings.SettingsScreen", "Theme, keys, wrapping, question marks, bell."),
    ("Help", "help.HelpScreen", "The rules and the keys."),
)


class StartMenu(ListScreen):
    group_starts = ("Daily", "Statistics")

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._level, self._kind = start.last_choice(app.store)
        self._xp = 0
        self._continuations: list[Item] = []
        self.refresh()
        levels = list(LEVELS.values())
        if not self._continuations:
            self.selected = levels.index(self._level) if self._level in levels else len(levels)

    def refresh(self) -> None:
        try:
            self._xp = self.app.store.xp()
            self._continuations = self._find_continuations()
        except StorageError as error:
            self._continuations = []
            self.app.warn(f"Games are not being saved: {error}.")
        if session := self.app.unsaved:
            detail = f"{session.record.level.title}, not saved"
            self._continuations = [Item("Continue", partial(self._play, session), detail)]
        self._list_items()

    def _find_continuations(self) -> list[Item]:
        store = self.app.store
        items: list[Item] = []
        for label, row in zip(("Continue", "Earlier game"), store.resumable(2), strict=False):
            resume = partial(self._resume, row.id if items else None)
            detail = f"{row.level.title}, {row.ms // 1000} s"
            items.append(Item(label, resume, detail, "History has every game that you left."))
        return items

    def _list_items(self) -> None:
        note, cycle = _KIND_NOTES[self._kind], self._cycle_kind
        custom = "" if self._level in LEVELS.values() else _describe(self._level)
        self.items = [
            *self._continuations,
            *(
                Item(level.title, partial(self._start, level), _describe(level), note, cycle)
                for level in LEVELS.values()
            ),
            Item("Custom", self._custom, custom, "Any size up to 255x255.", cycle),
            Item("Boards", partial(cycle, 1), f"‹ {KIND_NAMES[self._kind]} ›", note, cycle),
            *(Item(label, partial(self._open, door), "", note) for label, door, note in _DOORS),
            Item("Quit", self.app.quit),
        ]

    def _cycle_kind(self, step: int) -> None:
        self._kind = after(list(Kind), self._kind, step)
        self.app.store.remember(kind=self._kind)
        self._list_items()

    def _play(self, session: Session) -> None:
        from minesweeper.tui.play.game import play

        if session is self.app.unsaved:
            self.app.unsaved = None
        play(self.app, session)

    def _start(self, level: Level) -> None:
        self.app.store.remember(level=level.size, kind=self._kind)
        self._play(start.new_game(self.app.store, level, self._kind))

    def _resume(self, game: int | None) -> None:
        try:
            session = start.resumed_game(self.app.store, game)
        finally:
            self.refresh()
        self._play(session)

    def _custom(self) -> None:
        from minesweeper.tui.menus.forms import CustomForm

        self.app.push(CustomForm(self.app, self._level, self._start))

    def _open(self, door: str) -> None:
        module, name = door.split(".")
        self.app.push(getattr(import_module(f"{__package__}.{module}"), name)(self.app))

    def press(self, key: str) -> None:
        if key != "esc":  # There is nowhere to go back to.
            super().press(key)

    def heading(self, frame: Frame) -> list[Paragraph]:
        logo: list[Paragraph] = [[(line, ACCENT)] for line in _LOGO]
        roomy = frame.width > len(_LOGO[0]) and frame.height >= len(self.items) + 9
        if not (roomy and frame.look.unicode):
            logo = [("MINESWEEPER", ACCENT), ("", PLAIN)]
        return [*logo, rank_bar(self._xp), ("", PLAIN)]

    def reminders(self) -> list[Reminder]:
        return [
            *super().reminders()[:2],
            self.reminder("help", "help"),
            self.reminder("quit", "quit"),
        ]


def _describe(level: Level) -> str:
    return f"{level.width}x{level.height}, {counted(level.mines, 'mine')}".ljust(19)

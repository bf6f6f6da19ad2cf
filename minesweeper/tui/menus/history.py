"""Every stored game, sorted and filtered: to replay, race, continue or remove."""

from functools import lru_cache, partial

from minesweeper.errors import UnavailableError
from minesweeper.phrases import counted
from minesweeper.play.start import race, resumed_game, stored_record
from minesweeper.records.record import Origin, Result
from minesweeper.records.scoring import GameRow, boards_name, boards_of
from minesweeper.records.tables import game_table
from minesweeper.storage.browsing import (
    FILTERS,
    ORDER,
    Choice,
    Selection,
    chosen,
    count_folded,
    page,
)
from minesweeper.storage.importing import remove_import
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, lay_out
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.menus.small_boards import game_picture
from minesweeper.tui.places import Play, Replay
from minesweeper.tui.screen import BACK, Host
from minesweeper.tui.settings.keymap import Command

_BATCH = 200
_LEAST_FOR_HEADING = 14  # Rows. A lower window may keep only the title.
_MARGINS = 4  # Columns beside the table, for the cursor and the arrows.


def _step(field: Choice, selection: Selection, step: int) -> None:
    selection[field.title] = after(list(field.choices), chosen(field, selection), step)


class FilterScreen(ListScreen):
    title = "Sort and filter"
    adjusts = "the choice"
    last_keys = ()

    def __init__(self, host: Host, selection: Selection) -> None:
        super().__init__(host)
        self._selection = selection
        self.meanings[Command.DIG] = "Show the games"

    def refresh(self) -> None:
        self.items = []
        for field in (ORDER, *FILTERS):
            choice, change = chosen(field, self._selection), partial(_step, field, self._selection)
            self.items.append(Item(field.title, self.host.back, choice, adjust=change, verb="show"))


class HistoryScreen(ListScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._most = _BATCH
        self._rows: list[GameRow] = []
        self._folded = 0
        self._width = 80
        self._selection: Selection = {}
        self._picture_of = lru_cache(maxsize=1)(partial(game_picture, host.store))
        self.on(Command.LEFT, partial(self._sort, -1), "Change the order")
        self.on(Command.RIGHT, partial(self._sort, 1), "Change the order")
        self.on(Command.FILTER, self._filter)
        self.on(Command.GHOST, self._race)
        self.meanings[Command.DIG] = "Continue the game, or watch its replay"
        self.on(Command.REVIEW, self._replay, "Watch the replay of a game that has ended")
        self.on(Command.GIVE_UP, self._discard, "Give an unfinished game up, or remove an import")

    def refresh(self) -> None:
        self._rows = page(self.host.store, self._selection, self._most)
        self._folded = count_folded(self.host.store, self._selection)
        self._list_items()

    def _list_items(self) -> None:
        head, *lines = game_table(self._rows, self._width - _MARGINS)
        self.head = head if self._rows else ""
        self.items = [
            Item(line, partial(self._open, row), note=_note(row))
            for line, row in zip(lines, self._rows, strict=True)
        ]
        if len(self._rows) == self._most:
            self.items.append(Item("More games...", self._show_more))

    def draw(self, frame: Frame) -> None:
        if frame.width != self._width:
            self._width = frame.width
            self._list_items()
        super().draw(frame)
        below_title = self.heading_end - len(lay_out(self.heading(frame), frame)) + 1
        half = frame.width // 2
        if self._rows and frame.height >= _LEAST_FOR_HEADING:
            frame.region(0, below_title, half, partial(self._sort, -1))
            frame.region(half, below_title, half, partial(self._sort, 1))

    def panels(self) -> list[Panel]:
        if not (row := self._row):
            return [Panel(self.items[self.selected].label)]
        return [Panel(f"Game {row.id}", [(_note(row), PLAIN)], self._picture_of(row))]

    def _show_more(self) -> None:
        self._most += _BATCH
        self.refresh()

    def _sort(self, step: int) -> None:
        _step(ORDER, self._selection, step)
        self.selected, self._most = 0, _BATCH
        self.refresh()

    def _filter(self) -> None:
        self.selected, self._most = 0, _BATCH
        self.host.push(FilterScreen(self.host, self._selection))

    def _race(self) -> None:
        if row := self._row:
            self.host.open(Play(race(self.host.store, stored_record(self.host.store, row.id))))

    def _open(self, row: GameRow) -> None:
        if row.resumable:
            self.host.open(Play(resumed_game(self.host.store, row.id)))
        else:
            self._replay()

    @property
    def _row(self) -> GameRow | None:
        return self._rows[self.selected] if self.selected < len(self._rows) else None

    def _replay(self) -> None:
        """A lost game that went on as practice has ended, and can be continued too."""
        if (row := self._row) and (row.result != Result.UNFINISHED or not row.resumable):
            self.host.open(Replay(stored_record(self.host.store, row.id)))

    def _discard(self) -> None:
        if not (row := self._row):
            return
        again = f"Press {self.keymap.label(Command.GIVE_UP)} again"
        giving_up = f"{again} to give game {row.id} up. It then counts as not won."
        if row.origin == Origin.IMPORTED:
            if self.host.confirms(f"Remove game {row.id}? {again} to remove it. Its file is kept."):
                remove_import(self.host.store, row.uid)
                self.host.notices.append(("Removed. Importing its file again brings it back.", DIM))
                self.refresh()
        elif row.resumable and self.host.confirms(giving_up):
            self._give_up(row)

    def _give_up(self, row: GameRow) -> None:
        store = self.host.store
        if not store.claims.take(row.uid):
            raise UnavailableError("that game is open in another window")
        store.abandon(row.id)
        store.claims.release(row.uid)
        self.refresh()

    def heading(self, frame: Frame) -> list[Paragraph]:
        narrowed = [
            f"{field.title}: {chosen(field, self._selection)}"
            for field in FILTERS
            if chosen(field, self._selection) != chosen(field, {})
        ]
        none = "No game fits." if narrowed else "No games yet."
        order = " · ".join([f"‹ by {chosen(ORDER, self._selection)} ›", *narrowed])
        lines: list[Paragraph] = [("History", ACCENT), (order, PLAIN)]
        if self._folded:
            hidden = f"Hidden: {counted(self._folded, 'game')} left after one dig."
            key = self.keymap.label(Command.FILTER)
            lines.append((f"{hidden} The filter ({key}) shows such games.", DIM))
        return lines if self._rows else [*lines, ("", PLAIN), (none, DIM)]

    def keys(self) -> list[Reminder]:
        sort = (Command.LEFT, ""), (Command.RIGHT, "sort"), (Command.FILTER, "filter")
        row, uses = self._row, [(Command.DIG, "replay"), (Command.GHOST, "race")]
        if not row:
            uses = []
        elif row.resumable:
            replay = [] if row.result == Result.UNFINISHED else [(Command.REVIEW, "replay")]
            uses = [(Command.DIG, "continue"), *replay, (Command.GIVE_UP, "give up")]
        elif row.origin == Origin.IMPORTED:
            uses.append((Command.GIVE_UP, "remove"))
        return self.reminders(*uses, *sort, BACK)


def _note(row: GameRow) -> str:
    """It names the level and the boards, which a narrow table cuts."""
    notes = [row.level.title, boards_name(boards_of(row), row.guesses)]
    if row.assisted:
        notes.append("* assisted")
    if row.no_flags and row.result == Result.WON:
        notes.append("NF: no flags")
    if not row.resumable:
        notes.append(counted(row.clicks, "click"))
    return " · ".join(notes)

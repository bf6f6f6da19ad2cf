"""Every stored game, sorted and filtered: to replay, to race, or to continue."""

from functools import partial

from minesweeper.app.start import find_record, race, resumed_game
from minesweeper.app.tables import game_table
from minesweeper.errors import UnavailableError
from minesweeper.phrases import counted
from minesweeper.records.record import Result
from minesweeper.records.scoring import GameRow
from minesweeper.storage.browsing import FILTERS, ORDER, Choice, Selection, chosen, page_clause
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.screen import BACK, UP_OR, Host, Play, Replay
from minesweeper.tui.settings.keymap import Command

_BATCH = 200


def _step(field: Choice, selection: Selection, step: int) -> None:
    selection[field.title] = after(list(field.choices), chosen(field, selection), step)


class FilterScreen(ListScreen):
    title = "Sort and filter"
    adjusts = "the choice"

    def __init__(self, host: Host, selection: Selection) -> None:
        super().__init__(host)
        self._selection = selection
        self.meanings[Command.DIG] = "Show the games"

    def refresh(self) -> None:
        self.items = []
        for field in (ORDER, *FILTERS):
            choice = f"‹ {chosen(field, self._selection):<12}›"
            change = partial(self._change, field)
            self.items.append(Item(field.title, self.host.back, choice, adjust=change))

    def _change(self, field: Choice, step: int) -> None:
        _step(field, self._selection, step)
        self.refresh()

    def keys(self) -> list[Reminder]:
        change = (Command.LEFT, ""), (Command.RIGHT, "change")
        return self.reminders(UP_OR, (Command.DOWN, "move"), *change, (Command.DIG, "show"))


class HistoryScreen(ListScreen):
    boxed = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._skipped = 0
        self._head = ""
        self._rows: list[GameRow] = []
        self._giving_up: GameRow | None = None
        self._selection: Selection = {}
        self.on(Command.LEFT, partial(self._sort, -1), "Change the order")
        self.on(Command.RIGHT, partial(self._sort, 1), "Change the order")
        self.on(Command.FILTER, self._filter)
        self.on(Command.GHOST, self._race)
        self.meanings[Command.DIG] = "Continue the game, or replay it"
        self.on(Command.REVIEW, self._replay, "Replay a game that has ended")
        self.on(Command.GIVE_UP, self._give_up, "Give an unfinished game up")

    def refresh(self) -> None:
        rows = self.host.store.page(page_clause(self._selection), _BATCH + 1, self._skipped)
        self._rows = rows[:_BATCH]
        self._head, *lines = game_table(self._rows)
        self.items = [
            Item(line, partial(self._open, row), note=_note(row))
            for line, row in zip(lines, self._rows, strict=True)
        ]
        if len(rows) > _BATCH:
            self.items.append(Item("More games...", partial(self._turn, _BATCH)))
        if self._skipped:
            self.items.append(Item("The page before...", partial(self._turn, -_BATCH)))

    def _turn(self, games: int) -> None:
        self._skipped = max(0, self._skipped + games)
        self.selected = 0
        self.refresh()

    def _sort(self, step: int) -> None:
        _step(ORDER, self._selection, step)
        self._turn(-self._skipped)

    def _filter(self) -> None:
        self._skipped = self.selected = 0
        self.host.push(FilterScreen(self.host, self._selection))

    def _race(self) -> None:
        if row := self._row:
            self.host.open(Play(race(self.host.store, find_record(self.host.store, str(row.id)))))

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
            self.host.open(Replay(find_record(self.host.store, str(row.id))))

    def obey(self, command: Command | None) -> None:
        if command != Command.GIVE_UP:
            self._giving_up = None
        super().obey(command)

    def _give_up(self) -> None:
        row, store = self._row, self.host.store
        if not (row and row.resumable):
            return
        if row != self._giving_up:
            self._giving_up = row
            key = self.keymap.label(Command.GIVE_UP)
            self.host.warn(f"Press {key} again to give this game up. It then counts as not won.")
        elif store.claims.take(row.uid):
            store.abandon(row.id)
            store.claims.release(row.uid)
            self.refresh()
        else:
            raise UnavailableError("that game is open in another window")

    def heading(self, frame: Frame) -> list[Paragraph]:
        choices = ((field.title, chosen(field, self._selection)) for field in FILTERS)
        filters = [f"{title}: {choice}" for title, choice in choices if choice != "any"]
        none = "No game fits." if filters else "No games yet."
        head: Paragraph = [(self._head, DIM)] if self._rows else (none, DIM)
        order = " · ".join([f"‹ by {chosen(ORDER, self._selection)} ›", *filters])
        return [("History", ACCENT), (order, PLAIN), head]

    def keys(self) -> list[Reminder]:
        sort = (Command.LEFT, ""), (Command.RIGHT, "sort"), (Command.FILTER, "filter")
        if not (self._row and self._row.resumable):
            return self.reminders((Command.DIG, "replay"), (Command.GHOST, "race"), *sort, BACK)
        replay = [] if self._row.result == Result.UNFINISHED else [(Command.REVIEW, "replay")]
        give_up = Command.GIVE_UP, "give up"
        return self.reminders((Command.DIG, "continue"), *replay, give_up, *sort, BACK)


def _note(row: GameRow) -> str:
    notes = ["* assisted"] if row.assisted else []
    if row.no_flags:
        notes.append("NF: no flags")
    if not row.resumable:
        notes.append(f"3BV {row.three_bv}, {counted(row.clicks, 'click')}")
    return ", ".join(notes)

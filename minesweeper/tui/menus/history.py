"""Every stored game, the latest first: to replay, or to continue."""

from functools import partial

from minesweeper.app.start import find_record, resumed_game
from minesweeper.app.tables import game_table
from minesweeper.errors import UnavailableError
from minesweeper.history.record import Result
from minesweeper.history.scoring import GameRow
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import Paragraph, Reminder
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, Host, Play, Replay
from minesweeper.tui.settings.keymap import Command

_BATCH = 200


class HistoryScreen(ListScreen):
    boxed = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._skipped, self._head = 0, ""
        self._rows: list[GameRow] = []
        self._giving_up: GameRow | None = None
        self.meanings[Command.DIG] = "Continue the game, or replay it"
        self.on(Command.REVIEW, self._replay, "Replay a game that has ended")
        self.on(Command.GIVE_UP, self._give_up, "Give an unfinished game up")

    def refresh(self) -> None:
        rows = self.host.store.recent(_BATCH + 1, self._skipped)
        self._rows = rows[:_BATCH]
        self._head, *lines = game_table(self._rows)
        items = [
            Item(line, partial(self._open, row), note="* assisted" * row.assisted)
            for line, row in zip(lines, self._rows, strict=True)
        ]
        if len(rows) > _BATCH:
            items.append(Item("Older games...", partial(self._turn, _BATCH)))
        if self._skipped:
            items.append(Item("Newer games...", partial(self._turn, -_BATCH)))
        self.items = items

    def _turn(self, games: int) -> None:
        self._skipped, self.selected = max(0, self._skipped + games), 0
        self.refresh()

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
        if (row := self._row) and row.result != Result.UNFINISHED:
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
            self._giving_up, key = row, self.keymap.label(Command.GIVE_UP)
            self.host.warn(f"Press {key} again to give this game up. It then counts as not won.")
        elif store.claims.take(row.id):
            store.abandon(row.id)
            store.claims.release(row.id)
            self.refresh()
        else:
            raise UnavailableError("that game is open in another window")

    def heading(self, frame: Frame) -> list[Paragraph]:
        head: Paragraph = [(self._head, DIM)] if self._rows else ("No games yet.", DIM)
        return [("History", ACCENT), ("", PLAIN), head]

    def keys(self) -> list[Reminder]:
        if not (self._row and self._row.resumable):
            return self.reminders((Command.DIG, "replay"), BACK)
        replay = [(Command.REVIEW, "replay")] * (self._row.result != Result.UNFINISHED)
        give_up = Command.GIVE_UP, "give up"
        return self.reminders((Command.DIG, "continue"), *replay, give_up, BACK)

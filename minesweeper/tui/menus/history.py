"""Every stored game, the latest first: to replay, or to continue."""

from functools import partial

from minesweeper.app.start import find_record, resumed_game
from minesweeper.app.tables import game_table
from minesweeper.errors import UnavailableError
from minesweeper.history.record import Result
from minesweeper.history.scoring import GameRow
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN
from minesweeper.tui.drawing.widgets import BACK, Paragraph, Reminder
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.play.game import play
from minesweeper.tui.play.replay import ReplayScreen

_BATCH = 200


class HistoryScreen(ListScreen):
    _skipped = 0
    _head = ""
    _rows: tuple[GameRow, ...] = ()
    _giving_up: GameRow | None = None

    def refresh(self) -> None:
        rows = self.app.store.recent(_BATCH + 1, self._skipped)
        self._rows = tuple(rows[:_BATCH])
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
            play(self.app, resumed_game(self.app.store, row.id))
        else:
            self._replay(row)

    def _replay(self, row: GameRow) -> None:
        self.app.push(ReplayScreen(self.app, find_record(self.app.store, str(row.id))))

    def _unfinished(self) -> GameRow | None:
        return next((row for row in self._rows[self.selected :][:1] if row.resumable), None)

    def _ended(self) -> bool:
        """A lost game that went on as practice has ended, and can be continued too."""
        return any(row.result != Result.UNFINISHED for row in self._rows[self.selected :][:1])

    def press(self, key: str) -> None:
        asked, self._giving_up = self._giving_up, None
        row, store = self._unfinished(), self.app.store
        if self._ended() and self.app.preferences.keymap.command(key) == "review":
            self._replay(self._rows[self.selected])
        elif not (row and key in ("x", "X")):
            super().press(key)
        elif row != asked:
            self._giving_up = row
            self.app.warn("Press X again to give this game up. It then counts as not won.")
        elif store.claims.take(row.id):
            store.abandon(row.id)
            store.claims.release(row.id)
            self.refresh()
        else:
            raise UnavailableError("that game is open in another window")

    def heading(self, frame: Frame) -> list[Paragraph]:
        head: Paragraph = [(self._head, DIM)] if self._rows else ("No games yet.", DIM)
        return [("History", ACCENT), ("", PLAIN), head]

    def reminders(self) -> list[Reminder]:
        if not self._unfinished():
            return [Reminder("Enter", "replay", "enter"), BACK]
        replay = [self.reminder("review", "replay")] if self._ended() else []
        return [
            Reminder("Enter", "continue", "enter"),
            *replay,
            Reminder("X", "give up", "x"),
            BACK,
        ]

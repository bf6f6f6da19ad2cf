"""Today's boards."""

from functools import partial

from minesweeper.app.start import daily_game
from minesweeper.clock import today
from minesweeper.engine.level import LEVELS, Level
from minesweeper.phrases import counted, seconds
from minesweeper.records.record import Result
from minesweeper.records.scoring import GameRow
from minesweeper.records.statistics import daily_streak
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import Play

_NOTE = "The same no-guess board for everyone, new at midnight UTC. Only your first try counts."


class DailyScreen(ListScreen):
    def refresh(self) -> None:
        store = self.host.store
        day = today()
        self.title = f"Daily boards for {day}"
        self._list([])  # They can be played even if nothing can be read.
        games = store.daily_games()
        self._list([row for row in games if row.day == day])
        self.title += f" · streak: {counted(daily_streak(games, day), 'day')}"

    def _list(self, tries: list[GameRow]) -> None:
        self.items = [
            Item(level.title, partial(self._play, level), _outcome(level, tries), _NOTE)
            for level in LEVELS.values()
        ]

    def _play(self, level: Level) -> None:
        self.host.open(Play(daily_game(self.host.store, level)))


def _outcome(level: Level, tries: list[GameRow]) -> str:
    first = next((row for row in tries if row.level == level), None)
    if first and first.result == Result.WON:
        return f"won in {seconds(first.ms)}"
    return first.result if first else "not tried"

"""Results per level and kind of board, from one row per stored game."""

from collections.abc import Iterable
from datetime import date, timedelta
from heapq import nsmallest
from typing import NamedTuple

from minesweeper.engine.level import LEVELS, Level
from minesweeper.history.record import Result
from minesweeper.history.scoring import GameRow, counts_as_win, sets_best, table_of

BEST_TIMES = 5
RECENT_TIMES = 40


class LevelStats(NamedTuple):
    level: Level
    category: str  # A kind of dealt board, or another origin.
    games: int
    wins: int
    streak: int
    best_streak: int
    best: list[GameRow]
    speed: float  # 3BV/s over the wins.
    efficiency: float
    recent_ms: list[int]

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def by_level(rows: Iterable[GameRow]) -> list[LevelStats]:
    """`rows` run from the oldest. Unfinished games count once they end."""
    groups: dict[tuple[Level, str], list[GameRow]] = {}
    for row in rows:
        if row.result != Result.UNFINISHED:
            groups.setdefault(table_of(row), []).append(row)
    order = sorted(groups, key=lambda key: (key[0] not in LEVELS.values(), key[0].cells, key))
    return [_level_stats(*key, groups[key]) for key in order]


def _level_stats(level: Level, category: str, rows: list[GameRow]) -> LevelStats:
    streak = best_streak = 0
    for row in rows:
        streak = streak + 1 if row.result == Result.WON else 0
        best_streak = max(best_streak, streak)
    wins = [row for row in rows if row.result == Result.WON]
    solved, ms = sum(row.solved for row in wins), sum(row.ms for row in wins)
    return LevelStats(
        level,
        category,
        len(rows),
        len(wins),
        streak,
        best_streak,
        nsmallest(BEST_TIMES, filter(sets_best, wins), key=lambda row: row.ms),
        1000 * solved / ms if ms > 0 else 0.0,
        solved / max(1, sum(row.clicks for row in wins)),
        [row.ms for row in wins[-RECENT_TIMES:]],
    )


def daily_streak(games: Iterable[GameRow], today: str) -> int:
    """Days in a row with a daily board won. Today does not break it while it lasts."""
    won_days = {game.day for game in games if game.day and counts_as_win(game)}
    day, streak = date.fromisoformat(today), 0
    if today not in won_days:
        day -= timedelta(1)
    while (day - timedelta(streak)).isoformat() in won_days:
        streak += 1
    return streak

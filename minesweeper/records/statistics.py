"""Results per level and kind of board, from one row per stored game."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from heapq import nsmallest
from operator import attrgetter
from typing import NamedTuple

from minesweeper.engine.level import LEVELS, Level
from minesweeper.records.record import Origin, Result
from minesweeper.records.scoring import (
    GameRow,
    Table,
    boards_of,
    counts_as_win,
    sets_best,
)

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
    speed: float  # 3BV/s over the unassisted wins.
    efficiency: float
    recent_ms: list[int]
    guesses: str
    best_without_flags: list[GameRow]
    fastest: list[GameRow]  # The best times or, as imports set none, the quickest of those.

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def tables(rows: Sequence[GameRow]) -> dict[Table, list[GameRow]]:
    """`rows` run from the oldest. An unfinished game counts, as not won, once it is left for
    another."""
    groups: dict[tuple[Level, str, str], list[GameRow]] = {}
    latest = next((row for row in reversed(rows) if row.origin != Origin.IMPORTED), None)
    for row in rows:
        if row.result != Result.UNFINISHED or (row is not latest and row.three_bv):
            groups.setdefault((row.level, boards_of(row), row.guesses), []).append(row)
    order = sorted(groups, key=lambda key: (key[0] not in LEVELS.values(), key[0].cells, key))
    return {Table(*key): groups[key] for key in order}


def by_level(rows: Sequence[GameRow]) -> list[LevelStats]:
    return [level_stats(table, games) for table, games in tables(rows).items()]


def level_stats(table: Table, rows: list[GameRow]) -> LevelStats:
    streak = best_streak = 0
    for row in rows:
        streak = streak + 1 if row.result == Result.WON else 0
        best_streak = max(best_streak, streak)
    wins = [row for row in rows if row.result == Result.WON]
    unassisted = [row for row in wins if not row.assisted]
    ranked, by_time = list(filter(sets_best, unassisted)), attrgetter("ms")
    best = fastest = nsmallest(BEST_TIMES, ranked, key=by_time)
    if table.boards == Origin.IMPORTED:
        fastest = nsmallest(BEST_TIMES, (row for row in unassisted if not row.flaw), key=by_time)
    return LevelStats(
        table.level,
        table.boards,
        len(rows),
        len(wins),
        streak,
        best_streak,
        best,
        speed_of(unassisted),
        sum(row.solved for row in unassisted) / max(1, sum(row.clicks for row in unassisted)),
        [row.ms for row in wins[-RECENT_TIMES:]],
        table.guesses,
        nsmallest(BEST_TIMES, (row for row in ranked if row.no_flags), key=by_time),
        fastest,
    )


def speed_of(games: Sequence[GameRow]) -> float:
    ms = sum(row.ms for row in games)
    return 1000 * sum(row.solved for row in games) / ms if ms > 0 else 0.0


def daily_streak(games: Iterable[GameRow], today: str) -> int:
    """Days in a row with a daily board won. Today does not break it while it lasts."""
    won_days = {game.day for game in games if game.day and counts_as_win(game)}
    day, streak = date.fromisoformat(today), 0
    if today not in won_days:
        day -= timedelta(1)
    while (day - timedelta(streak)).isoformat() in won_days:
        streak += 1
    return streak

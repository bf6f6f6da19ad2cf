"""Results per level and kind of board, from one row per stored game."""

from collections.abc import Iterable
from heapq import nsmallest
from typing import NamedTuple

from minesweeper.engine.level import LEVELS, Level

BEST_TIMES = 5
RECENT_TIMES = 40


class GameRow(NamedTuple):
    id: int
    started: str
    level: Level
    kind: str
    origin: str
    result: str  # "won", "lost", "unfinished" or "abandoned".
    ms: int
    three_bv: int
    solved: int
    clicks: int
    assisted: bool
    repeated: bool
    resumable: bool
    xp: int

    @property
    def category(self) -> str:
        """Boards that the player may have seen before are kept apart from the rest."""
        if self.origin == "dealt":
            return self.kind
        return "chosen" if self.origin == "daily" and self.repeated else self.origin

    @property
    def sets_best(self) -> bool:
        clean = not (self.assisted or self.repeated)
        return self.result == "won" and self.origin == "dealt" and clean


class LevelStats(NamedTuple):
    level: Level
    category: str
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
        if row.result != "unfinished":
            groups.setdefault((row.level, row.category), []).append(row)
    order = sorted(groups, key=lambda key: (key[0] not in LEVELS.values(), key[0].cells, key))
    return [_level_stats(*key, groups[key]) for key in order]


def _level_stats(level: Level, category: str, rows: list[GameRow]) -> LevelStats:
    streak = best_streak = 0
    for row in rows:
        streak = streak + 1 if row.result == "won" else 0
        best_streak = max(best_streak, streak)
    wins = [row for row in rows if row.result == "won"]
    solved, ms = sum(row.solved for row in wins), sum(row.ms for row in wins)
    return LevelStats(
        level,
        category,
        len(rows),
        len(wins),
        streak,
        best_streak,
        nsmallest(BEST_TIMES, (row for row in wins if row.sets_best), key=lambda row: row.ms),
        1000 * solved / ms if ms > 0 else 0.0,
        solved / max(1, sum(row.clicks for row in wins)),
        [row.ms for row in wins[-RECENT_TIMES:]],
    )


def daily_streak(won_days: set[str], today: str) -> int:
    """Days in a row with a daily board won. Today does not break it while it lasts."""
    if not won_days:
        return 0
    from datetime import date, timedelta

    day, streak = date.fromisoformat(today), 0
    if today not in won_days:
        day -= timedelta(1)
    while (day - timedelta(streak)).isoformat() in won_days:
        streak += 1
    return streak

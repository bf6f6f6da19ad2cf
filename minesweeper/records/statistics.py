"""Results and trends for each level and kind of board, from one row per stored game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache
from heapq import nsmallest
from itertools import compress, groupby
from operator import attrgetter
from typing import NamedTuple

from minesweeper.clock import day_of, local_date, midnight_of, moment_of, stamp_of
from minesweeper.engine.level import Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.records.record import Origin, Result
from minesweeper.records.scoring import (
    WON,
    GameRow,
    Table,
    boards_of,
    counts_as_win,
    is_clean,
    is_trivial,
    sets_best,
)

BEST_TIMES = 5
_BINS = 20
_RECENT_TIMES = 40
LATELY = 14 * 24 * 3600  # Seconds before the last game.


class LevelStats:
    """The figures of one table's games, which run from the oldest."""

    def __init__(self, table: Table, rows: list[GameRow]) -> None:
        self.level, self.category, self.guesses = table
        outcomes = [row.result == WON for row in rows]
        wins = list(compress(rows, outcomes))
        self.games, self.wins, self.win_rate = len(rows), len(wins), len(wins) / len(rows)
        streaks = [len(list(run)) if won else 0 for won, run in groupby(outcomes)]
        self.streak, self.best_streak = streaks[-1], max(streaks)
        self.recent_ms = [row.ms for row in wins[-_RECENT_TIMES:]]

        unassisted = [row for row in wins if not row.assisted]
        solved = sum(row.solved for row in unassisted)
        ms = sum(row.ms for row in unassisted)
        self.speed = 1000 * solved / ms if ms > 0 else 0.0
        self.efficiency = solved / max(1, sum(row.clicks for row in unassisted))
        self.median_speed = _median_speed(unassisted)

        ranked = list(filter(sets_best, unassisted))
        flagless = (row for row in ranked if row.no_flags)
        self.best_without_flags = nsmallest(BEST_TIMES, flagless, key=attrgetter("ms"))
        if self.category == Origin.IMPORTED:  # They set no record, but their best are shown.
            ranked = list(filter(is_clean, unassisted))
        self.fastest = nsmallest(BEST_TIMES, ranked, key=attrgetter("ms"))
        contenders = [row for row in ranked if not is_trivial(row)]
        self.best_speed = max(contenders, key=attrgetter("speed"), default=None)
        self.best_efficiency = max(contenders, key=attrgetter("efficiency"), default=None)

    @property
    def has_win_rate(self) -> bool:
        """No race can be lost to a mine, and other programs often keep only the wins."""
        if self.category == Origin.RACE:
            return False
        return self.category != Origin.IMPORTED or self.wins < self.games


def tables(rows: Sequence[GameRow]) -> dict[Table, list[GameRow]]:
    """`rows` run from the oldest. A game left unfinished for a newer one counts as not won."""
    groups: dict[tuple[Level, str, str], list[GameRow]] = {}
    latest = next((row for row in reversed(rows) if row.origin != Origin.IMPORTED), None)
    unfinished = Result.UNFINISHED
    for row in rows:
        if row.result != unfinished or (row is not latest and row.three_bv):
            groups.setdefault((row.level, boards_of(row), row.guesses), []).append(row)
    listed = sorted((Table(*key) for key in groups), key=_place_in_list)
    return {table: groups[table] for table in listed}


def _place_in_list(table: Table) -> tuple[bool, str, bool, int, Table]:
    """Square boards come first, and on each shape the named levels."""
    level = table.level
    return level.shape != SQUARE, level.shape, not level.is_named, level.cells, table


def main_table(groups: dict[Table, list[GameRow]]) -> int:
    """Its place in the list: of the level that had the most time lately, the one that had most."""
    last = max((moment_of(rows[-1].started) for rows in groups.values()), default=0)
    since = stamp_of(last - LATELY)
    levels: Counter[Level] = Counter()
    times = {}
    for table, rows in groups.items():
        times[table] = sum(row.ms for row in rows if row.started >= since)
        levels[table.level] += times[table]
    weights = [(levels[table.level], ms) for table, ms in times.items()]
    return weights.index(max(weights)) if weights else 0


def by_level(rows: Sequence[GameRow]) -> list[LevelStats]:
    return [LevelStats(table, games) for table, games in tables(rows).items()]


def _median_speed(games: Sequence[GameRow]) -> float:
    """A game that took no time has no speed."""
    speeds = sorted(game.speed for game in games if game.ms)
    if not speeds:
        return 0.0
    return (speeds[(len(speeds) - 1) // 2] + speeds[len(speeds) // 2]) / 2


def daily_streak(games: Iterable[GameRow], today: str, last_utc_day: str = "") -> int:
    """Days in a row with a daily board won. Today does not break it while it lasts.

    A board that was dealt by another zone's date may have been played the day before its own, or
    the day after. Neither day is then a gap, and the board counts once.

    Boards up to `last_utc_day` were dealt by UTC's date. East of UTC, the time to follow that one
    up lasted into the second day after it, so the day between is no gap either.
    """
    boards_won: dict[str, set[str]] = {}
    for game in games:
        if game.day and counts_as_win(game):
            for covered in (game.day, local_date(game.started)):
                boards_won.setdefault(covered, set()).add(game.day)
    if last_utc_day in boards_won and midnight_of(today) < moment_of(today):
        boards_won.setdefault(day_of(midnight_of(last_utc_day, 1)), set())
    day = date.fromisoformat(today)
    if today not in boards_won:
        day -= timedelta(1)
    streak: set[str] = set()
    while day.isoformat() in boards_won:
        streak |= boards_won[day.isoformat()]
        day -= timedelta(1)
    return len(streak)


class Week(NamedTuple):
    """Time and speed are the medians of the unassisted wins, and 0 where there are none."""

    monday: str
    median_ms: int
    speed: float
    win_rate: float


@cache
def _monday(day: str) -> str:
    parsed = date.fromisoformat(day)
    return (parsed - timedelta(parsed.weekday())).isoformat()


def _clean_wins(rows: Sequence[GameRow]) -> list[GameRow]:
    wins = [row for row in rows if row.result == WON and not row.assisted]
    return sorted(wins, key=attrgetter("ms"))


def _week(monday: str, games: list[GameRow]) -> Week:
    wins = _clean_wins(games)
    rate = sum(row.result == WON for row in games) / len(games)
    return Week(monday, wins[len(wins) // 2].ms if wins else 0, _median_speed(wins), rate)


class Trends:
    """One table's games over the weeks in which any was played, and the spread of its times."""

    def __init__(self, rows: Sequence[GameRow]) -> None:
        by_week: dict[str, list[GameRow]] = {}
        for row in rows:
            if day := local_date(row.started):
                by_week.setdefault(_monday(day), []).append(row)
        self.weeks = [_week(monday, games) for monday, games in sorted(by_week.items())]
        times = [row.ms for row in _clean_wins(rows)]
        self.quickest_ms = min(times, default=0)
        self.slow_ms = times[len(times) * 19 // 20] if times else 0
        span = max(1, self.slow_ms - self.quickest_ms)
        steps = Counter(min(_BINS - 1, _BINS * (ms - self.quickest_ms) // span) for ms in times)
        # Wins, in even steps of time. The last takes the slowest twentieth too.
        self.spread = [steps[step] for step in range(_BINS)] if times else []

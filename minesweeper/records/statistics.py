"""Results and trends for each level and kind of board, from one row per stored game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache
from heapq import nsmallest
from operator import attrgetter
from typing import NamedTuple

from minesweeper.clock import day_of, local_date, midnight_of, moment_of
from minesweeper.engine.level import Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.records.record import Origin, Result
from minesweeper.records.scoring import (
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
RECENT_TIMES = 40
LATELY = 14 * 24 * 3600  # Seconds before the last game.


class LevelStats(NamedTuple):
    level: Level
    category: str  # A kind of dealt board, or another origin.
    games: int
    wins: int
    streak: int
    best_streak: int
    speed: float  # The 3BV of all the unassisted wins, over all their time.
    efficiency: float
    recent_ms: list[int]
    guesses: str
    best_without_flags: list[GameRow]
    fastest: list[GameRow]  # The best times or, as imports set none, the quickest of those.
    median_speed: float
    best_speed: GameRow | None  # These two are of the same games as `fastest`, if not trivial.
    best_efficiency: GameRow | None

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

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
    last = max((moment_of(row.started) for rows in groups.values() for row in rows), default=0)
    levels: Counter[Level] = Counter()
    times = {}
    for table, rows in groups.items():
        times[table] = sum(row.ms for row in rows if moment_of(row.started) >= last - LATELY)
        levels[table.level] += times[table]
    weights = [(levels[table.level], ms) for table, ms in times.items()]
    return weights.index(max(weights)) if weights else 0


def by_level(rows: Sequence[GameRow]) -> list[LevelStats]:
    return [level_stats(table, games) for table, games in tables(rows).items()]


def level_stats(table: Table, rows: list[GameRow]) -> LevelStats:
    streak = best_streak = 0
    won = Result.WON
    wins = []
    for row in rows:
        if row.result == won:
            wins.append(row)
            streak += 1
            best_streak = max(best_streak, streak)
        else:
            streak = 0
    unassisted = [row for row in wins if not row.assisted]
    ranked = list(filter(sets_best, unassisted))
    by_time = attrgetter("ms")
    contenders = ranked
    if table.boards == Origin.IMPORTED:
        contenders = list(filter(is_clean, unassisted))
    fastest = nsmallest(BEST_TIMES, contenders, key=by_time)
    contenders = [row for row in contenders if not is_trivial(row)]
    solved = sum(row.solved for row in unassisted)
    ms = sum(row.ms for row in unassisted)
    return LevelStats(
        table.level,
        table.boards,
        len(rows),
        len(wins),
        streak,
        best_streak,
        1000 * solved / ms if ms > 0 else 0.0,
        solved / max(1, sum(row.clicks for row in unassisted)),
        [row.ms for row in wins[-RECENT_TIMES:]],
        table.guesses,
        nsmallest(BEST_TIMES, (row for row in ranked if row.no_flags), key=by_time),
        fastest,
        _median_speed(unassisted),
        max(contenders, key=attrgetter("speed"), default=None),
        max(contenders, key=attrgetter("efficiency"), default=None),
    )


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


class Trends(NamedTuple):
    weeks: list[Week]  # Those in which a game was played.
    spread: list[int]  # Wins, in even steps of time. The last takes the slowest twentieth too.
    quickest_ms: int
    slow_ms: int


def _monday(day: str) -> str:
    parsed = date.fromisoformat(day)
    return (parsed - timedelta(parsed.weekday())).isoformat()


def _clean_wins(rows: Sequence[GameRow]) -> list[GameRow]:
    wins = [row for row in rows if row.result == Result.WON and not row.assisted]
    return sorted(wins, key=attrgetter("ms"))


def trends(rows: Sequence[GameRow]) -> Trends:
    """One table's games over the weeks, and the spread of its times."""
    by_week: dict[str, list[GameRow]] = {}
    monday = cache(_monday)
    weeks = []
    for row in rows:
        if day := local_date(row.started):
            by_week.setdefault(monday(day), []).append(row)
    for week, games in sorted(by_week.items()):
        wins = _clean_wins(games)
        rate = sum(row.result == Result.WON for row in games) / len(games)
        median_ms = wins[len(wins) // 2].ms if wins else 0
        weeks.append(Week(week, median_ms, _median_speed(wins), rate))
    times = [row.ms for row in _clean_wins(rows)]
    if not times:
        return Trends(weeks, [], 0, 0)
    quickest = times[0]
    slow = times[len(times) * 19 // 20]
    spread = [0] * _BINS
    for ms in times:
        spread[min(_BINS - 1, _BINS * (ms - quickest) // max(1, slow - quickest))] += 1
    return Trends(weeks, spread, quickest, slow)

"""One table's games over the weeks, and the spread of its times."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from minesweeper.records.record import Result
from minesweeper.records.scoring import GameRow
from minesweeper.records.statistics import speed_of

_BINS = 20


class Week(NamedTuple):
    """Time and speed are those of the unassisted wins, and 0 where there are none."""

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
    try:
        parsed = date.fromisoformat(day)
    except ValueError:
        return ""
    return (parsed - timedelta(parsed.weekday())).isoformat()


def _clean_wins(rows: Sequence[GameRow]) -> list[GameRow]:
    return sorted(
        (r for r in rows if r.result == Result.WON and not r.assisted), key=lambda r: r.ms
    )


def trends(rows: Sequence[GameRow]) -> Trends:
    by_week, monday, weeks = dict[str, list[GameRow]](), cache(_monday), []
    for row in rows:
        by_week.setdefault(monday(row.started[:10]), []).append(row)
    for week in sorted(filter(None, by_week)):
        games, wins = by_week[week], _clean_wins(by_week[week])
        rate = sum(row.result == Result.WON for row in games) / len(games)
        weeks.append(Week(week, wins[len(wins) // 2].ms if wins else 0, speed_of(wins), rate))
    times = [row.ms for row in _clean_wins(rows)]
    if not times:
        return Trends(weeks, [], 0, 0)
    quickest, slow, spread = times[0], times[len(times) * 19 // 20], [0] * _BINS
    for ms in times:
        spread[min(_BINS - 1, _BINS * (ms - quickest) // max(1, slow - quickest))] += 1
    return Trends(weeks, spread, quickest, slow)

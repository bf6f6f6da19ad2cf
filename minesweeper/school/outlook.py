"""How a player is getting on at their main level: what has improved, and what to work on now."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from minesweeper.clock import midnight_of, today
from minesweeper.engine.level import LEVELS, Kind, Level
from minesweeper.play.start import last_boards
from minesweeper.proofs.techniques import can_be_needed
from minesweeper.records.record import Result
from minesweeper.records.scoring import is_clean
from minesweeper.school.planning import basic_lesson, part_pick, weakness_pick
from minesweeper.school.skills_report import SkillsReport, report_on
from minesweeper.school.studies import Studied
from minesweeper.school.today import SHORT_ROUND, Activity, Pick
from minesweeper.skills.comparison import GROWTH, pace_of
from minesweeper.skills.diagnosis import FEWEST_GAMES
from minesweeper.skills.findings import name_of, short_seconds
from minesweeper.skills.significance import lead
from minesweeper.storage.store import Store

_MOST_GAMES = 100
_LATEST, _FEWEST_BEFORE = 10, 8  # Games, on each side of a comparison.
_WINS_DIFFER, _TIMES_DIFFER = 2.2, 2.7  # Standard errors.
_CLEARLY_QUICKER = 0.9
_GAMES_BETWEEN_NEWS = 30  # Of one kind, so that one gain is not told twice.
_EASY_WINS = 9  # Of the latest.
_IN_A_BLOCK, _MOST_BLOCKS = 5, 10
FEWEST_FOR_A_PICTURE = 2 * _IN_A_BLOCK
_USUAL_OF, _ABOUT_USUAL = 20, 0.05  # Wins, and a share of their time.
_TOLD = "told of "  # With a subject, what the store remembers news by.


class News(NamedTuple):
    subject: str
    words: str
    game: int  # The id of the latest that it rests on.


class Outlook(NamedTuple):
    level: Level
    games: int
    win_rates: list[float]  # For each block of games, the oldest first.
    times: list[float]  # For each block of wins, as if their boards had one 3BV.
    cured: list[str]
    focus: Pick | None
    news: News | None  # The player has not been told it yet.


def outlook_of(store: Store) -> Outlook:
    report = report_on(store, most=_MOST_GAMES)
    games = report.games
    results = [int(one.is_won) for one in games if one.tells_win_rate]
    wins = [one.study.account for one in games if one.study.account]
    size = fmean(win.three_bv**GROWTH for win in wins) if wins else 0
    times = [size * pace_of(win) for win in wins]
    cured = [name_of(technique, None) for technique in report.diagnosis.cured]
    gains = {name: f"The {name} has stopped costing you games." for name in cured}
    gains |= _gains(report.level, results, times)
    return Outlook(
        report.level,
        len(games),
        list(map(fmean, _blocks(results))),
        list(map(median, _blocks(times))),
        cured,
        _focus(store, report),
        _untold(store, games, gains, once=cured),
    )


def note_told(store: Store, news: News) -> None:
    store.remember(**{_TOLD + news.subject: str(news.game)})


def _blocks(values: Sequence[float]) -> list[Sequence[float]]:
    count = min(_MOST_BLOCKS, len(values) // _IN_A_BLOCK)
    edges = [len(values) * n // count for n in range(count + 1)] if count > 1 else []
    return [values[start:end] for start, end in pairwise(edges)]


def _gains(level: Level, results: Sequence[int], times: Sequence[float]) -> dict[str, str]:
    """The latest games against those before them, by the subject of each clear gain."""
    gains = {}
    before, now = results[:-_LATEST], results[-_LATEST:]
    if len(before) >= _FEWEST_BEFORE and lead(before, now) >= _WINS_DIFFER:
        gains[f"wins on {level}"] = (
            f"You won {sum(now)} of your last {len(now)} {level.title} games, "
            f"up from {sum(before)} of {len(before)}."
        )
    slow, quick = times[:-_LATEST], times[-_LATEST:]
    is_clear = len(slow) >= _FEWEST_BEFORE and lead(quick, slow) >= _TIMES_DIFFER
    if is_clear and median(quick) <= _CLEARLY_QUICKER * median(slow):
        was, is_now = short_seconds(median(slow)), short_seconds(median(quick))
        gains[f"time on {level}"] = f"Your usual {level.title} time is down from {was} to {is_now}."
    return gains


def _untold(
    store: Store, games: Sequence[Studied], gains: dict[str, str], once: Sequence[str]
) -> News | None:
    """Those that are not told just `once` may come again, when they rest on other games."""
    recent = {str(one.game) for one in games[-_GAMES_BETWEEN_NEWS:]}
    for subject, words in gains.items():
        told_at = store.recall(_TOLD + subject)
        if not told_at or not (subject in once or told_at in recent):
            return News(subject, words, games[-1].game)
    return None


def _focus(store: Store, report: SkillsReport) -> Pick | None:
    if len(report.games) < FEWEST_GAMES:
        return None
    if not (weakest := report.diagnosis.weakest):
        return _step_up(store, report) or basic_lesson(store.lessons(), report) or part_pick(report)
    # Once it has had its drills for the day, a weak pattern is tried in a real game.
    technique = weakest.technique
    drilled = [one for one in store.tries(midnight_of(today())) if one.technique == technique]
    if len(drilled) < SHORT_ROUND or not can_be_needed(technique, report.level.shape):
        return weakness_pick(store.lessons(), weakest)
    title = f"Play a board that needs the {name_of(technique, None)}"
    return Pick(Activity.BOARD, technique, title, "See your drills work.", level=str(report.level))


def _step_up(store: Store, report: SkillsReport) -> Pick | None:
    latest = [one for one in report.games if one.tells_win_rate][-_LATEST:]
    if report.level not in LEVELS.values():
        return None
    if sum(one.study.account is not None for one in latest) < _EASY_WINS:
        return None
    reason = f"You won {sum(one.is_won for one in latest)} of your last {len(latest)}."
    harder = [level for level in LEVELS.values() if level.cells > report.level.cells]
    if harder and harder[0] not in report.levels:
        return Pick(Activity.LEVEL, "", f"Try {harder[0].title}", reason, level=str(harder[0]))
    if not harder and last_boards(store) in (Kind.EASY, Kind.NORMAL):
        return Pick(Activity.LEVEL, Kind.HARD, "Try harder boards", reason, level=str(report.level))
    return None


def beside_the_usual(store: Store, game: int) -> str:
    """A win against what the player usually takes for such a board. Empty if that is not known."""
    row = store.row(game)
    others = [one for one in store.latest_wins(_USUAL_OF + 1, row.level) if one.id != game]
    paces = [one.ms / one.three_bv**GROWTH for one in others if is_clean(one)]
    if len(paces) < FEWEST_GAMES or row.result != Result.WON or row.assisted or row.repeated:
        return ""
    usual = median(paces) * row.three_bv**GROWTH
    if abs(row.ms - usual) <= _ABOUT_USUAL * usual:
        return "You took about what you usually take for such a board."
    way = "quicker" if row.ms < usual else "slower"
    gap = short_seconds(abs(row.ms - usual))
    return f"You were {gap} {way} than you usually are on such a board."

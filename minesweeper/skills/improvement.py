"""Whether drills have paid off in real games. Nothing is claimed that may be noise."""

from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import median

from minesweeper.clock import day_of
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.tries import Try
from minesweeper.skills.diagnosis import RECENT_GAMES, skill_in
from minesweeper.skills.findings import name_of
from minesweeper.skills.significance import lead
from minesweeper.skills.study import Study, TechniqueStats, added_up

Games = list[TechniqueStats]  # For one technique, in each game where it came up.

_FEWEST_TRIES = 3  # In a day, for a technique to count as drilled.
_FEWEST_GAMES = 4  # On each side.
# In standard errors. Many techniques are looked at, so the moves must be very clear. The moves of
# one game share its mood, so the games must agree too.
_MOVES_DIFFER, _GAMES_DIFFER = 3.3, 2.2
_LEAST_GAIN = 0.15


def payoffs(games: Sequence[tuple[int, Study]], tries: Sequence[Try]) -> dict[Technique, str]:
    """A sentence for each technique that has improved. `games` have their start, in seconds."""
    found = {}
    for technique in TAUGHT:
        for drilled in _days_drilled(technique, tries):
            before = [study for began, study in games if 0 < began < drilled][-RECENT_GAMES:]
            since = [study for began, study in games if began >= drilled][-RECENT_GAMES:]
            if sentence := _payoff(technique, before, since):
                found[technique] = sentence
            if len(before) >= _FEWEST_GAMES:
                break  # To try day after day would find a change by chance.
    return found


def _days_drilled(technique: Technique, tries: Sequence[Try]) -> list[int]:
    """The time of each such day's first try."""
    times = sorted(one.at for one in tries if one.technique == technique)
    days = (list(day) for _, day in groupby(times, day_of))
    return [day[0] for day in days if len(day) >= _FEWEST_TRIES]


def _payoff(technique: Technique, before: list[Study], since: list[Study]) -> str:
    for reduced in (None, True, False):
        old, new = _games(before, technique, reduced), _games(since, technique, reduced)
        name = name_of(technique, reduced).capitalize()
        if _is_less(new, old, _failures, _failed_share):
            was, now = (f"{sum(_failures(s))} of {s.seen}" for s in map(added_up, (old, new)))
            return (
                f"{name}: you missed or needed a hint for {was} before you drilled it, {now} since."
            )
        old, new = ([game for game in side if game.times] for side in (old, new))
        if _is_less(new, old, lambda stats: stats.times, lambda stats: median(stats.times)):
            was, now = (f"{added_up(side).median_seconds:.1f} s" for side in (old, new))
            if was != now:
                return f"{name}: {was} before you drilled it, {now} since."
    return ""


def _games(studies: list[Study], technique: Technique, reduced: bool | None) -> Games:
    skills = (skill_in([study], technique) for study in studies)
    found = ({None: s.whole, True: s.reduced, False: s.plain}[reduced] for s in skills)
    return [stats for stats in found if stats.seen]


def _failures(stats: TechniqueStats) -> list[int]:
    """1 for each time that it was missed or hinted, and 0 for the others."""
    failed = stats.missed + stats.hinted
    return [1] * failed + [0] * (stats.seen - failed)


def _failed_share(stats: TechniqueStats) -> float:
    return (stats.missed + stats.hinted) / stats.seen


def _is_less(
    new: Games,
    old: Games,
    each_move: Callable[[TechniqueStats], list[int]],
    in_all: Callable[[TechniqueStats], float],
) -> bool:
    if min(len(new), len(old)) < _FEWEST_GAMES:
        return False
    all_new, all_old = added_up(new), added_up(old)
    return (
        in_all(all_new) < (1 - _LEAST_GAIN) * in_all(all_old)
        and lead(each_move(all_new), each_move(all_old)) >= _MOVES_DIFFER
        and lead(list(map(in_all, new)), list(map(in_all, old))) >= _GAMES_DIFFER
    )

"""What has changed in a player's games: since a drill, and over months.

Nothing is claimed that may be noise.
"""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import groupby
from statistics import fmean, median

from minesweeper.clock import day_of
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.tries import Try
from minesweeper.skills.account import Account, Part
from minesweeper.skills.comparison import GROWTH
from minesweeper.skills.diagnosis import RECENT_GAMES, added_up, stats_in
from minesweeper.skills.findings import PART_TITLES, name_of, short_seconds
from minesweeper.skills.significance import lead
from minesweeper.skills.study import Study, TechniqueStats

Games = list[TechniqueStats]  # For one technique, in each game.

_FEWEST_TRIES = 3  # In a day, for a technique to count as drilled.
_FEWEST_GAMES = 4  # On each side.
# In standard errors. Many techniques are looked at, so the moves must be very clear. The moves of
# one game share its mood, so the games must agree too.
_MOVES_DIFFER, _GAMES_DIFFER = 3.3, 2.2
_LEAST_GAIN = 0.15
_FEWEST_IN_A_MONTH, _MOST_MONTHS = 5, 6
_MONTHS_DIFFER = 2.7  # Standard errors. Each of seven parts is a chance to be lucky.

Months = dict[str, dict[Part, list[float]]]  # By name, the oldest first: each win's time in a part.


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
        old, new = ([stats_in([s], technique, reduced) for s in side] for side in (before, since))
        name = name_of(technique, reduced).capitalize()
        if _is_less(new, old, _failures, fmean):
            was, now = (f"{s.failures} of {s.seen}" for s in map(added_up, (old, new)))
            return (
                f"{name}: you missed or needed a hint for {was} before you drilled it, {now} since."
            )
        if _is_less(new, old, lambda stats: stats.times, median):
            was, now = (f"{added_up(side).median_seconds:.1f} s" for side in (old, new))
            if was != now:
                return f"{name}: {was} before you drilled it, {now} since."
    return ""


def _failures(stats: TechniqueStats) -> list[int]:
    """1 for each time that it was missed or hinted, and 0 for the others."""
    return [1] * stats.failures + [0] * (stats.seen - stats.failures)


def _is_less(
    new: Games,
    old: Games,
    each_move: Callable[[TechniqueStats], list[int]],
    average: Callable[[list[int]], float],
) -> bool:
    each_new, each_old = ([average(m) for m in map(each_move, side) if m] for side in (new, old))
    if min(len(each_new), len(each_old)) < _FEWEST_GAMES:
        return False
    all_new, all_old = each_move(added_up(new)), each_move(added_up(old))
    return (
        average(all_new) < (1 - _LEAST_GAIN) * average(all_old)
        and lead(all_new, all_old) >= _MOVES_DIFFER
        and lead(each_new, each_old) >= _GAMES_DIFFER
    )


def by_month(wins: Sequence[tuple[str, Account]]) -> Months:
    """`wins` have their day, the oldest first. Each counts as if its board had the mean 3BV."""
    months: Months = {}
    size = fmean(win.three_bv**GROWTH for _, win in wins) if wins else 0
    for month, found in groupby(wins, lambda dated: dated[0][:7]):
        own = [win for _, win in found]
        if month and len(own) >= _FEWEST_IN_A_MONTH:
            name = f"{date.fromisoformat(f'{month}-01'):%B %Y}"
            months[name] = {p: [size * w.ms[p] / w.three_bv**GROWTH for w in own] for p in Part}
    return dict(list(months.items())[-_MOST_MONTHS:])


def change_over(months: Months) -> str:
    """The part that has changed most since the first month. Empty unless one clearly has."""
    if len(months) < 2:
        return ""
    (name, then), *_, (_, now) = months.items()
    changed = [part for part in Part if abs(lead(now[part], then[part])) >= _MONTHS_DIFFER]
    if not changed:
        return ""
    part = max(changed, key=lambda part: abs(fmean(now[part]) - fmean(then[part])))
    was, is_now = fmean(then[part]), fmean(now[part])
    way = "down" if is_now < was else "up"
    return (
        f"{PART_TITLES[part]} changed most since {name}: {way} from {short_seconds(was)} a game "
        f"to {short_seconds(is_now)}."
    )

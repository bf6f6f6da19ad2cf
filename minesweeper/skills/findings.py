"""What costs a player the most, with its evidence in words."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from minesweeper.coach.waste import Waste
from minesweeper.coach.waste_words import waste_parts
from minesweeper.phrases import counted, listed, plural
from minesweeper.proofs.techniques import Technique
from minesweeper.skills.diagnosis import FEWEST_GAMES, RECENT_GAMES, Weakness
from minesweeper.skills.significance import lead
from minesweeper.skills.study import Habit, HabitStats, Study

MOST_COSTS = 3
_STANDS_OUT = 0.04  # Of a game's time.
_FEWEST_TIMES = 3
_FEWEST_FOR_A_TREND, _CLEAR_TREND = 10, 2.5  # Games, and standard errors.
_TITLES = {
    Habit.WASTED_CLICKS: "Wasted clicks",
    Habit.TRAVEL: "Travel",
    Habit.GAMBLES: "Gambles",
}


class Cost(NamedTuple):
    subject: Technique | Habit
    ms: float  # For each game. A game that is lost counts as the time of a usual one.
    title: str
    evidence: str


def name_of(technique: Technique, reduced: bool | None) -> str:
    """Such as "reduced 1-2 pattern"."""
    if technique == Technique.ONE_NUMBER:
        return "one-number move"
    if reduced is None:
        return technique.label
    return f"{'reduced' if reduced else 'plain'} {technique.label}"


def costs_of(studies: Sequence[Study], weaknesses: Sequence[Weakness]) -> list[Cost]:
    """The dearest first. The weakest technique is always among them."""
    recent = studies[-RECENT_GAMES:]
    if len(recent) < FEWEST_GAMES:
        return []
    game_ms = fmean(study.ms for study in recent)
    weak = [_of_technique(weakness, len(recent), game_ms) for weakness in weaknesses[:2]]
    others = [*weak[1:], *(_of_habit(habit, recent, game_ms) for habit in Habit)]
    dear = [cost for cost in others if cost and cost.ms >= _STANDS_OUT * game_ms]
    dear.sort(key=lambda cost: -cost.ms)
    return sorted([*weak[:1], *dear][:MOST_COSTS], key=lambda cost: -cost.ms)


def _seconds(ms: float) -> str:
    return f"{ms / 1000:.1f} s" if ms < 10_000 else f"{ms / 1000:.0f} s"


def _times(count: float) -> str:
    return f"{count:.1f}".removesuffix(".0") if count < 10 else f"{count:.0f}"


def _of_technique(weakness: Weakness, games: int, game_ms: float) -> Cost:
    stats, facts = weakness.stats, []
    ms = weakness.lost_ms * len(stats.times)
    if weakness.fails:
        ms += stats.stuck_ms + game_ms * stats.risk
        if stats.missed:
            lost = f" (which lost {counted(stats.lost, 'game')})" if stats.lost else ""
            facts.append(f"missed {stats.missed:,}{lost}")
        if stats.hinted:
            facts.append(f"needed a hint for {stats.hinted:,}")
    evidence = f"It came up {counted(stats.seen, 'time')} in {counted(games, 'game')}."
    if facts:
        evidence += f" You {listed(facts)}."
    if weakness.lost_ms:
        usual, should = _seconds(stats.usual_ms), _seconds(stats.usual_ms - weakness.lost_ms)
        evidence += f" You take {usual}, where {should} would match the rest of your play."
    title = name_of(weakness.technique, weakness.reduced).capitalize()
    if weakness.with_its_kin:
        title += ", with 1-2-1 and 1-2-2-1"
    return Cost(weakness.technique, ms / games, title, evidence)


def _of_habit(habit: Habit, studies: Sequence[Study], game_ms: float) -> Cost | None:
    found = [study.habits.get(habit, HabitStats()) for study in studies]
    if sum(stats.times for stats in found) < _FEWEST_TIMES:
        return None
    times, ms = _times(fmean(s.times for s in found)), fmean(stats.ms for stats in found)
    if habit == Habit.GAMBLES:
        risk = fmean(stats.risk for stats in found)
        how_often = "once" if times == "1" else f"{times} times"
        evidence = f"You guess {how_often} a game while other cells are provably safe."
        evidence += f" At those odds you would lose {risk:.0%} of your games."
        return Cost(habit, risk * game_ms, _TITLES[habit], evidence)
    if habit == Habit.TRAVEL:
        evidence = f"Long jumps across the board, {times} a game, cost you {_seconds(ms)}."
        evidence += " Finish one area before you move on."
    else:
        evidence = _waste_evidence(studies, ms)
    return Cost(habit, ms, _TITLES[habit], evidence)


def _waste_evidence(studies: Sequence[Study], ms: float) -> str:
    means = {kind: fmean(study.waste.get(kind, 0) for study in studies) for kind in Waste}
    digits = 1 if sum(means.values()) < 10 else 0
    counts = {kind: round(mean, digits) for kind, mean in means.items()}
    total = round(sum(counts.values()), digits)  # Of the rounded parts, so that they add up.
    clicks = f"{total:,g} wasted {plural('click', total)}"
    evidence = f"You lose {_seconds(ms)} a game to {clicks}"
    if parts := waste_parts(counts):
        evidence += f": {', '.join(parts)}"
    shares = [sum(study.waste.values()) / max(1, study.clicks) for study in studies]
    evidence += f". You waste {fmean(shares):.0%} of all your clicks"
    if len(shares) < _FEWEST_FOR_A_TREND:
        return f"{evidence}."
    earlier, later = shares[: len(shares) // 2], shares[len(shares) // 2 :]
    if abs(lead(later, earlier)) < _CLEAR_TREND:
        return f"{evidence}, and the share is steady."
    way = "fell" if fmean(later) < fmean(earlier) else "rose"
    return f"{evidence}; the share {way} from {fmean(earlier):.0%} to {fmean(later):.0%}."

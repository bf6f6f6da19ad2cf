"""What costs a player the most, with its evidence in words."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, pstdev
from typing import Final, Literal, NamedTuple

from minesweeper.phrases import counted, listed
from minesweeper.proofs.techniques import Technique
from minesweeper.skills.account import Part
from minesweeper.skills.comparison import COUNTED, Against, Comparison, Gap
from minesweeper.skills.diagnosis import FEWEST_GAMES, RECENT_GAMES, Weakness
from minesweeper.skills.study import Study

GAMBLES: Final = "gambles"
Cause = Technique | Part | Literal["gambles"]

MOST_COSTS = 3
_STANDS_OUT, _LEAST_GAP = 0.04, 0.01  # Of a game's time.
_FEWEST_GAMBLES = 3
_CLEARLY = 2  # Standard errors.
PART_TITLES = {
    Part.TEMPO: "Tempo",
    Part.EXTRA_MOVES: "Extra moves",
    Part.IDLE: "Idle clicks",
    Part.READING: "Reading",
    Part.SEARCHING: "Searching",
    Part.PATTERNS: "Patterns",
    Part.GUESSING: "Guessing",
}
SPENT_ON = {
    Part.TEMPO: "on the moves that the board needs",
    Part.EXTRA_MOVES: "on moves that the board does not need",
    Part.IDLE: "on clicks that do nothing",
    Part.READING: "pausing before an easy move nearby",
    Part.SEARCHING: "looking for the next move, far from the last",
    Part.PATTERNS: "working out patterns",
    Part.GUESSING: "deciding on a guess",
}


class Cost(NamedTuple):
    subject: Cause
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


def costs_of(
    studies: Sequence[Study],
    weaknesses: Sequence[Weakness],
    comparison: Comparison | None = None,
    peers_risk: float = 0,
) -> list[Cost]:
    """The dearest first. The weakest technique is always among them.

    `peers_risk` is what ranked players stake on gambles, if this player is like them.
    """
    recent = studies[-RECENT_GAMES:]
    if len(recent) < FEWEST_GAMES:
        return []
    game_ms = fmean(study.ms for study in recent)
    weak = [_of_technique(weakness, len(recent), game_ms) for weakness in weaknesses[:2]]
    others = [*weak[1:], _of_gambles(recent, game_ms, peers_risk)]
    costs = [*weak[:1], *(cost for cost in others if cost and cost.ms >= _STANDS_OUT * game_ms)]
    if comparison:
        parts = [_of_gap(gap, comparison) for gap in comparison.gaps]
        loses_games = any(one.stats.lost or one.stats.hinted for one in weaknesses[:2] if one.fails)
        if costs and (loses_games or comparison.against == Against.OWN_BEST):
            # Speed can wait: it must not stand above what loses games, or is a known weakness.
            parts = [part for part in parts if part.ms < max(cost.ms for cost in costs)]
        costs += [part for part in parts if part.ms >= _LEAST_GAP * comparison.ms]
    dearest = sorted(costs[len(weak[:1]) :], key=lambda cost: -cost.ms)
    return sorted([*weak[:1], *dearest][:MOST_COSTS], key=lambda cost: -cost.ms)


def short_seconds(ms: float) -> str:
    """A tenth of a second is too coarse for a part of a Beginner game."""
    return f"{ms / 1000:.2f} s" if ms < 295 else f"{ms / 1000:.1f} s"


def gap_words(gap: Gap, comparison: Comparison) -> str:
    if comparison.against == Against.FIELD:
        target = comparison.target_ms / 1000
        who, you = f"Players at {target:.{0 if target >= 10 else 1}f} s spend", "You spend"
    else:
        who, you = "In your best wins you spend", "Usually you spend"
    words = f"{who} {short_seconds(gap.target_ms)} a game {SPENT_ON[gap.part]}."
    words += f" {you} {short_seconds(gap.ms)}"
    if gap.part in COUNTED:
        yours, theirs = _times(gap.clicks), _times(gap.target_clicks)
        if yours == theirs:
            return f"{words}, on as many such clicks."
        if gap.ms > gap.target_ms and not gap.lost_ms:
            return f"{words}, but on fewer such clicks."
        return f"{words}: {yours} such clicks, against {theirs}."
    return f"{words}."


def _of_gap(gap: Gap, comparison: Comparison) -> Cost:
    return Cost(gap.part, gap.lost_ms, PART_TITLES[gap.part], gap_words(gap, comparison))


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
        usual = short_seconds(stats.usual_ms)
        should = short_seconds(stats.usual_ms - weakness.lost_ms)
        evidence += f" You take {usual}, where {should} would match the rest of your play."
    title = name_of(weakness.technique, weakness.reduced).capitalize()
    if weakness.with_its_kin:
        title += ", with 1-2-1 and 1-2-2-1"
    return Cost(weakness.technique, ms / games, title, evidence)


def _of_gambles(studies: Sequence[Study], game_ms: float, peers_risk: float) -> Cost | None:
    """Ranked players gamble on purpose, so among them it counts only once it has lost a game."""
    gambles = [study.gambles for study in studies]
    risks, lost = [one.risk for one in gambles], sum(one.is_fatal for one in gambles)
    if sum(one.times for one in gambles) < _FEWEST_GAMBLES:
        return None
    risk, noise = fmean(risks), _CLEARLY * pstdev(risks) / sqrt(len(risks))
    if peers_risk and not (lost and risk - noise > peers_risk):
        return None
    evidence = "You guess at cells that playing on would have settled."
    evidence += f" That puts {risk:.0%} of your games at stake"
    if peers_risk:
        evidence += f", against {peers_risk:.0%} for ranked players"
    evidence += f", and it lost {counted(lost, 'game')}." if lost else "."
    return Cost(GAMBLES, (risk - peers_risk) * game_ms, "Gambles", evidence)

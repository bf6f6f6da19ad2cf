"""Many games added up: how each technique goes, and which are weak."""

from collections.abc import Sequence
from math import sqrt
from statistics import median, pstdev
from typing import NamedTuple

from minesweeper.proofs.techniques import TAUGHT, Technique, Tier
from minesweeper.skills.significance import is_more_than_chance
from minesweeper.skills.study import Study, TechniqueStats

FEWEST_GAMES = 3
MASTERED = 0.7
RECENT_GAMES = 50  # Only these decide what is weak, so that a weakness can be outgrown.
_FEWEST_TIMES, _FEWEST_FAILURES = 5, 3
_PAR = {Tier.ONE: 1.0, Tier.TWO: 3.0, Tier.MORE: 7.0}  # In moves by one number.
_STANDS_OUT = 0.6  # Of the time that it should take.
_LEAST_LOST_MS = 250
_MISS_COST, _LOSS_COST = 25, 3  # In times that the technique should take.
_SLIPS = {Tier.ONE: 0.015, Tier.TWO: 0.06, Tier.MORE: 0.06}  # The share that anyone gets wrong.
_CURED_BY_LUCK = 0.02
_MOST_STRAY_GAMBLES = 0.15
_SHARE_OF_GAMES = 0.2  # A technique that loses so many is weak, however often it goes right.
_ONE_TWOS = (Technique.ONE_TWO, Technique.ONE_TWO_ONE, Technique.ONE_TWO_TWO_ONE)


class Skill(NamedTuple):
    technique: Technique
    whole: TechniqueStats
    plain: TechniqueStats
    reduced: TechniqueStats


class Weakness(NamedTuple):
    score: float
    technique: Technique
    reduced: bool | None  # Where it lies in one form only.
    stats: TechniqueStats
    lost_ms: float  # Each time, against what it should take this player. 0 if it is not slow.
    fails: bool  # Whether its misses and hints are more than chance, or lose many games.
    with_its_kin: bool = False  # The 1-2 counted together with the patterns that are made of it.


class Diagnosis(NamedTuple):
    games: int
    skills: list[Skill]
    weaknesses: list[Weakness]  # The worst first. None are named on too little evidence.
    mastery: dict[Technique, float]  # From 0 to 1, for those that came up of late.
    cured: list[Technique]  # They were often missed or hinted, and have clearly gone right since.

    @property
    def weakest(self) -> Weakness | None:
        return next(iter(self.weaknesses), None)


def added_up(parts: list[TechniqueStats]) -> TechniqueStats:
    counts = (sum(values) for values in zip(*(part[1:] for part in parts), strict=True))
    return TechniqueStats([ms for part in parts for ms in part.times], *counts)


def stats_in(
    studies: Sequence[Study], technique: Technique, reduced: bool | None = None
) -> TechniqueStats:
    """By default, of both its forms."""
    forms = (False, True) if reduced is None else (reduced,)
    found = (study.techniques.get((technique, form)) for study in studies for form in forms)
    return added_up([one for one in found if one])


def _skill(studies: Sequence[Study], technique: Technique) -> Skill:
    return Skill(technique, *(stats_in(studies, technique, form) for form in (None, False, True)))


def diagnose(studies: Sequence[Study]) -> Diagnosis:
    """`studies` run from the oldest."""
    recent = studies[-RECENT_GAMES:]
    skills = [_skill(recent, technique) for technique in TAUGHT]
    timed = {s.technique: s.whole.usual_ms for s in skills if len(s.whole.times) >= _FEWEST_TIMES}
    strays = _stray_gambles(recent, skills)
    weaknesses, mastery = [], {}
    for skill in skills:
        should_take = _should_take(skill.technique, timed)
        if skill.whole.seen:
            mastery[skill.technique] = _mastery(skill.whole, should_take)
        if len(recent) >= FEWEST_GAMES and (
            weakness := _weakness(skill, should_take, strays, len(recent))
        ):
            weaknesses.append(weakness)
    if len(recent) >= FEWEST_GAMES and not any(w.technique in _ONE_TWOS for w in weaknesses):
        kin = added_up([skill.whole for skill in skills if skill.technique in _ONE_TWOS])
        pooled = Skill(Technique.ONE_TWO, kin, added_up([]), added_up([]))
        if weakness := _weakness(pooled, None, strays, len(recent)):
            weaknesses.append(weakness._replace(with_its_kin=True))
    cured = [one for one in TAUGHT if _is_cured(studies, one)]
    weaknesses = [one for one in weaknesses if one.lost_ms or one.technique not in cured]
    weaknesses.sort(key=lambda weakness: -weakness.score)
    whole = [_skill(studies, one) for one in TAUGHT]
    return Diagnosis(len(studies), whole, weaknesses, mastery, cured)


def _is_cured(studies: Sequence[Study], technique: Technique) -> bool:
    """Whether its run without a failure would be unlikely at the rate of the games before."""
    clean = 0
    for end in range(len(studies), 0, -1):
        latest = stats_in([studies[end - 1]], technique)
        if latest.failures:
            before = stats_in(studies[max(0, end - RECENT_GAMES) : end], technique)
            failures, usual = before.failures, _SLIPS[technique.tier]
            cost_games = before.lost + before.hinted >= _FEWEST_FAILURES
            was_weak = cost_games and is_more_than_chance(failures, before.seen, usual)
            return was_weak and (1 - failures / before.seen) ** clean < _CURED_BY_LUCK
        clean += latest.seen
    return False


def _should_take(technique: Technique, timed: dict[Technique, float]) -> float | None:
    """By the player's other techniques.

    Players differ in how much longer they take for a harder tier, so they get the benefit of the
    doubt. A harder technique may take its par, or as long as the others of its tier, up to twice
    its par. An easier one may take as long as the harder ones.
    """
    peers = [
        ms for other, ms in timed.items() if other != technique and other.tier == technique.tier
    ]
    pars = [
        ms * max(1, _PAR[technique.tier] / _PAR[other.tier])
        for other, ms in timed.items()
        if other.tier != technique.tier
    ]
    if not pars:
        return median(peers) if peers else None
    if len(peers) < 2:
        return max([median(pars), *(min(ms, 2 * median(pars)) for ms in peers)])
    return min(median(peers), 2 * median(pars))


def _mastery(stats: TechniqueStats, should_take: float | None) -> float:
    """The share that was solved unaided, less for slowness. A few successes don't fill it."""
    share = (stats.seen - stats.failures) / (stats.seen + 1)
    if should_take and stats.times:
        share *= sqrt(min(1, should_take / stats.usual_ms))
    return share


def _stray_gambles(studies: Sequence[Study], skills: list[Skill]) -> float:
    """Some of a gambler's clicks land beside a pattern, and say no more of it than the others."""
    gambles = sum(study.gambles.times for study in studies)
    patterns = sum(skill.whole.seen for skill in skills if skill.technique.tier > Tier.ONE)
    return min(_MOST_STRAY_GAMBLES, gambles / (gambles + patterns + 1) / 2)


def _lost_ms(stats: TechniqueStats, should_take: float | None, fewest: int) -> float:
    """0 unless it is both large and more than noise."""
    if not should_take or len(stats.times) < fewest:
        return 0
    lost = stats.usual_ms - should_take
    stands_out = lost >= max(_STANDS_OUT * should_take, _LEAST_LOST_MS)
    return lost if stands_out and lost >= 3 * pstdev(stats.times) / sqrt(len(stats.times)) else 0


def _weakness(
    skill: Skill, should_take: float | None, strays: float, games: int
) -> Weakness | None:
    technique, found = skill.technique, []
    usual = _SLIPS[technique.tier] + (strays if technique.tier > Tier.ONE else 0)
    for stats, reduced in ((skill.whole, None), (skill.plain, False), (skill.reduced, True)):
        lost = _lost_ms(stats, should_take, _FEWEST_TIMES if reduced is None else 2 * _FEWEST_TIMES)
        failures = stats.failures
        loses_games = stats.lost >= max(_FEWEST_FAILURES, _SHARE_OF_GAMES * games)
        # Asking for a hint is never an accident, so it takes fewer.
        is_enough = failures >= (_FEWEST_FAILURES - 1 if stats.hinted else _FEWEST_FAILURES)
        fails = loses_games or (is_enough and is_more_than_chance(failures, stats.seen, usual))
        score = lost / should_take if should_take else 0
        if fails:
            score += _MISS_COST * failures / (stats.seen + 2) + _LOSS_COST * stats.lost / games
        score *= stats.seen**0.15  # What comes up often costs more, and is surer.
        if reduced is not None:
            score *= 0.85  # One form must stand out from the whole.
        if score:
            found.append(Weakness(score, technique, reduced, stats, lost, fails))
    return max(found, key=lambda weakness: weakness.score, default=None)

"""Many games added up: how each technique goes, and which is the weakest."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from minesweeper.proofs.techniques import TAUGHT, Technique, Tier
from minesweeper.training.study import Form, Study, TechniqueStats

FEWEST_GAMES = 3
_FEWEST_TIMES, _FEWEST_MISSES = 5, 3
_PAR = {Tier.ONE: 1.0, Tier.TWO: 3.0, Tier.MORE: 7.0}  # In moves by one number.
_STANDS_OUT = 0.2  # Of the time that it should take.
_MISS_COST = 25  # In times that the technique should take.


class Skill(NamedTuple):
    technique: Technique
    whole: TechniqueStats
    plain: TechniqueStats
    reduced: TechniqueStats


class Weakness(NamedTuple):
    score: float
    technique: Technique
    reduced: bool | None  # Where it lies in one form only.
    lost_ms: float  # Each time, against what it should take this player.
    missed: int
    seen: int


class Diagnosis(NamedTuple):
    games: int
    skills: list[Skill]
    weaknesses: list[Weakness]  # The worst first. None are named on too little evidence.

    @property
    def weakest(self) -> Weakness | None:
        return next(iter(self.weaknesses), None)


def _tally(studies: Sequence[Study], forms: Sequence[Form]) -> TechniqueStats:
    parts = [study.tallies[form] for study in studies for form in forms if form in study.tallies]
    return TechniqueStats(
        [ms for part in parts for ms in part.times],
        sum(p.seen for p in parts),
        sum(p.missed for p in parts),
    )


def diagnose(studies: Sequence[Study]) -> Diagnosis:
    """`studies` run from the oldest."""
    skills = [
        Skill(
            t,
            *(
                _tally(studies, [(t, r) for r in forms])
                for forms in ((False, True), (False,), (True,))
            ),
        )
        for t in TAUGHT
    ]
    timed = {s.technique: s.whole.usual_ms for s in skills if len(s.whole.times) >= _FEWEST_TIMES}
    rates = {
        s.technique: s.whole.missed / s.whole.seen for s in skills if s.whole.seen >= _FEWEST_TIMES
    }
    found = (_weakness(skill, timed, rates) for skill in skills if len(studies) >= FEWEST_GAMES)
    return Diagnosis(len(studies), skills, sorted(filter(None, found), key=lambda w: -w.score))


def _should_take(technique: Technique, timed: dict[Technique, float]) -> float | None:
    """By the player's other techniques, and most of all those of its own tier.

    Players differ in how much longer they take for a harder tier, so each way the doubt is theirs.
    """
    votes = []
    for other, ms in timed.items():
        ratio = _PAR[technique.tier] / _PAR[other.tier]
        if other != technique:
            vote = ms * (ratio if ratio > 1 else ratio**0.25)
            votes += [vote] * (3 if ratio == 1 else 1)
    return median(votes) if votes else None


def _weakness(
    skill: Skill, timed: dict[Technique, float], rates: dict[Technique, float]
) -> Weakness | None:
    technique, expected = skill.technique, _should_take(skill.technique, timed)
    usual_rate = median([rate for other, rate in rates.items() if other != technique] or [0])
    found = []
    for tally, reduced in ((skill.whole, None), (skill.plain, False), (skill.reduced, True)):
        is_timed = expected and len(tally.times) >= _FEWEST_TIMES * (1 if reduced is None else 2)
        lost = tally.usual_ms - expected if expected and is_timed else 0
        share = lost / (expected or 1)
        is_slow = share >= _STANDS_OUT
        if is_slow or tally.missed >= (1 if is_timed else _FEWEST_MISSES):
            misses = max(0, (tally.missed - 0.5) / tally.seen - usual_rate)
            # What comes up often costs more, and is surer. One form must stand out from the whole.
            score = (max(share, share / 10) + _MISS_COST * misses) * tally.seen**0.15
            score *= 1 if reduced is None else 0.85
            lost_ms = lost if is_slow else 0
            found.append(Weakness(score, technique, reduced, lost_ms, tally.missed, tally.seen))
    return max(found, key=lambda weakness: weakness.score, default=None)

"""A round's tries by technique, and where they beat the earlier ones by more than luck would."""

from collections.abc import Iterable, Sequence
from math import comb
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from minesweeper.drills.drill import Subject
from minesweeper.proofs.techniques import Technique
from minesweeper.records.tries import CLICKS, Try
from minesweeper.skills.significance import lead

_BY_LUCK = 0.01  # At most this share of an unchanged player's rounds show a gain.
_FEWEST = 4  # Tries, on each side of a comparison.
_MOST_EARLIER = 50
_AS_HARD = 30  # Rating points by which the round's drills may be easier.
_CLEARLY_QUICKER = 0.85


class TechniqueResult(NamedTuple):
    technique: Subject
    tries: list[Try]

    @property
    def label(self) -> str:
        return self.technique.label if isinstance(self.technique, Technique) else "fewest clicks"

    @property
    def times(self) -> list[int]:
        """Of the solved ones: a miss is often quick."""
        return [one.ms for one in self.tries if one.solved]

    @property
    def solved(self) -> int:
        return len(self.times)

    @property
    def median_ms(self) -> float | None:
        return median(self.times) if self.times else None

    @property
    def rating(self) -> float:
        return fmean(one.rating for one in self.tries)


class Gain(NamedTuple):
    now: TechniqueResult
    before: TechniqueResult
    in_speed: bool  # Or else in the share that was solved.


def by_technique(tries: Sequence[Try]) -> list[TechniqueResult]:
    """The easiest first."""
    subjects: list[Subject] = [*Technique, CLICKS]
    return [
        TechniqueResult(technique, own)
        for technique in subjects
        if (own := [one for one in tries if one.technique == technique])
    ]


def most_missed(tries: Sequence[Try]) -> Technique | None:
    """Of techniques that were missed as often, the one that was drilled most."""
    results = sorted(
        by_technique(tries), key=lambda one: (one.solved - len(one.tries), -len(one.tries))
    )
    return next((one.technique for one in results if isinstance(one.technique, Technique)), None)


def gains(earlier: Sequence[Try], tries: Sequence[Try]) -> list[Gain]:
    seen: set[str] = set()
    past = {result.technique: result.tries for result in by_technique(_first_looks(earlier, seen))}
    pairs = []
    for now in by_technique(_first_looks(tries, seen)):
        before = now._replace(tries=past.get(now.technique, [])[-_MOST_EARLIER:])
        enough = min(len(now.tries), len(before.tries)) >= _FEWEST
        if enough and now.rating >= before.rating - _AS_HARD:
            pairs.append((now, before))
    found = []
    for now, before in pairs:
        bar = _BY_LUCK / (2 * len(pairs))  # Each test is another chance to be lucky.
        if _luck_in_solving(now, before) < bar:
            found.append(Gain(now, before, in_speed=False))
        elif _is_quicker(now, before, bar):
            found.append(Gain(now, before, in_speed=True))
    return found


def _first_looks(tries: Iterable[Try], seen: set[str]) -> list[Try]:
    """A position that comes back is easier, and a rush is hurried. Adds to `seen`."""
    first = []
    for one in tries:
        if one.position not in seen and not one.is_rush:
            first.append(one)
        seen.add(one.position)
    return first


def _luck_in_solving(now: TechniqueResult, before: TechniqueResult) -> float:
    """Fisher's exact test: the chance that as many of all the successes fall in the round."""
    drawn = len(now.tries)
    total = drawn + len(before.tries)
    solved = now.solved + before.solved
    as_good = range(now.solved, drawn + 1)
    ways = sum(comb(solved, n) * comb(total - solved, drawn - n) for n in as_good)
    return ways / comb(total, drawn)


def _is_quicker(now: TechniqueResult, before: TechniqueResult, bar: float) -> bool:
    """Speed that was bought with misses is no gain."""
    new, old = now.times, before.times
    if min(len(new), len(old)) < _FEWEST or median(new) > _CLEARLY_QUICKER * median(old):
        return False
    if len(new) / len(now.tries) < len(old) / len(before.tries):
        return False
    return NormalDist().cdf(-lead(new, old, correction=0.5)) < bar

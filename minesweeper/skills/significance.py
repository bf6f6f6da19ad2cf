"""Telling a real difference from noise."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from math import comb, sqrt

_BY_CHANCE = 0.02
_LARGEST_SAMPLE = 1000  # Enough to be sure, and small enough for a float.


def is_more_than_chance(failures: int, seen: int, usual: float) -> bool:
    """By the tail of the binomial distribution."""
    if seen > _LARGEST_SAMPLE:
        failures, seen = failures * _LARGEST_SAMPLE // seen, _LARGEST_SAMPLE
    fewer = sum(comb(seen, n) * usual**n * (1 - usual) ** (seen - n) for n in range(failures))
    return 1 - fewer < _BY_CHANCE


def lead(low: Sequence[float], high: Sequence[float], correction: float = 0) -> float:
    """By how many standard errors `low` lies below `high`: the test of Mann and Whitney.

    A small sample wants a `correction` for continuity, which is half a pair.
    """
    ordered, pairs, count = sorted(high), len(low) * len(high), len(low) + len(high)
    above = sum(len(high) - (bisect_left(ordered, x) + bisect_right(ordered, x)) / 2 for x in low)
    ties = sum(n**3 - n for n in Counter([*low, *high]).values()) / (count * (count - 1))
    variance = pairs * (count + 1 - ties) / 12
    return (above - correction - pairs / 2) / sqrt(variance) if variance else 0

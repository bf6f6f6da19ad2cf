"""Join independent parts through the one thing that they share: the mine count.

A part's count is how many mines it holds above its fewest. The `spare` mines, which no part must
hold, are shared between those counts and the free cells. Which counts are possible is decided
with integers. Only how likely they are uses floats.
"""

import math
from collections import Counter
from functools import reduce
from operator import mul, or_
from typing import NamedTuple

from minesweeper.engine.grid import low_bits, lowest_bit
from minesweeper.solver.clues import ContradictionError
from minesweeper.solver.sweep import Part

Sums = int  # Bit k is set where some counts can add up to k.

_FITS_A_FLOAT = 600  # Bits of layout count, with room to spare.


class Possible(NamedTuple):
    """For each part, whether each of its counts can occur; and the free cells' mines."""

    counts: list[list[bool]]
    fewest_free: int
    most_free: int


class Weights(NamedTuple):
    """For each part, the chance of each of its counts; and the free cells' expected mines."""

    counts: list[list[float]]
    free_mines: float
    log_layouts: float


def possible_counts(parts: list[Part], free: int, mines: int) -> Possible:
    """Go forwards to the sums that the parts can reach, and back from those that fit the total."""
    spare = mines - sum(part.fewest for part in parts)
    if spare < 0:
        raise ContradictionError(None, too_few_mines=True)
    spread = sum(len(part.ways) - 1 for part in parts)
    if spare - free <= 0 and spread <= spare:  # The free cells can take whatever the parts leave.
        return Possible([list(map(bool, part.ways)) for part in parts], spare - spread, spare)
    options = [[k for k, ways in enumerate(part.ways) if ways] for part in parts]
    reachable = [1]
    for counts in options:
        reachable.append(_plus_any(reachable[-1], counts))
    totals = reachable[-1] & low_bits(spare + 1) & ~low_bits(max(0, spare - free))
    if not totals:
        raise ContradictionError(None)
    possible = []
    wanted = totals
    for part, counts, before in zip(parts[::-1], options[::-1], reachable[-2::-1], strict=True):
        possible.append([bool(ways and before << k & wanted) for k, ways in enumerate(part.ways)])
        # Less any of this part's counts: up by (most - k), then down by the most.
        wanted = _plus_any(wanted, [counts[-1] - k for k in counts]) >> counts[-1]
    return Possible(possible[::-1], spare - (totals.bit_length() - 1), spare - lowest_bit(totals))


def _plus_any(sums: Sums, counts: list[int]) -> Sums:
    return reduce(or_, (sums << count for count in counts), 0)


def exact_cost(parts: list[Part]) -> float:
    return sum(len(part.ways) - 1 for part in parts) ** 2 / 25


def exact_weights(parts: list[Part], free: int, mines: int) -> Weights:
    """A count weighs its own layouts times the ways to put the other mines everywhere else."""
    spare = mines - sum(part.fewest for part in parts)
    totals = [sum(part.ways) for part in parts]
    if sum(map(int.bit_length, totals)) < _FITS_A_FLOAT:
        tilt = 0.0
        log_scale = sum(map(math.log, totals))
        shares = [[w / total for w in p.ways] for p, total in zip(parts, totals, strict=True)]
    else:
        tilt = _balancing_tilt(parts, free, spare)
        tilted = [_tilted(part.ways, tilt) for part in parts]
        shares = [share for share, _ in tilted]
        log_scale = sum(scale for _, scale in tilted)

    # Multiply in pairs up a tree, then hand each half the weight of everything else: that of its
    # parent, i // 2, and its sibling, i ^ 1.
    varying = [share for share in shares if len(share) > 1]
    levels = [varying if varying else [[1.0]]]
    while len(row := levels[-1]) > 1:
        products = [_convolve(a, b) for a, b in zip(row[::2], row[1::2], strict=False)]
        levels.append(products + row[2 * len(products) :])
    whole = levels.pop()[0]
    outside, log_outside = _free_weights(free, spare, len(whole), tilt)
    joint = list(map(mul, whole, outside))
    total = sum(joint)
    rest = [outside]
    for row in reversed(levels):
        rest = [
            _correlate(rest[i // 2], row[i ^ 1]) if i ^ 1 < len(row) else rest[i // 2]
            for i in range(len(row))
        ]
    others = iter(rest)
    counts = [
        [a * b / total for a, b in zip(share, next(others), strict=True)] if share[1:] else [1.0]
        for share in shares
    ]
    free_mines = sum(weight * (spare - k) for k, weight in enumerate(joint)) / total
    return Weights(counts, free_mines, math.log(total) + log_scale + log_outside)


def estimated_weights(parts: list[Part], free: int, mines: int) -> Weights:
    """Treat the parts as independent, at the density that meets the mine count on average."""
    tilt = _balancing_tilt(parts, free, mines - sum(part.fewest for part in parts))
    counts = [_tilted(part.ways, tilt)[0] for part in parts]
    return Weights(counts, free / (1 + math.exp(-tilt)), math.inf)


def _correlate(weights: list[float], share: list[float]) -> list[float]:
    """For each count k, the weight of k and the share's count together."""
    size = len(share)
    return [sum(map(mul, share, weights[k : k + size])) for k in range(len(weights) - size + 1)]


def _convolve(a: list[float], b: list[float]) -> list[float]:
    """The share of each sum of a count from `a` and one from `b`."""
    padding = [0.0] * (len(b) - 1)
    return _correlate(padding + a + padding, b[::-1])


def _free_weights(free: int, spare: int, length: int, tilt: float) -> tuple[list[float], float]:
    """For each k, the ways to put the other mines in the free cells; and their log scale."""
    first, last = max(0, spare - free), min(spare, length - 1)
    left = spare - first
    logs = [0.0]
    for mines in range(left, spare - last, -1):
        logs.append(logs[-1] + math.log(mines / (free - mines + 1)) - tilt)
    top = max(logs)
    weights = [0.0] * first + [math.exp(value - top) for value in logs]
    base = math.lgamma(free + 1) - math.lgamma(left + 1) - math.lgamma(free - left + 1)
    return weights + [0.0] * (length - len(weights)), base - first * tilt + top


def _tilted(ways: list[int], tilt: float) -> tuple[list[float], float]:
    """The ways times exp(tilt * k), scaled to sum to 1; and the log of that scale."""
    logs = [math.log(count) + tilt * k if count else -math.inf for k, count in enumerate(ways)]
    top = max(logs)
    values = [math.exp(value - top) for value in logs]
    total = sum(values)
    return [value / total for value in values], top + math.log(total)


def _balancing_tilt(parts: list[Part], free: int, spare: int) -> float:
    """The log odds of a mine at which the board expects as many mines as it has.

    Every whole layout has the same total, so a factor for each mine changes no chance. This one
    makes the likely counts the largest, where floats hold them.
    """
    kinds = Counter(tuple(part.ways) for part in parts)
    low, high = -40.0, 40.0
    for _ in range(20):
        tilt = (low + high) / 2
        expected = free / (1 + math.exp(-tilt))
        for ways, copies in kinds.items():
            expected += copies * sum(map(mul, _tilted(list(ways), tilt)[0], range(len(ways))))
        if expected < spare:
            low = tilt
        else:
            high = tilt
    return (low + high) / 2

"""Uniform random choices that a seed repeats on every platform and Python."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from minesweeper.engine.grid import CellSet, Grid, Index
from minesweeper.errors import InputError

T = TypeVar("T")


def source_of(seed: int | None) -> Random:
    """Draw from it with `getrandbits` only: the other methods may change between versions."""
    if seed is None:
        return Random()
    if not isinstance(seed, int):
        raise InputError(f"a seed is a whole number, not {seed!r}")
    return Random(2 * seed if seed >= 0 else -2 * seed - 1)  # Random drops the sign.


def choose(cells: CellSet, count: int, source: Random) -> CellSet:
    """A uniform choice of `count` cells from a bit set, or all of a smaller set.

    A coin for each cell splits the set. One side is taken whole or the other is dropped, so the
    set halves each round, and no cell is treated differently from another.
    """
    chosen = 0
    size = cells.bit_length()
    while count and cells:
        heads = cells & source.getrandbits(size)
        if (taken := heads.bit_count()) <= count:
            chosen |= heads
            cells ^= heads
            count -= taken
        else:
            cells = heads
    return chosen


def minefield(grid: Grid, mines: int, start: Index, opening: bool = True) -> CellSet:
    """Where mines may go: never on the start, nor next to it while there is room elsewhere."""
    away = grid.all_bits & ~grid.grow(1 << start)
    if opening and away.bit_count() >= mines:
        return away
    return grid.all_bits & ~(1 << start)


def below(limit: int, source: Random) -> int:
    """A whole number from 0 up. The bias is under one in a billion."""
    return source.getrandbits(64 + 32 * (limit.bit_length() // 32)) % limit


def by_weight(weights: Sequence[int], source: Random) -> int:
    """A place in the list, in proportion to its weight."""
    sums = list(accumulate(weights))
    return bisect_right(sums, below(sums[-1], source))


def one_of(choices: Sequence[T], source: Random) -> T:
    return choices[below(len(choices), source)]

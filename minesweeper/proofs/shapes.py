"""Naming a deduction by the shape of its numbers, turned or mirrored in any way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from minesweeper.engine.grid import Index
from minesweeper.notation.cell import steps_apart
from minesweeper.proofs.steps import Number
from minesweeper.proofs.techniques import Technique, Tier

Offset = tuple[int, int]
TURNS = range(8)


class _Shape(NamedTuple):
    """By offsets in a padded array. Only the shared cells count: the others follow from them."""

    technique: Technique
    needs: dict[int, int]
    shared: frozenset[int]


def turned(offset: Offset, turn: int) -> Offset:
    """One of the eight ways to turn and mirror the plane."""
    x, y = offset
    if turn & 1:
        x = -x
    if turn & 2:
        y = -y
    return (y, x) if turn & 4 else (x, y)


def signs_of(shape: str) -> dict[Offset, str]:
    return {(x, y): sign for y, row in enumerate(shape.split("/")) for x, sign in enumerate(row)}


def _variants(technique: Technique, shape: str, stride: int) -> Iterator[tuple[object, _Shape]]:
    """For each two of its numbers: how they stand, and the shape as seen from the first."""
    signs = signs_of(shape)
    needs = {offset: int(sign) for offset, sign in signs.items() if sign.isdigit()}
    shared = [
        offset
        for offset, sign in signs.items()
        if sign in "#oM" and sum(steps_apart(offset, number) == 1 for number in needs) > 1
    ]
    for turn in TURNS:
        moved = {offset: turned(offset, turn) for offset in signs}
        index = {offset: x + y * stride for offset, (x, y) in moved.items()}
        for first in needs:
            seen = {index[offset] - index[first]: need for offset, need in needs.items()}
            cells = frozenset(index[offset] - index[first] for offset in shared)
            for second in seen.keys() - {0}:
                key = technique.tier, second, seen[0], seen[second]
                yield key, _Shape(technique, seen, cells)


@lru_cache(maxsize=8)
def _catalogue(stride: int) -> dict[object, list[_Shape]]:
    """The largest shapes come first."""
    shapes = [(technique, shape) for technique in Technique for shape in technique.shapes]
    catalogue: dict[object, list[_Shape]] = {}
    for technique, shape in sorted(shapes, key=lambda pair: -sum(map(str.isdigit, pair[1]))):
        for key, variant in _variants(technique, shape, stride):
            catalogue.setdefault(key, []).append(variant)
    return catalogue


def _shared(numbers: Iterable[Number]) -> set[Index]:
    counts = Counter(cell for number in numbers for cell in number.cells)
    return {cell for cell, count in counts.items() if count > 1}


def name(
    used: Sequence[Number], numbers: Mapping[Index, Number], stride: int
) -> tuple[Technique, tuple[Number, ...]]:
    """The technique of two or more numbers, and the numbers of its shape if it has one."""
    first, second, *others = used
    tier = Tier.MORE if others else Tier.TWO
    for shape in _catalogue(stride).get((tier, second.at - first.at, first.need, second.need), ()):
        found = [numbers.get(first.at + offset) for offset in shape.needs]
        pattern = tuple(n for n in found if n and n.need == shape.needs[n.at - first.at])
        fits = len(pattern) == len(found) and all(number in pattern for number in others)
        if fits and {cell - first.at for cell in _shared(pattern)} == shape.shared:
            return shape.technique, pattern
    return Technique.CHAIN if others else Technique.OVERLAP, ()

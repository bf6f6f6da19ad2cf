"""Naming a deduction by the pattern of its numbers, turned or mirrored in any way."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from minesweeper.engine.cell import steps_apart
from minesweeper.engine.grid import Grid, Index
from minesweeper.proofs.steps import Number
from minesweeper.proofs.techniques import Technique, Tier

Offset = tuple[int, int]
TURNS = range(8)


class _Pattern(NamedTuple):
    """As seen from one of its numbers. Only the shared cells count: the others follow from them."""

    technique: Technique
    needs: dict[Offset, int]
    shared: list[Offset]


def turned(offset: Offset, turn: int) -> Offset:
    """One of the eight ways to turn and mirror the plane."""
    x, y = offset
    if turn & 1:
        x = -x
    if turn & 2:
        y = -y
    return (y, x) if turn & 4 else (x, y)


def signs_of(picture: str) -> dict[Offset, str]:
    rows = picture.split("/")
    return {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}


def _variants(technique: Technique, picture: str) -> Iterator[tuple[object, _Pattern]]:
    """For each two of its numbers: how they stand, and the pattern as seen from the first."""
    signs = signs_of(picture)
    needs = {offset: int(sign) for offset, sign in signs.items() if sign.isdigit()}
    shared = [
        offset
        for offset, sign in signs.items()
        if sign in "#oM" and sum(steps_apart(offset, number) == 1 for number in needs) > 1
    ]
    for turn in TURNS:
        for left, top in needs:
            moved = {(x, y): turned((x - left, y - top), turn) for x, y in signs}
            seen = {moved[offset]: need for offset, need in needs.items()}
            pattern = _Pattern(technique, seen, [moved[offset] for offset in shared])
            for second in seen.keys() - {(0, 0)}:
                yield (technique.tier, second, seen[0, 0], seen[second]), pattern


@cache
def _catalogue() -> dict[object, list[_Pattern]]:
    """The largest patterns come first."""
    pictures = [(technique, picture) for technique in Technique for picture in technique.pictures]
    catalogue: dict[object, list[_Pattern]] = {}
    for technique, picture in sorted(pictures, key=lambda pair: -sum(map(str.isdigit, pair[1]))):
        for key, variant in _variants(technique, picture):
            catalogue.setdefault(key, []).append(variant)
    return catalogue


def _shared(numbers: Iterable[Number]) -> set[Index]:
    counts = Counter(cell for number in numbers for cell in number.cells)
    return {cell for cell, count in counts.items() if count > 1}


def name(
    used: Sequence[Number], numbers: Mapping[Index, Number], grid: Grid
) -> tuple[Technique, tuple[Number, ...]]:
    """The technique of two or more numbers, and the numbers of its pattern if it has one."""
    first, second, *others = used
    tier = Tier.MORE if others else Tier.TWO
    key = tier, grid.step_between(first.at, second.at), first.need, second.need
    for pattern in _catalogue().get(key, ()) if grid.shape.touches_block else ():
        needs = {grid.step_from(first.at, offset): need for offset, need in pattern.needs.items()}
        found = tuple(
            numbers[at] for at in needs if at in numbers and numbers[at].need == needs[at]
        )
        fits = len(found) == len(pattern.needs) and all(number in found for number in others)
        if fits and _shared(found) == {grid.step_from(first.at, at) for at in pattern.shared}:
            return pattern.technique, found
    return Technique.CHAIN if others else Technique.OVERLAP, ()

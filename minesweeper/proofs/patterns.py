"""Naming a deduction by the pattern of its numbers, turned or mirrored in any way."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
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
    shared: set[Offset]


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
            pattern = _Pattern(technique, seen, {moved[offset] for offset in shared})
            for second in seen.keys() - {(0, 0)}:
                yield (technique.tier, second, seen[0, 0], seen[second]), pattern


@cache
def _catalogue() -> dict[object, list[_Pattern]]:
    """The largest patterns come first."""
    pictures = [(technique, picture) for technique in Technique for picture in technique.pictures]
    catalogue: dict[object, list[_Pattern]] = {}
    for technique, picture in sorted(pictures, key=lambda pair: -sum(map(str.isdigit, pair[1]))):
        for key, variant in _variants(technique, picture):
            if variant not in catalogue.setdefault(key, []):  # A symmetric one comes twice.
                catalogue[key].append(variant)
    return catalogue


def name(
    used: Sequence[Number], numbers: Mapping[Index, Number], grid: Grid
) -> tuple[Technique, tuple[Number, ...]]:
    """The technique of two or more numbers, and the numbers of its pattern if it has one."""
    first, second, *others = used
    tier = Tier.MORE if others else Tier.TWO
    key = tier, grid.step_between(first.at, second.at), first.need, second.need
    for pattern in _catalogue().get(key, ()) if grid.shape.touches_block else ():
        found = []
        for offset, need in pattern.needs.items():
            number = numbers.get(grid.step_from(first.at, offset)) if any(offset) else first
            if not number or number.need != need:
                break
            found.append(number)
        else:
            shared = {cell for a, b in combinations(found, 2) for cell in a.cells & b.cells}
            fits = len(shared) == len(pattern.shared) and all(one in found for one in others)
            if fits and all(grid.step_from(first.at, at) in shared for at in pattern.shared):
                return pattern.technique, tuple(found)
    return Technique.CHAIN if others else Technique.OVERLAP, ()

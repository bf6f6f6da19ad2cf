"""What would follow from a mine on a safe cell, one number at a time, up to one that breaks."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from minesweeper.engine.grid import Index
from minesweeper.solver.clues import Clue

_MOST_PRESSING = 3


class Link(NamedTuple):
    """The number at `at` would make these cells mines, or safe."""

    at: Index
    cells: tuple[Index, ...]
    mines: bool


class Break(NamedTuple):
    """The number at `at` would have too many mines or too few, perhaps because of others."""

    at: Index
    too_many: bool
    pressed_by: tuple[Index, ...] = ()


def follow(clues: list[Clue], cell: Index) -> tuple[list[Link], Break | None]:
    """There is no break where it would take trying case after case to find one."""
    evident = {index for _, need, cells in clues if need == len(cells) for index in cells}
    clues, links = _settled(clues, evident | {cell}, True), list[Link]()
    while True:
        for at, need, cells in clues:
            if not 0 <= need <= len(cells):
                return links, Break(at, too_many=need < 0)
        forcing = next((c for c in clues if c.cells and c.need in (0, len(c.cells))), None)
        if not forcing:
            return links, next(_squeezes([clue for clue in clues if clue.cells]), None)
        links.append(Link(forcing.at, forcing.cells, forcing.need > 0))
        clues = _settled(clues, set(forcing.cells), forcing.need > 0)


def _settled(clues: list[Clue], known: set[Index], mines: bool) -> list[Clue]:
    def without(clue: Clue) -> Clue:
        left = tuple(cell for cell in clue.cells if cell not in known)
        return Clue(clue.at, clue.need - mines * (len(clue.cells) - len(left)), left)

    return list(map(without, clues))


def _squeezes(clues: list[Clue]) -> Iterator[Break]:
    """Numbers that others break between them, each through different cells."""
    for count in range(1, _MOST_PRESSING + 1):
        for at, need, cells in clues:
            own = set(cells)
            touching = [clue for clue in clues if clue.at != at and own.intersection(clue.cells)]
            for others in combinations(touching, count):
                shared = [cell for clue in others for cell in clue.cells if cell in own]
                if len(shared) > len(set(shared)):
                    continue
                most = sum(clue.need for clue in others)
                fewest = most - (sum(len(clue.cells) for clue in others) - len(shared))
                if not fewest <= need <= most + len(own) - len(shared):
                    yield Break(at, fewest > need, tuple(clue.at for clue in others))

"""Guesses that no later move could spare, such as a 50/50."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import isclose

from minesweeper.engine.grid import Grid, Index, indices_of
from minesweeper.solver.analysis import Survey

_MOST_CELLS = 20
_MOST_LAYOUTS = 2000

Layout = frozenset[Index]  # The mines of a region.


def can_never_be_settled(view: Survey, cell: Index) -> bool:
    """Whether this cell stays a guess, whatever the rest of the board turns out to be.

    Take a region around the cell, and grant the player every number outside it and the count of
    its mines. That sorts its layouts into sets that look alike. If the cell is still in doubt in
    each set, after opening what is safe there, nothing can ever settle it. Granting too much only
    errs towards "it may be settled", so a few likely regions are tried.
    """
    chances = view.chances
    if not (view.exact and 0 < chances[cell] < 1):
        return False
    grid = view.position.grid
    doubtful = {index for index, chance in chances.items() if 0 < chance < 1}
    twins = doubtful.intersection(grid.neighbours(cell))
    regions = [
        *({cell, twin} for twin in twins if isclose(chances[twin] + chances[cell], 1)),
        _region(
            grid, cell, {other for other in doubtful if isclose(chances[other], chances[cell])}
        ),
        _region(grid, cell, doubtful),
    ]
    return any(_stays_in_doubt(view, cell, region, doubtful) for region in regions if region)


def _region(grid: Grid, cell: Index, among: set[Index]) -> set[Index]:
    """Those that are joined to this cell by a shared neighbour. Empty if they are too many."""
    region, within = 1 << cell, grid.bits_at(among)
    while (wider := grid.grow(grid.grow(region) & grid.all_bits) & within) != region:
        region = wider
        if region.bit_count() > _MOST_CELLS:
            return set()
    return set(indices_of(grid.mask(region)))


def _stays_in_doubt(view: Survey, cell: Index, region: set[Index], doubtful: set[Index]) -> bool:
    grid = view.position.grid
    layouts = _layouts(view, region, doubtful)
    around = {other for member in region for other in grid.neighbours(member)} - region
    may_open = [other for other in around if view.chances.get(other) != 1]

    def alike(layouts: Iterable[Layout], opened: Iterable[Index]) -> Iterator[list[Layout]]:
        counted = [region.intersection(grid.neighbours(index)) for index in opened]
        sets = defaultdict[tuple[int, ...], list[Layout]](list)
        for mines in layouts:
            sets[len(mines), *(len(mines & cells) for cells in counted)].append(mines)
        return iter(sets.values())

    def in_doubt(layouts: list[Layout]) -> bool:
        if len({cell in mines for mines in layouts}) == 1:
            return False
        sets = list(alike(layouts, region.difference(*layouts)))
        return len(sets) == 1 or all(map(in_doubt, sets))

    return bool(layouts) and all(map(in_doubt, alike(layouts, may_open)))


def _layouts(view: Survey, region: set[Index], doubtful: set[Index]) -> list[Layout]:
    """All that the open numbers and the mine count allow, and maybe more. None if too many."""
    grid, show, certain = view.position.grid, view.position.show, set(view.mines)
    demands = [(doubtful, view.position.mines - len(certain))]
    for number in {other for member in region for other in grid.neighbours(member)}:
        if number not in view.chances:
            around = set(grid.neighbours(number))
            demands.append((around & doubtful, show[number] - len(around & certain)))
    layouts, decided = [Layout()], set[Index]()
    for member in sorted(region):
        decided.add(member)
        layouts += [mines | {member} for mines in layouts]
        for cells, need in demands:
            if member in cells:
                least = need - len(cells - decided)
                layouts = [mines for mines in layouts if least <= len(mines & cells) <= need]
        if len(layouts) > _MOST_LAYOUTS:
            return []
    return layouts

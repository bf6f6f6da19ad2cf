"""Perfect play where few enough layouts remain to try every line.

A dig loses the layouts that have a mine there, and its number sorts the rest into pieces. Play
wins a layout once it stands alone in its piece, and the best dig is the one that wins the most.
"""

from itertools import combinations
from typing import NamedTuple

from minesweeper.engine.grid import Grid, Index, low_bits
from minesweeper.solver.budget import Budget
from minesweeper.solver.sweep import Part, trace

LayoutSet = int  # A bit for each layout that fits the position.


class Option(NamedTuple):
    """A cell to dig."""

    cell: Index
    safe_in: LayoutSet
    showing: list[LayoutSet]  # One for each number that the cell can show.


def best_dig(grid: Grid, parts: list[Part], free: list[Index], mines: int, budget: Budget) -> Index:
    """The cell that wins the most layouts of `mines` mines over these parts and free cells."""
    cells = [cell for part in parts for cell in part.cells] + free
    layouts = _layouts(parts, len(free), mines, budget)
    everything = low_bits(len(layouts))
    table = "".join(layouts)  # A row for each layout, so a cell's column spells a LayoutSet.
    mine_in = {cell: int(table[i :: len(cells)], 2) for i, cell in enumerate(cells)}
    options = [_option(grid, cell, mine_in, everything) for cell in sorted(cells)]
    _, best = _search(everything, options, {}, budget)
    return best or max(options, key=lambda option: option.safe_in.bit_count()).cell


def _arrangements(cells: int, mines: int) -> list[str]:
    return [
        "".join("1" if cell in chosen else "0" for cell in range(cells))
        for chosen in combinations(range(cells), mines)
    ]


def _part_layouts(part: Part, budget: Budget) -> list[str]:
    """Every path through the part's sweep, built from its end."""
    budget.spend(sum(part.ways) * len(part.groups) / 20)
    layers, _ = trace(part.clues, budget)
    endings = {0: [""]}
    for layer in reversed(layers):
        before: dict[int, list[str]] = {}
        for source, mines, _, target in layer.edges:
            if target in endings:
                heads = _arrangements(len(layer.cells), mines)
                before.setdefault(source, []).extend(
                    head + tail for head in heads for tail in endings[target]
                )
        endings = before
    return endings[0]


def _layouts(parts: list[Part], free: int, mines: int, budget: Budget) -> list[str]:
    """Each layout as a string with a 1 for each mine."""
    layouts = [("", mines)]
    for number, part in enumerate(parts, 1):
        fewest = sum(later.fewest for later in parts[number:])
        most = fewest + free + sum(len(later.ways) - 1 for later in parts[number:])
        tails = [(tail, tail.count("1")) for tail in _part_layouts(part, budget)]
        budget.spend(len(layouts) * len(tails) / 10)
        layouts = [
            (head + tail, left - used)
            for head, left in layouts
            for tail, used in tails
            if fewest <= left - used <= most
        ]
    rests = {left: _arrangements(free, left) for left in {left for _, left in layouts}}
    return [head + tail for head, left in layouts for tail in rests[left]]


def _option(
    grid: Grid, index: Index, mine_in: dict[Index, LayoutSet], everything: LayoutSet
) -> Option:
    """Neighbour by neighbour, the layouts with a mine there move up to the next number."""
    safe_in = everything & ~mine_in[index]
    by_count = [safe_in]
    for step in grid.offsets[index]:
        if mined := mine_in.get(index + step):
            pairs = zip([*by_count, 0], [0, *by_count], strict=True)
            by_count = [same & ~mined | fewer & mined for same, fewer in pairs]
    return Option(index, safe_in, [layouts for layouts in by_count if layouts])


def _informative(layouts: LayoutSet, options: list[Option]) -> list[tuple[int, Option]]:
    """The cells that can show more than one number, with their safe layouts, the safest first."""
    informative = []
    for option in options:
        if safe := layouts & option.safe_in:
            for shown in option.showing:
                if piece := safe & shown:
                    if piece != safe:
                        informative.append((safe.bit_count(), option))
                    break
    return sorted(informative, reverse=True)


def _search(
    layouts: LayoutSet, options: list[Option], known: dict[LayoutSet, int], budget: Budget
) -> tuple[int, Index]:
    """How many of these layouts best play wins, and the cell to dig (0 if no dig tells more)."""
    budget.spend(2 + len(options) / 5)
    informative = _informative(layouts, options)
    options = [option for _, option in informative]
    if not informative:
        return 1, 0
    best = choice = 0
    for survivors, option in informative:
        wins = survivors
        for shown in option.showing:
            if wins <= best:
                break
            piece = layouts & shown
            if piece.bit_count() > 1:
                if piece not in known:
                    known[piece], _ = _search(piece, options, known, budget)
                wins -= piece.bit_count() - known[piece]
        if wins > best:
            best, choice = wins, option.cell
        if survivors == layouts.bit_count():
            break  # A dig that is sure to be safe is never a mistake.
    return best, choice

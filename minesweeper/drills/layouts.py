"""Small boards on which a technique is likely to come up."""

from collections.abc import Iterable
from functools import cache
from itertools import compress, product
from random import Random

from minesweeper.drills.cuts import small_grid
from minesweeper.engine.cell import steps_apart
from minesweeper.engine.grid import CellSet, Grid, grid_of
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.generator.draw import below, choose, one_of
from minesweeper.generator.logic import Attempt
from minesweeper.proofs.patterns import Offset, signs_of
from minesweeper.proofs.techniques import Technique

_SIZES = ((7, 5), (7, 6), (8, 5), (8, 6), (9, 6))
_SMALL_SIZES = ((6, 5), (6, 4), (7, 4), (7, 5))


def layout_for(
    technique: Technique | None, reduced: bool, source: Random, shape: str = SQUARE
) -> Attempt:
    """A board with its first cells open. One in four to six of the other cells is a mine."""
    small = technique in (Technique.ONE_NUMBER, Technique.COUNT, None)
    # With fewer cells shared, the rim of a single opening hardly ever needs these.
    is_long = technique in (Technique.CHAIN, Technique.SUPPOSE)
    scattered = is_long and not SHAPES[shape].touches_block
    grid = small_grid(_SMALL_SIZES if small or scattered else _SIZES, shape, source)
    opened = choose(grid.all_bits, 1, source)
    if technique and technique.pictures:
        mines, opened, fixed = _plant(grid, one_of(technique.pictures, source), reduced, source)
    elif scattered:
        mines = 0
        opened = fixed = choose(grid.all_bits, grid.all_bits.bit_count() // 4, source)
    else:
        mines = 0
        fixed = grid.grow(opened)
    field = grid.all_bits & ~fixed & ~opened
    mines |= choose(field, max(1, field.bit_count() * (17 + below(12, source)) // 100), source)
    return Attempt(grid, mines, opened)


def layout_with_a_pair(source: Random) -> Attempt:
    """Two cells with one mine lie between the top edge and a wall of mines, beside open cells."""
    grid = grid_of(*one_of(_SMALL_SIZES, source))
    x = 3 + below(grid.width - 3, source)

    def bits(columns: Iterable[int], rows: Iterable[int]) -> CellSet:
        return sum(1 << grid.index(*cell) for cell in product(columns, rows))

    pair = bits([x], [1, 2])
    wall = bits([x - 1, x, x + 1], [3])
    opened = bits([x - 2, x - 1], [1, 2])
    field = grid.all_bits & ~pair & ~wall & ~opened
    others = choose(field, 2 + below(3, source), source)
    return Attempt(grid, wall | choose(pair, 1, source) | others, opened)


def _plant(
    grid: Grid, picture: str, reduced: bool, source: Random
) -> tuple[CellSet, CellSet, CellSet]:
    """The mines of a pattern, the cells that are open, and all that it decides."""
    signs = signs_of(picture)
    width = 1 + max(x for x, _ in signs)
    height = 1 + max(y for _, y in signs)
    left = 1 + below(max(1, grid.width - width + 1), source)
    top = 1 + below(grid.height - height + 1, source)

    def bits(offsets: list[Offset]) -> CellSet:
        return sum(1 << grid.index(left + x, top + y) for x, y in offsets)

    numbers = bits([offset for offset, sign in signs.items() if sign.isdigit()])
    hidden = bits([offset for offset, sign in signs.items() if sign in "#oM"])
    around = grid.grow(numbers) & grid.all_bits & ~hidden & ~numbers
    wanted = 1 + below(2, source)  # Drawn for plain forms too, so that seeds keep their drills.
    known = choose(around, wanted, source) if reduced else 0
    mines = bits(one_of(_fillings(picture), source)) | known
    around |= grid.grow(around) & grid.all_bits & ~grid.grow(hidden)  # An opening lies behind it.
    return mines, (numbers | around) & ~known, numbers | hidden | around


@cache
def _fillings(picture: str) -> list[list[Offset]]:
    """Each way to lay the mines that a pattern's numbers need."""
    signs = signs_of(picture)
    certain = [offset for offset, sign in signs.items() if sign == "M"]
    undecided = [offset for offset, sign in signs.items() if sign == "#"]
    needs = {offset: int(sign) for offset, sign in signs.items() if sign.isdigit()}
    fillings = []
    for choice in product((False, True), repeat=len(undecided)):
        mines = [*certain, *compress(undecided, choice)]
        counts = {at: sum(steps_apart(at, mine) == 1 for mine in mines) for at in needs}
        if counts == needs:
            fillings.append(mines)
    return fillings


def plainer(stalled: Attempt, source: Random) -> Attempt:
    """The same board with one of the mines that were found taken out, and perhaps another moved."""
    grid = stalled.grid
    found = stalled.mines & ~stalled.hidden_mines
    gone = choose(found & grid.grow(grid.grow(stalled.hidden_safe)), 1, source)
    changed = choose(stalled.hidden_safe | stalled.hidden_mines, below(3, source), source)
    return Attempt(grid, stalled.mines ^ gone ^ changed, stalled.opened | gone)

"""Small boards on which a technique is likely to come up."""

from functools import cache
from itertools import product
from random import Random

from minesweeper.engine.grid import CellSet, Grid, grid_of
from minesweeper.generator.draw import below, choose, one_of
from minesweeper.generator.logic import Attempt
from minesweeper.notation.cell import steps_apart
from minesweeper.proofs.shapes import Offset, signs_of
from minesweeper.proofs.techniques import Technique

_SIZES = ((7, 5), (7, 6), (8, 5), (8, 6), (9, 6))
_SMALL_SIZES = ((6, 5), (6, 4), (7, 4), (7, 5))


def layout_for(technique: Technique | None, reduced: bool, source: Random) -> Attempt:
    """A board with its first cells open. One in four to six of the other cells is a mine."""
    small = technique in (Technique.ONE_NUMBER, Technique.COUNT, None)
    grid = grid_of(*one_of(_SMALL_SIZES if small else _SIZES, source))
    mines, opened, fixed = 0, choose(grid.all_bits, 1, source), 0
    if technique and technique.shapes:
        mines, opened, fixed = _plant(grid, one_of(technique.shapes, source), reduced, source)
    else:
        fixed = grid.grow(opened)
    field = grid.all_bits & ~fixed & ~opened
    mines |= choose(field, max(1, field.bit_count() * (17 + below(12, source)) // 100), source)
    return Attempt(grid, mines, opened)


def _plant(
    grid: Grid, shape: str, reduced: bool, source: Random
) -> tuple[CellSet, CellSet, CellSet]:
    """The mines of a shape, the cells that are open, and all that it decides."""
    signs = signs_of(shape)
    width, height = (max(place[axis] for place in signs) + 1 for axis in (0, 1))
    left = 1 + below(max(1, grid.width - width + 1), source)
    top = 1 + below(grid.height - height + 1, source)

    def bits(places: list[Offset]) -> CellSet:
        return sum(1 << grid.index(left + x, top + y) for x, y in places)

    numbers = bits([place for place in signs if signs[place].isdigit()])
    hidden = bits([place for place in signs if signs[place] in "#oM"])
    around = grid.grow(numbers) & grid.all_bits & ~hidden & ~numbers
    known = choose(around, (1 + below(2, source)) * reduced, source)
    mines = bits(one_of(_fillings(shape), source)) | known
    around |= grid.grow(around) & grid.all_bits & ~grid.grow(hidden)  # An opening lies behind it.
    return mines, (numbers | around) & ~known, numbers | hidden | around


@cache
def _fillings(shape: str) -> list[list[Offset]]:
    """Each way to lay the mines that a shape's numbers need."""
    signs = signs_of(shape)
    options = [{"M": [[p]], "#": [[], [p]]}.get(sign, [[]]) for p, sign in signs.items()]
    layouts = ([place for places in choice for place in places] for choice in product(*options))
    return [
        mines
        for mines in layouts
        if all(
            sum(steps_apart(place, mine) == 1 for mine in mines) == int(sign)
            for place, sign in signs.items()
            if sign.isdigit()
        )
    ]


def plainer(stalled: Attempt, source: Random) -> Attempt:
    """The same board with one of the mines that were found taken out, and perhaps another moved."""
    grid, found = stalled.grid, stalled.mines & ~stalled.hidden_mines
    gone = choose(found & grid.grow(grid.grow(stalled.hidden_safe)), 1, source)
    changed = choose(stalled.hidden_safe | stalled.hidden_mines, below(3, source), source)
    return Attempt(grid, stalled.mines ^ gone ^ changed, stalled.opened | gone)

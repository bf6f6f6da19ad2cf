"""From a position to clues, settling on the way all that single numbers settle."""

from typing import NamedTuple

from minesweeper.engine.grid import Index, Lanes, Mask, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG, HIDDEN, IS_OPEN, OPEN, SHOWN, selector

# Each pass covers the whole board, so a long chain of deductions is left to `reduce`.
_MAX_PASSES = 40
_IS_UNKNOWN = selector((HIDDEN, FLAG))
_IS_SHOWN = selector((SHOWN,))
_NUMBER = bytes(value if value in OPEN else 0 for value in range(256))


class Clue(NamedTuple):
    """Exactly `need` of `cells` are mines, says the number at index `at`."""

    at: Index
    need: int
    cells: tuple[Index, ...]


class ContradictionError(Exception):
    """No layout meets the number at index `at` or, where that is None, the mine count."""

    def __init__(self, at: Index | None, too_few_mines: bool = False) -> None:
        self.at, self.too_few_mines = at, too_few_mines


class Frontier(NamedTuple):
    """The clues that are still open, and the cells that single numbers do and don't settle."""

    clues: list[Clue]
    unknown: Mask
    safe: Mask
    mines: Mask


def settle(position: Position, passes: int = _MAX_PASSES, listing: bool = True) -> Frontier:
    """Apply the two single-number rules to every number at once.

    A number that is `met` has all its mines, so its other neighbours are safe. One that is `tight`
    needs all the room that it has, so they are mines. Lanes of 0 and 1 serve as sets of cells.
    """
    grid, show = position.grid, position.show
    numbers = grid.lanes(show.translate(_NUMBER))
    opened = grid.lanes(show.translate(IS_OPEN))
    unknown = grid.lanes(show.translate(_IS_UNKNOWN))
    mines = grid.lanes(show.translate(_IS_SHOWN))
    closed = unknown | mines
    ones = grid.lanes(b"\1" * grid.size)
    sixteens = ones << 4

    def at_least(a: Lanes, b: Lanes, among: Lanes) -> Lanes:
        """Where a >= b. Counts are under 16, so 16 + a - b keeps its bit for 16 just there."""
        return (a + sixteens - b) >> 4 & among

    found = grid.block_sums(mines)
    while True:
        room = grid.block_sums(unknown)
        active = at_least(room, ones, opened)
        met = at_least(found, numbers, active)
        tight = at_least(numbers, found + room, active)
        if not (passes and (met or tight)):
            break
        passes -= 1
        if met:
            unknown ^= at_least(grid.block_sums(met), ones, unknown)
        if tight:
            new_mines = at_least(grid.block_sums(tight), ones, unknown)
            mines |= new_mines
            unknown ^= new_mines
            found = grid.block_sums(mines)

    if broken := opened ^ at_least(numbers, found, at_least(found + room, numbers, opened)):
        raise ContradictionError(grid.array(broken).index(1))
    left = grid.array(unknown)
    clues = []
    if listing:
        found &= active * 0xFF  # The sums around a mine in the border reach past the array.
        have, offsets = grid.array(found), grid.offsets
        clues = [
            Clue(at, show[at] - have[at], tuple([at + by for by in offsets[at] if left[at + by]]))
            for at in indices_of(grid.array(active))
        ]
    return Frontier(clues, left, grid.array(closed ^ unknown ^ mines), grid.array(mines))


def clues_by_cell(clues: list[Clue]) -> dict[Index, list[int]]:
    """For each cell, the places in `clues` of those that touch it."""
    touching: dict[Index, list[int]] = {}
    for place, clue in enumerate(clues):
        for cell in clue.cells:
            if cell in touching:
                touching[cell].append(place)
            else:
                touching[cell] = [place]
    return touching

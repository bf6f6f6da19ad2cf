"""Play a known layout by logic alone, on whole bit sets at a time.

Knowing the mines saves all counting. A number settles its undecided neighbours exactly when they
are all mines or all safe. Two numbers settle the cells that they don't share exactly when those
of one are all mines and those of the other all safe.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from minesweeper.engine.grid import CellSet, Grid, Lanes, Mover, low_bits
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import Step
from minesweeper.engine.show import BORDER, HIDDEN, SHOWN
from minesweeper.solver.analysis import survey

_SOLVER_BUDGET = 20_000


class _Pairing(NamedTuple):
    """A way in which two numbers overlap. A side is a place in the shape's steps."""

    to_second: Mover
    to_first: Mover
    first_sides: list[int]  # Those that it has alone.
    second_sides: list[int]


@lru_cache(maxsize=8)
def _pairings(grid: Grid) -> tuple[list[_Pairing], list[_Pairing]]:
    """Those that share the most, and the others. One shared cell settles nothing new."""
    steps = grid.shape.steps
    block = {grid.shortest(step) for step in (*steps, (0, 0))}

    def between(a: Step, b: Step) -> Step:
        return grid.shortest((b[0] - a[0], b[1] - a[1]))

    def alone(apart: Step) -> list[int]:
        return [side for side, step in enumerate(steps) if between(apart, step) not in block]

    pairings = []
    for apart, shared in Counter(between(a, b) for a in steps for b in steps).items():
        back = between(apart, (0, 0))
        if shared > 1 and apart != (0, 0):
            pairings.append(
                _Pairing(grid.mover(apart), grid.mover(back), alone(apart), alone(back))
            )
    fewest = min((len(pairing.first_sides) for pairing in pairings), default=0)
    return (
        [pairing for pairing in pairings if len(pairing.first_sides) == fewest],
        [pairing for pairing in pairings if len(pairing.first_sides) > fewest],
    )


@lru_cache(maxsize=8)
def _sides(grid: Grid) -> tuple[list[Mover], list[Mover]]:
    """To the neighbour on each side, and back from it."""
    steps = grid.shape.steps
    return list(map(grid.mover, steps)), [grid.mover((-dx, -dy)) for dx, dy in steps]


class Attempt:
    """How far logic has come on a layout. `work` counts steps of about a microsecond."""

    def __init__(self, grid: Grid, mines: CellSet, opened: CellSet) -> None:
        self.grid = grid
        self.mines = mines
        self.opened = opened
        self.hidden_mines = mines
        self.hidden_safe = grid.all_bits & ~mines & ~self.opened
        self.work = 8.0
        self.exact = True  # Whether full logic has always been within its budget.

    @property
    def cleared(self) -> bool:
        """Once every mine is found, the rest is safe."""
        return not (self.hidden_safe and self.hidden_mines)

    def open_around_blanks(self) -> None:
        """Open only what the game itself would open around the blank cells."""
        grid = self.grid
        blanks = grid.all_bits & ~grid.grow(self.mines)
        self.decide(grid.grow(grid.spread(self.opened & blanks, blanks)))

    def use_single_numbers(self) -> None:
        """Open around the numbers that touch no undecided mine; mark around those that touch no
        undecided safe cell."""
        grow = self.grid.grow
        passes = 0
        opened = self.opened
        safe = self.hidden_safe
        mines = self.hidden_mines
        while True:
            away_from_mines = ~grow(mines)
            while new_safe := grow(opened & away_from_mines) & safe:
                opened |= new_safe
                safe ^= new_safe
                passes += 1
            new_mines = grow(opened & ~grow(safe)) & mines
            passes += 3
            if not new_mines:
                break
            mines ^= new_mines
        self.opened = opened
        self.hidden_safe = safe
        self.hidden_mines = mines
        self.work += passes * (0.5 + self.grid.size / 3000)

    def use_two_numbers(self) -> bool:
        """Try each way to overlap on every pair at once. Returns whether a cell was settled."""
        grid = self.grid
        undecided = self.hidden_safe | self.hidden_mines
        numbers = self.opened & grid.grow(undecided)
        outwards, back = _sides(grid)
        # By side: the cells whose neighbour on that side is safe, or a mine.
        safe_at = [move(self.hidden_safe) for move in back]
        mine_at = [move(self.hidden_mines) for move in back]
        settling = [0] * len(back)  # By side: the numbers whose neighbour on that side is settled.
        settled = tried = 0
        # The closest pairings settle the most, so the others are tried only if these fail.
        for pairings in _pairings(grid):
            for to_second, to_first, first_sides, second_sides in pairings:
                sees_safe = sees_mine = 0
                for side in first_sides:
                    sees_safe |= safe_at[side]
                for side in second_sides:
                    sees_mine |= mine_at[side]
                # The first number has only mines to itself, and the second only safe cells.
                if second := to_second(numbers & ~sees_safe) & numbers & ~sees_mine:
                    first = to_first(second)
                    for side in first_sides:
                        settling[side] |= first
                    for side in second_sides:
                        settling[side] |= second
            for side, move in enumerate(outwards):
                settled |= move(settling[side]) & undecided
            tried += len(pairings)
            if settled:
                break
        self.work += (tried + 6) * (1 + grid.size / 2500)
        return self.decide(settled)

    def is_stuck(self, two_numbers: bool = True) -> bool:
        """Play all that one or also two numbers prove, and say whether cells are left."""
        self.use_single_numbers()
        while two_numbers and not self.cleared and self.use_two_numbers():
            self.use_single_numbers()
        return not self.cleared

    def use_full_logic(self) -> bool:
        result = survey(self.position(), _SOLVER_BUDGET)
        self.work += 100 + self.grid.size / 4 + 20 * len(result.frontier.clues)
        if not result.solution.exact:
            self.work += _SOLVER_BUDGET
            self.exact = False
        proven = self.grid.bits_at(result.safe + result.mines)
        return self.decide(proven & (self.hidden_safe | self.hidden_mines))

    def move_mines(self, sources: CellSet, targets: CellSet) -> None:
        """Move undecided mines. No deduction so far leans on an undecided cell, so all hold."""
        self.mines ^= sources | targets
        self.hidden_mines ^= sources | targets
        self.hidden_safe ^= sources | targets
        self.work += 15 + self.grid.size / 200

    def decide(self, cells: CellSet) -> bool:
        self.opened |= cells & self.hidden_safe
        self.hidden_safe &= ~cells
        self.hidden_mines &= ~cells
        return bool(cells)

    def position(self, found_as: int = SHOWN) -> Position:
        """Each term fills the lanes of other cells. Times 0xFF, a 1 keeps its whole lane."""
        grid = self.grid

        def lanes(cells: CellSet) -> Lanes:
            return grid.lanes(grid.mask(cells))

        show = (
            (grid.block_sums(lanes(self.mines)) & lanes(self.opened) * 0xFF)
            + lanes(self.hidden_safe | self.hidden_mines) * HIDDEN
            + lanes(self.mines & ~self.hidden_mines) * found_as
            + lanes(~grid.all_bits & low_bits(grid.size)) * BORDER
        )
        mines = self.mines.bit_count()
        return Position(grid.width, grid.height, mines, grid.array(show), grid.shape_name)

"""Play a known layout by logic alone, on whole bit sets at a time.

Knowing the mines saves all counting. A number settles its undecided neighbours exactly when they
are all mines or all safe. Two numbers settle the cells that they don't share exactly when those
of one are all mines and those of the other all safe.
"""

from functools import lru_cache

from minesweeper.engine.grid import CellSet, Grid, Lanes, low_bits, shifted
from minesweeper.engine.position import Position
from minesweeper.engine.show import BORDER, HIDDEN, SHOWN
from minesweeper.notation.cell import steps_apart

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
_SOLVER_BUDGET = 20_000
# The nearest pairings settle the most, so the others are tried only if these settle nothing.
_SIDE_BY_SIDE = 4
_ALL_PAIRINGS = 24


@lru_cache(maxsize=8)
def _pairings(stride: int) -> list[tuple[int, list[int], list[int]]]:
    """For each way that two numbers overlap: their offset, and the sides that each has alone.

    A side is a place in `Grid.offsets`.
    """

    def alone(dx: int, dy: int) -> list[int]:
        return [i for i, side in enumerate(_AROUND) if steps_apart(side, (dx, dy)) > 1]

    apart = [(dx, dy) for dy in range(-2, 3) for dx in range(-2, 3) if dx or dy]
    apart.sort(key=lambda step: step[0] ** 2 + step[1] ** 2)
    return [(dy * stride + dx, alone(dx, dy), alone(-dx, -dy)) for dx, dy in apart]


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
        # By side: the cells whose neighbour on that side is safe, or a mine.
        safe_at = [shifted(self.hidden_safe, -step) for step in grid.offsets]
        mine_at = [shifted(self.hidden_mines, -step) for step in grid.offsets]
        settling = [0] * 8  # By side: the numbers whose neighbour on that side is settled.
        settled = 0
        for tried, (apart, first_sides, second_sides) in enumerate(_pairings(grid.stride), 1):
            sees_safe = sees_mine = 0
            for side in first_sides:
                sees_safe |= safe_at[side]
            for side in second_sides:
                sees_mine |= mine_at[side]
            # The first number has only mines to itself, and the second only safe cells.
            if second := shifted(numbers & ~sees_safe, apart) & numbers & ~sees_mine:
                first = shifted(second, -apart)
                for side in first_sides:
                    settling[side] |= first
                for side in second_sides:
                    settling[side] |= second
            if tried in (_SIDE_BY_SIDE, _ALL_PAIRINGS):
                for side, step in enumerate(grid.offsets):
                    settled |= shifted(settling[side], step) & undecided
                if settled:
                    break
        self.work += (tried + 6) * (1 + grid.size / 2500)
        return self.decide(settled)

    def use_full_logic(self) -> bool:
        from minesweeper.solver.analysis import survey  # Only hard boards need the solver.

        result = survey(self.position(), _SOLVER_BUDGET)
        self.work += 100 + self.grid.size / 4 + 20 * len(result.frontier.clues)
        if not result.solution.exact:
            self.work += _SOLVER_BUDGET
            self.exact = False
        proven = bytearray(self.grid.size)
        for index in result.safe + result.mines:
            proven[index] = 1
        return self.decide(self.grid.bits(proven) & (self.hidden_safe | self.hidden_mines))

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

    def position(self) -> Position:
        """Each term fills the lanes of other cells. Times 0xFF, a 1 keeps its whole lane."""
        grid = self.grid

        def lanes(cells: CellSet) -> Lanes:
            return grid.lanes(grid.mask(cells))

        show = (
            (grid.block_sums(lanes(self.mines)) & lanes(self.opened) * 0xFF)
            + lanes(self.hidden_safe | self.hidden_mines) * HIDDEN
            + lanes(self.mines & ~self.hidden_mines) * SHOWN
            + lanes(~grid.all_bits & low_bits(grid.size)) * BORDER
        )
        return Position(grid.width, grid.height, self.mines.bit_count(), grid.array(show))

"""The solver's front door: every proof and every chance in a position."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import NamedTuple, TypeVar

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import Index, Mask, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import SHOWN
from minesweeper.errors import InputError, expect
from minesweeper.solver.budget import DEFAULT_BUDGET, Budget, OverBudgetError
from minesweeper.solver.clues import ContradictionError, Frontier, settle
from minesweeper.solver.solution import Solution, solve

T = TypeVar("T")

_USUAL_DENSITY = 0.18
_QUICK_BUDGET = 10_000


class Analysis(NamedTuple):
    probabilities: Mapping[Cell, float]
    safe: frozenset[Cell]
    mines: frozenset[Cell]
    exact: bool


class Odds(NamedTuple):
    chances: "array[float]"  # By index. An array crosses between processes at once.
    exact: bool


class Survey:
    """An analysis by array index, with the working kept for the guesser and the coach."""

    hurried = False  # A key is waiting for the answer.

    def __init__(self, position: Position, frontier: Frontier, solution: Solution) -> None:
        self.position, self.frontier, self.solution = position, frontier, solution
        self._inside = position.grid.inside

    def take_time(self) -> None:
        """Call before work that may take longer than a frame."""
        if self.hurried:
            raise OverBudgetError

    def proven(self, chance: float) -> Mask:
        """The cells whose chance is 0, or 1, with those past an open side."""
        frontier, solution = self.frontier, self.solution
        mask = bytearray(frontier.mines if chance else frontier.safe)
        if solution.free and solution.free_chance == chance:
            for index in self.free:
                mask[index] = 1
        for cells, own in solution.chances:
            if own == chance:
                for index in cells:
                    mask[index] = 1
        return mask

    @property
    def free(self) -> list[Index]:
        """The unsettled cells that touch no clue."""
        touched = {index for cells, _ in self.solution.chances for index in cells}
        return [index for index in indices_of(self.frontier.unknown) if index not in touched]

    @cached_property
    def safe(self) -> list[Index]:
        return [index for index in indices_of(self.proven(0)) if self._inside[index]]

    @cached_property
    def mines(self) -> list[Index]:
        return [index for index in indices_of(self.proven(1)) if self._inside[index]]

    @cached_property
    def chances(self) -> dict[Index, float]:
        return self._chances(range(len(self._inside)), self.safe, self.mines)

    def _chances(self, names: Sequence[T], safe: Iterable[T], mines: Iterable[T]) -> dict[T, float]:
        """Under the name that each index has. The cells past an open side are left out."""
        chances = dict.fromkeys(compress(names, self.frontier.unknown), self.solution.free_chance)
        for cells, chance in self.solution.chances:
            for index in cells:
                chances[names[index]] = chance
        chances |= dict.fromkeys(safe, 0.0)
        chances |= dict.fromkeys(mines, 1.0)
        if self.position.open_sides:
            for index in indices_of(self._inside, 0):
                chances.pop(names[index], None)
        return chances

    @property
    def hidden_mines(self) -> list[Index]:
        return [index for index in self.mines if self.position.show[index] != SHOWN]

    @property
    def exact(self) -> bool:
        return self.solution.exact and self.position.can_count

    def odds(self) -> Odds:
        chances = array("d", [0.0]) * self.position.grid.size
        for index, chance in self.chances.items():
            chances[index] = chance
        return Odds(chances, self.exact)

    def analysis(self) -> Analysis:
        cells = self.position.grid.cells
        safe, mines = (frozenset(compress(cells, self.proven(chance))) for chance in (0, 1))
        chances = self._chances(cells, safe, mines)
        if self.position.open_sides:
            return Analysis(chances, safe.intersection(chances), mines.intersection(chances), False)
        return Analysis(chances, safe, mines, self.solution.exact)


def analyze(
    position: Position, *, trust_flags: bool = False, budget: int | None = DEFAULT_BUDGET
) -> Analysis:
    """Each hidden cell's chance of a mine, and the cells that are provably safe or mines.

    `budget` bounds the work, in steps of about a microsecond; None lifts the bound. Past it the
    chances are estimates and `exact` is false, while `safe` and `mines` hold only what is proven.
    """
    if budget is not None and not (isinstance(budget, int | float) and budget >= 0):
        raise InputError(f"a budget is a number of steps from 0 up, or None, not {budget!r}")
    expect(position, Position, "game.position or Position.parse(text)")
    return survey(position.with_flags_as(SHOWN) if trust_flags else position, budget).analysis()


def survey(position: Position, budget: int | None = DEFAULT_BUDGET) -> Survey:
    try:
        frontier = settle(position)
        room = frontier.unknown.count(1)
        mines = position.mines - frontier.mines.count(1)
        if not position.can_count:
            # Pretend that there are so many more cells that the mine count can prove nothing.
            room += 20 * room + 1000
            mines = round(_USUAL_DENSITY * room)
        solution = solve(frontier.clues, room, mines, position.grid.stride, Budget(budget))
    except ContradictionError as error:
        raise InputError(f"no layout fits this position: {_cause(position, error)}") from None
    return Survey(position, frontier, solution)


def fits(position: Position) -> bool:
    """False only where a quick search shows that no layout fits."""
    try:
        survey(position, _QUICK_BUDGET)
    except InputError:
        return False
    return True


def _cause(position: Position, error: ContradictionError) -> str:
    if error.at is not None:
        cell = cell_name(position.grid.cell(error.at))
        return f"the {position.show[error.at]} at {cell} can't be met"
    fault = "too low for what it shows" if error.too_few_mines else "one that its numbers rule out"
    return f"the mine count, {position.mines}, is {fault}"

"""The solver's front door: every proof and every chance in a position."""

from array import array
from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import SHOWN
from minesweeper.errors import InputError, expect
from minesweeper.solver.budget import DEFAULT_BUDGET, Budget, OverBudgetError
from minesweeper.solver.clues import ContradictionError, Frontier, settle
from minesweeper.solver.solution import Solution, solve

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


class Survey(NamedTuple):
    """An analysis by array index, with the working kept for the guesser and the coach."""

    position: Position
    frontier: Frontier
    solution: Solution
    chances: dict[Index, float]
    beyond: Mapping[Index, float]  # The chances of the cells past an open side.
    hurried: bool = False  # A key is waiting for the answer.

    def take_time(self) -> None:
        """Call before work that may take longer than a frame."""
        if self.hurried:
            raise OverBudgetError

    @property
    def safe(self) -> list[Index]:
        return sorted(index for index, chance in self.chances.items() if chance == 0)

    @property
    def mines(self) -> list[Index]:
        return sorted(index for index, chance in self.chances.items() if chance == 1)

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
        cell = self.position.grid.cells.__getitem__
        chances = dict(zip(map(cell, self.chances), self.chances.values(), strict=True))
        safe = frozenset(map(cell, self.safe))
        mines = frozenset(map(cell, self.mines))
        return Analysis(chances, safe, mines, self.solution.exact and not self.beyond)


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
    unknown = compress(range(len(frontier.unknown)), frontier.unknown)
    chances = dict.fromkeys(unknown, solution.free_chance)
    for cells, chance in solution.chances:
        for index in cells:
            chances[index] = chance
    chances.update(dict.fromkeys(indices_of(frontier.safe), 0.0))
    chances.update(dict.fromkeys(indices_of(frontier.mines), 1.0))
    beyond = {}
    if position.open_sides:
        inside = position.grid.inside
        beyond = {index: chances.pop(index) for index in list(chances) if not inside[index]}
    return Survey(position, frontier, solution, chances, beyond)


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

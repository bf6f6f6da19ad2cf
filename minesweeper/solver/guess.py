"""The cell to open next."""

import math
from contextlib import suppress
from itertools import combinations

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import HIDDEN
from minesweeper.errors import InputError, expect
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.budget import Budget, OverBudgetError
from minesweeper.solver.endgame import best_dig
from minesweeper.solver.lookahead import best_guess, unknown_neighbours, walls_between
from minesweeper.solver.sweep import Part

# Together these keep a hint on Expert under 50 ms.
_ENDGAME_LAYOUTS = 1000
_ENDGAME_BUDGET = 12_000
_LOOKAHEAD_BUDGET = 12_000
_LOOKAHEAD_CELLS = 10_000


def best_move(position: Position) -> Cell:
    """A safe cell where there is one, and otherwise the guess most likely to win the game.

    Flags are not trusted, so the cell may carry a wrong one.
    """
    expect(position, Position, "game.position or Position.parse(text)")
    view = survey(position)
    safe = view.safe
    unflagged = [index for index in safe if position.show[index] == HIDDEN]
    index = (unflagged or safe)[0] if safe else guess(view)
    if index is None:
        raise InputError("nothing is left to dig in this position")
    return position.grid.cell(index)


def guess(view: Survey) -> Index | None:
    """The best cell of a position that has no safe one; None where only mines are hidden."""
    unknown = sorted(index for index, chance in view.chances.items() if chance < 1)
    if not unknown:
        return None
    if not view.position.can_count:
        return _safest(view, unknown)
    view.take_time()
    if not view.solution.exact or len(unknown) > _LOOKAHEAD_CELLS:
        return _safest(view, unknown)
    view = _with_mines_shown(view)
    solution, grid, free = view.solution, view.position.grid, view.free
    with suppress(OverBudgetError):
        budget = Budget(_ENDGAME_BUDGET)
        if solution.log_layouts < math.log(_ENDGAME_LAYOUTS + 0.5):
            return best_dig(grid, solution.parts, free, solution.mines, budget)
        for part in solution.parts:
            if _sealed(view, part):
                return best_dig(grid, [part], [], part.fewest, budget)
    if cell := _coin_flip(view):
        return cell
    return best_guess(view, unknown, free, Budget(_LOOKAHEAD_BUDGET))


def _safest(view: Survey, unknown: list[Index]) -> Index:
    """Of the safest cells, the one with fewest hidden neighbours: it is likeliest to be blank."""
    lowest = min(view.chances[index] for index in unknown)
    tied = (index for index in unknown if view.chances[index] == lowest)
    return min(tied, key=lambda index: len(unknown_neighbours(view, index)))


def _with_mines_shown(view: Survey) -> Survey:
    """Solve again without the certain mines, as they join parts that are really independent."""
    mines = view.mines
    if mines == list(indices_of(view.frontier.mines)):
        return view
    return survey(view.position.with_mines_shown(mines), None)


def _sealed(view: Survey, part: Part) -> bool:
    """Whether nothing outside the part, not even the mine count, can ever tell more about it."""
    cells = set(part.cells)
    fixed = len(part.ways) == 1 and part.ways[0] <= _ENDGAME_LAYOUTS
    return fixed and all(cells.issuperset(unknown_neighbours(view, cell)) for cell in cells)


def _coin_flip(view: Survey) -> Index | None:
    """One of two cells that nothing can tell apart and that hold at most one mine.

    That risk can't be avoided, so it is best taken early, while its number can still help.
    """
    grid = view.position.grid
    for clue in view.frontier.clues:
        if clue.need == 1:
            for a, b in combinations(clue.cells, 2):
                is_beside = grid.step_between(a, b) in grid.nearest_steps
                if is_beside and walls_between(view, (a,), (b,)) == ():
                    return a
    return None

"""The cell to open next."""

import math
from collections import Counter
from contextlib import suppress
from heapq import nsmallest
from itertools import combinations

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import HIDDEN, OPEN
from minesweeper.errors import InputError, expect
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.budget import Budget, OverBudgetError
from minesweeper.solver.clues import Clue, ContradictionError
from minesweeper.solver.endgame import best_dig
from minesweeper.solver.solution import Solution, assume
from minesweeper.solver.sweep import Part

Cells = tuple[Index, ...]

# Together these keep a hint on Expert under 50 ms.
_ENDGAME_LAYOUTS = 1000
_ENDGAME_BUDGET = 12_000
_LOOKAHEAD_BUDGET = 12_000
_LOOKAHEAD_CELLS = 10_000


# Of the look ahead. Tuned on seeds from 1,000,000 up; the published win rates use others.
_NEAR_BEST = 0.85  # Candidates are at least this safe, relative to the safest.
_FREE_CANDIDATES = 5
_PROGRESS_BONUS = 0.03
_PROGRESS_DECAY = 0.5
_SECOND_BEST_SHARE = 0.2
_COIN_FLIP_CREDIT = 0.9
_MAX_MISSING_MINES = 2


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
    return _best_guess(view, unknown, free, Budget(_LOOKAHEAD_BUDGET))


def _safest(view: Survey, unknown: list[Index]) -> Index:
    """Of the safest cells, the one with fewest hidden neighbours: it is likeliest to be blank."""
    lowest = min(view.chances[index] for index in unknown)
    tied = (index for index in unknown if view.chances[index] == lowest)
    return min(tied, key=lambda index: len(_unknown_neighbours(view, index)))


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
    return fixed and all(cells.issuperset(_unknown_neighbours(view, cell)) for cell in cells)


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


def _best_guess(view: Survey, unknown: list[Index], free: list[Index], budget: Budget) -> Index:
    """The candidate most likely to survive both this move and the next.

    A cell that may be half of a 50/50 gets most of that risk back as credit, since the risk must
    be taken sooner or later. `view` is exact, has no safe cell, and shows its certain mines.
    """
    candidates = _candidates(view, unknown, free)
    best, choice = 0.0, candidates[0]
    with suppress(OverBudgetError):
        for cell in candidates:
            flips = _coin_flips(view, cell, budget)
            credit = 1 + _COIN_FLIP_CREDIT * flips / (1 - view.chances[cell])
            score = credit * _survival(view, cell, best / credit, budget)
            if score > best + 1e-9:
                best, choice = score, cell
    return choice


def _unknown_neighbours(view: Survey, index: Index) -> Cells:
    unknown = view.frontier.unknown
    offsets = view.position.grid.offsets[index]
    return tuple([index + step for step in offsets if unknown[index + step]])


def _candidates(view: Survey, unknown: list[Index], free: list[Index]) -> list[Index]:
    chances = view.chances

    def blank_chance(index: Index) -> float:
        return round(math.prod([1 - chances[cell] for cell in _unknown_neighbours(view, index)]), 9)

    # Free cells with the same chance of a blank are nearly always interchangeable.
    kinds = {blank_chance(index): index for index in reversed(free)}
    kinds.pop(1.0, None)
    chosen = [kinds[chance] for chance in sorted(kinds, reverse=True)[:_FREE_CANDIDATES]]
    if not chosen:
        chosen = free[:1]
    cells = set(unknown).difference(free).union(chosen)
    floor = _NEAR_BEST * max(1 - chances[index] for index in cells)
    near = [index for index in cells if 1 - chances[index] >= floor]
    return sorted(near, key=lambda index: (round(chances[index], 9), -blank_chance(index), index))


def _survival(view: Survey, cell: Index, to_beat: float, budget: Budget) -> float:
    """Sum over the numbers that the cell can show. Gives up, with 0, once it can't win."""
    neighbours = _unknown_neighbours(view, cell)
    expected = sum(view.chances[index] for index in neighbours)
    unseen = 1 - view.chances[cell]
    score = 0.0
    for count in sorted(range(len(neighbours) + 1), key=lambda count: abs(count - expected)):
        if score + unseen * (1 + _PROGRESS_BONUS) <= to_beat:
            return 0.0
        shown = [Clue(cell, 0, (cell,))]
        if neighbours:
            shown.append(Clue(cell, count, neighbours))
        chance, after = _likelihood(view, shown, budget)
        if not after:
            continue
        unseen -= chance
        if unseen < 1e-9 and not score:
            return 1e-3 * chance  # It can show only one number, so it tells nothing.
        score += chance * _next_move(after)
        if unseen < 1e-9:
            break
    return score


def _likelihood(view: Survey, clues: list[Clue], budget: Budget) -> tuple[float, Solution | None]:
    try:
        after = assume(view.solution, clues, budget)
    except ContradictionError:
        return 0.0, None
    return math.exp(after.log_layouts - view.solution.log_layouts), after


def _next_move(after: Solution) -> float:
    """The chance of surviving the next move, or a little over 1 if some cell is then safe.

    The second safest cell counts too, since a position with two good guesses is the better one.
    """
    risks = [after.free_chance] * min(after.free, 2)
    safe = -1  # The guess itself is among the safe cells below.
    if after.free_chance == 0:
        safe += after.free
    for cells, chance in after.chances:
        if chance:
            risks.append(chance)
        else:
            safe += len(cells)
    if safe:
        return 1 + _PROGRESS_BONUS * (1 - _PROGRESS_DECAY**safe)
    lowest = nsmallest(2, (risk for risk in risks if risk < 1))
    if not lowest:
        return 1.0
    return 1 - (1 - _SECOND_BEST_SHARE) * lowest[0] - _SECOND_BEST_SHARE * lowest[-1]


def walls_between(view: Survey, some: Cells, others: Cells) -> Cells | None:
    """Of the cells that could tell mines on `some` from mines on `others`, those not yet mines.

    None if one of them is a number.
    """
    grid = view.position.grid
    counts = Counter(index for cell in some for index in grid.neighbours(cell))
    counts.subtract(index for cell in others for index in grid.neighbours(cell))
    seers = [index for index, count in counts.items() if count and index not in some + others]
    if any(view.position.show[index] in OPEN for index in seers):
        return None
    return tuple(index for index in sorted(seers) if view.frontier.unknown[index])


def _coin_flips(view: Survey, cell: Index, budget: Budget) -> float:
    """The chance that the cell is the mine of a 50/50, which would have to be risked anyway.

    That is two cells side by side, or four of them in a box.
    """
    grid, unknown = view.position.grid, view.frontier.unknown
    beside = {step: grid.step_from(cell, step) for step in grid.nearest_steps}
    beside = {step: twin for step, twin in beside.items() if unknown[twin]}
    flips: list[tuple[Cells, Cells]] = [((cell,), (twin,)) for twin in beside.values()]
    for (_, twin), (step, other) in combinations(beside.items(), 2):
        opposite = grid.step_from(twin, step)
        if unknown[opposite] and opposite not in (cell, *beside.values()):
            flips.append(((cell, opposite), (twin, other)))
    total = 0.0
    for mines, safe in flips:
        walls = walls_between(view, mines, safe)
        if walls is not None and len(walls) <= _MAX_MISSING_MINES:
            clues = [Clue(cell, len(mines + walls), mines + walls), Clue(cell, 0, safe)]
            total += _likelihood(view, clues, budget)[0]
    return total

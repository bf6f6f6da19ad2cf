"""Deal a board that needs one technique, and no harder one.

A layout is played by the lower tiers of logic, and its mines are moved wherever that stalls, until
a stall yields to the technique alone. The numbers of that stall then stay as they are.
"""

from collections.abc import Iterator
from copy import copy
from random import Random

from minesweeper.engine.board import Board
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.grid import CellSet
from minesweeper.engine.level import Kind, Level
from minesweeper.errors import InputError, NoBoardError
from minesweeper.generator.deal import Dealing, start_index
from minesweeper.generator.draw import choose, minefield
from minesweeper.generator.logic import Attempt
from minesweeper.generator.repair import nudge
from minesweeper.proofs.prover import Prover, next_ways
from minesweeper.proofs.steps import Deduction
from minesweeper.proofs.techniques import TAUGHT, Technique, Tier, can_be_needed
from minesweeper.solver.analysis import survey

GRADE_OF = {Tier.ONE: Kind.EASY, Tier.TWO: Kind.NORMAL, Tier.MORE: Kind.HARD}
_BUDGET = 30_000  # Stalls, on a small board.
_CELLS_A_STALL = 1000  # A stall counts once more for each so many cells of the board.
_MOST_NUDGES = 6  # In a row.
_MOST_REDRAWS = 3  # Of the rest of a board, around one stall.
_MOST_STATES = 60


def check_need(technique: Technique, shape: str) -> None:
    if not can_be_needed(technique, shape):
        others = ", ".join(one for one in TAUGHT if can_be_needed(one, shape))
        raise InputError(f"no {shape} board can be dealt to need {technique}; use {others}")


def deal_needing(level: Level, technique: Technique, start: Cell | None, source: Random) -> Dealing:
    """Work in short slices, yielding the share of the budget that is spent."""
    check_need(technique, level.shape)
    grid = level.grid
    first = start_index(level, start)
    field = minefield(grid, level.mines, first)
    budget = _BUDGET // (1 + level.cells // _CELLS_A_STALL)
    for spent, mines in enumerate(_search(level, technique, field, 1 << first, source)):
        if mines is not None:
            return Board.from_bits(grid, mines, grid.cell(first))
        if spent > budget:
            break
        yield spent / budget
    wanted = f"{level.size} board from {cell_name(grid.cell(first))} that needs {technique}"
    raise NoBoardError(f"found no {wanted}; try another size or first cell")


def _search(
    level: Level, technique: Technique, field: CellSet, first: CellSet, source: Random
) -> Iterator[CellSet | None]:
    """None after each stall, and the mines of each board that will do."""
    grid = level.grid
    mines = fixed = redraws = 0
    while True:
        yield None
        redraws += 1
        if redraws > _MOST_REDRAWS:
            fixed = 0
        count = level.mines
        if technique == Technique.TWO_TWO_TWO and not fixed:
            count = level.cells // 4  # That corner is rare unless mines lie close.
        mines &= fixed
        mines |= choose(field & ~fixed, max(0, count - mines.bit_count()), source)
        is_whole = mines.bit_count() == level.mines
        attempt = Attempt(grid, mines, first)
        nudges = 0
        while _stalls(attempt, technique) and nudges < _MOST_NUDGES:
            yield None
            opened = attempt.opened
            # Each further stall is one more chance of a harder name, so the rest is kept plain.
            if fixed and nudges < _MOST_NUDGES // 2 and nudge(attempt, source, fixed):
                nudges += 1
            elif ways := _ways_on(attempt, technique):
                others = [way for way in ways if way.technique != technique]
                after, is_needed = next(_moves(attempt, others or ways, technique))
                if is_needed and not fixed:
                    fixed = grid.grow(attempt.opened)
                    redraws = 0
                attempt = after
            elif is_whole and nudge(attempt, source, fixed):
                nudges += 1
            else:
                break
            if _stalls(attempt, technique) and attempt.opened != opened:
                nudges = 0
        mines = attempt.mines
        if is_whole and not attempt.hidden_safe and (fixed or technique.tier == Tier.ONE):
            yield from _checked(Attempt(grid, mines, first), technique)
            fixed = 0


def _checked(start: Attempt, technique: Technique) -> Iterator[CellSet | None]:
    """Ends with the mines if each order of play meets the technique and clears the board.
    A pattern's name depends on what is open around it, so one order would not do."""
    _stalls(start, technique)
    waiting = [(start, technique.tier == Tier.ONE)]
    seen = set()
    while waiting:
        attempt, was_needed = waiting.pop()
        state = attempt.opened, attempt.hidden_mines, was_needed
        if state in seen or (was_needed and not attempt.hidden_safe):
            continue
        seen.add(state)
        yield None
        ways = _ways_on(attempt, technique)
        if not ways or len(seen) > _MOST_STATES:
            return
        if technique.tier == Tier.TWO and not _is_named_so(attempt, technique):
            return
        for after, is_needed in _moves(attempt, ways, technique):
            waiting.append((after, was_needed or is_needed))
    yield start.mines


def _is_named_so(attempt: Attempt, technique: Technique) -> bool:
    """With no flags placed, the shortest proof may be by another name of the same level."""
    unflagged = copy(attempt)
    unflagged.hidden_mines = attempt.mines
    view = survey(unflagged.position())
    prover = Prover(view, may_suppose=False)
    return all(_is_within(prover.prove(view.safe, at).technique, technique) for at in view.safe)


def _is_within(used: Technique, technique: Technique) -> bool:
    return used in TAUGHT[: TAUGHT.index(technique) + 1]


def _moves(
    attempt: Attempt, ways: list[Deduction], technique: Technique
) -> Iterator[tuple[Attempt, bool]]:
    """Where each next move leads, and whether it took the technique to open a cell."""
    bits_at = attempt.grid.bits_at
    proven = sorted({bits_at(way.cells) for way in ways})
    easier = bits_at(cell for way in ways if way.technique != technique for cell in way.cells)
    digs = sorted({1 << cell for way in ways if not way.mines for cell in way.cells})
    for cells in filter(None, [easier & attempt.mines, *(digs or proven)]):
        after = copy(attempt)
        after.decide(cells)
        _stalls(after, technique)
        yield after, bool(cells & ~easier) and after.opened != attempt.opened


def _stalls(attempt: Attempt, technique: Technique) -> bool:
    """Play on by the tiers below the technique's. Returns whether a safe cell is left."""
    attempt.is_stuck(two_numbers=technique.tier == Tier.MORE)
    return bool(attempt.hidden_safe)


def _ways_on(attempt: Attempt, technique: Technique) -> list[Deduction]:
    """The easiest ones. There are none where a proof might be named for a harder technique."""
    tier = technique.tier
    if tier == Tier.ONE or (tier == Tier.TWO and not copy(attempt).use_two_numbers()):
        return []
    ways = next_ways(attempt.position(), tier, may_suppose=technique == Technique.SUPPOSE)
    patterns = [way for way in ways if way.pattern]
    ways = [way for way in ways if way.pattern or not any(way.cells <= p.cells for p in patterns)]
    # A proof ends at the first safe cell, so an easier way that finds only mines hides no other.
    if levels := [way.technique.level for way in ways if not way.mines]:
        ways = [way for way in ways if way.technique.level <= min(levels)]
    return ways if all(_is_within(way.technique, technique) for way in ways) else []

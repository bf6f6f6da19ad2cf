"""Judge each dig of a game by what could be known when it was made."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import COVERED, UNMARKED
from minesweeper.history.record import Entry, Move, Record
from minesweeper.history.timeline import Timeline
from minesweeper.notation.cell import Cell
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.clues import settle


class Verdict(StrEnum):
    """From the best to the worst."""

    PROVEN = "proven"
    FORCED = "forced"
    NEEDLESS = "needless"
    BLUNDER = "blunder"


MISTAKES = (Verdict.NEEDLESS, Verdict.BLUNDER)


class Judgement(NamedTuple):
    step: int  # The entry's place in the record.
    cell: Cell
    verdict: Verdict = Verdict.PROVEN
    risk: float = 0.0
    lowest_risk: float = 0.0
    safe_cell: Cell | None = None  # The nearest that was provably safe instead.
    exact: bool = True


class Delay(NamedTuple):
    ms: int
    step: int
    entry: Entry


def judge(view: Survey, index: Index, step: int = 0) -> Judgement:
    grid, risk, safe = view.position.grid, view.chances[index], view.safe
    if risk == 0:
        return Judgement(step, grid.cell(index))
    verdict = Verdict.BLUNDER if risk == 1 else Verdict.NEEDLESS if safe else Verdict.FORCED
    nearest = grid.cell(min(safe, key=lambda other: grid.distance(other, index))) if safe else None
    lowest = min(view.chances.values())
    return Judgement(step, grid.cell(index), verdict, risk, lowest, nearest, view.solution.exact)


def review(record: Record, progress: Callable[[float], object] = float) -> list[Judgement]:
    timeline = Timeline(record, 0)
    game, judgements = timeline.game, []
    proven: set[Index] = set()  # A proof lasts until an undo takes its numbers away.
    # Undo brings a position back, perhaps time after time.
    settled, surveyed = lru_cache(maxsize=2)(settle), lru_cache(maxsize=2)(survey)
    for step, entry in enumerate(record.entries):
        targets, view = _targets(game, entry), None
        if not game.opened:
            proven = set(targets)
        if not proven.issuperset(targets):
            proven.update(indices_of(settled(game.position).safe))
        if not proven.issuperset(targets):
            progress(step / len(record.entries))
            view = surveyed(game.position)
            proven.update(view.safe)
        for index in targets:
            if view and index not in proven:
                judgements.append(judge(view, index, step))
            else:
                judgements.append(Judgement(step, game.grid.cell(index)))
        if entry.move == Move.UNDO:
            proven = set()
        timeline.advance()
    return judgements


def _targets(game: Game, entry: Entry) -> list[Index]:
    if entry.move == Move.CHORD:
        return game.chord_targets(*entry.cells[0])
    if entry.move in (Move.START, Move.DIG) and game.status == "playing":
        diggable = UNMARKED if game.rules.flags_protect else COVERED
        return [game.grid.index(*cell) for cell in entry.cells if game.at(*cell) in diggable]
    return []


def tally(judgements: list[Judgement]) -> str:
    verdicts = [judgement.verdict for judgement in judgements]
    return f"Digs: {', '.join(f'{verdicts.count(name)} {name}' for name in Verdict)}."


def delays(record: Record) -> list[Delay]:
    """The time before each move, the longest first."""
    entries = record.entries
    gaps = [Delay(entry.ms - entries[i].ms, i + 1, entry) for i, entry in enumerate(entries[1:])]
    return sorted(gaps, key=lambda delay: -delay.ms)

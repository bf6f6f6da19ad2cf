"""Simulated players, each with a style and perhaps one weakness planted."""

from functools import cache
from random import Random
from typing import NamedTuple

from minesweeper import Game, generate
from minesweeper.clock import stamp
from minesweeper.engine.cell import steps_apart
from minesweeper.engine.show import HIDDEN
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import survey
from minesweeper.storage.saver import Saver
from tests.support.positions import plainly_safe

# The seconds for each tier of technique.
TEMPERS = {"flat": (0.5, 0.5, 0.5), "usual": (0.5, 1.5, 3.5), "steep": (0.4, 1.6, 6)}
STYLES = ("plain", "flags first", "gambles")


class Turn(NamedTuple):
    cell: tuple
    technique: Technique
    mine_nearby: tuple | None  # To dig by mistake.
    proof_mines: list  # To flag first.
    gamble: tuple | None  # A hidden cell that is far from every safe one.


@cache
def moves_of(seed, level="expert"):
    """A perfect game, as its board and its turns."""
    board = generate(level, seed=seed, logic="hard")
    game, turns, here, grid = Game(board), [], board.grid.index(*board.start), board.grid
    game.reveal(*board.start)
    while game.status == "playing":
        technique, safe, mines, far = Technique.ONE_NUMBER, plainly_safe(game.position), [], None
        if safe:
            here = min(safe, key=lambda index, here=here: grid.distance(index, here))
        else:
            view = survey(game.position)
            proof = Prover(view).prove(view.safe, here)
            technique, here = proof.technique, proof.cell
            mines = [grid.cell(i) for step in proof.deductions if step.mines for i in step.cells]
            hidden = (grid.cell(i) for i, risk in view.chances.items() if 0 < risk < 1)
            apart = (c for c in hidden if all(steps_apart(c, grid.cell(s)) > 4 for s in view.safe))
            far = next(apart, None)
        cell = grid.cell(here)
        near = (m for m in sorted(board.mines) if steps_apart(m, cell) <= 2)
        mine = next((m for m in near if game.at(*m) == HIDDEN), None)
        turns.append(Turn(cell, technique, mine, mines, far))
        game.reveal(*cell)
    return board, turns


def played(
    game, dice: Random, temper="usual", style="plain", slow=None, careless=None, hinted=None
):
    """Slowness is three times as long and two seconds more. A mistake loses the game. A gambler
    ends half of their games with a far guess."""
    board, turns = game
    entries, flagged = [Entry(0, Move.DIG, (board.start,))], set()
    last_turn = dice.randrange(2 * len(turns)) if style == "gambles" else len(turns)

    def click(seconds, move, cell):
        travel = 60 * steps_apart(cell, next(e.cells[0] for e in entries[::-1] if e.cells))
        entries.append(Entry(entries[-1].ms + round(1000 * seconds + travel), move, (cell,)))

    for number, (cell, technique, mine, proof_mines, gamble) in enumerate(turns):
        seconds = TEMPERS[temper][technique.tier - 1]
        seconds = (3 * seconds + 2 if technique == slow else seconds) * dice.lognormvariate(0, 0.4)
        chance = 0.04 if technique.tier == 1 else 0.4
        if gamble and number >= last_turn:
            click(0.6, Move.DIG, gamble)
            break
        if technique == careless and mine and mine not in flagged and dice.random() < chance:
            click(max(0.6, seconds), Move.DIG, mine)
            break
        if technique == hinted and dice.random() < 2 * chance:
            entries.append(Entry(entries[-1].ms + round(1000 * seconds), Move.HINT))
            seconds = 2
        for mine in proof_mines if style == "flags first" else ():
            if mine not in flagged:
                click(seconds, Move.FLAG, mine)
                seconds = 0.3
                flagged.add(mine)
        click(seconds, Move.DIG, cell)
    day = f"2026-01-{1 + dice.randrange(28):02}T00:00:00Z"
    return Record(board.level, "hard", Origin.DEALT, day, entries, board)


def store_as_played(store, record):
    """As a game that was dealt here, just now."""
    timeline = Timeline(record._replace(started=stamp()))
    saver = Saver(timeline, timeline.ms)
    store.save(saver)
    store.leave(saver)
    return saver.game

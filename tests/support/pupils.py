"""Simulated players, each with one weakness planted."""

from random import Random

from minesweeper import Game, generate
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.solver.analysis import survey
from minesweeper.solver.clues import plainly_safe

# The seconds for each tier of technique.
TEMPERS = {"flat": (0.5, 0.5, 0.5), "usual": (0.5, 1.5, 3.5), "steep": (0.4, 1.6, 6)}


def moves_of(seed):
    """A perfect game: each dig, its technique, and a needless guess that could be made instead."""
    board = generate("expert", seed=seed, logic="hard")
    game, moves, here = Game(board), [], board.grid.index(*board.start)
    game.reveal(*board.start)
    while game.status == "playing":
        technique, safe = Technique.ONE_NUMBER, plainly_safe(game.position)
        if safe:
            here = min(safe, key=lambda index, here=here: board.grid.distance(index, here))
        else:
            view = survey(game.position)
            proof = Prover(view).prove(view.safe, here)
            technique, here, safe = proof.technique, proof.cell, view.safe
        mine = next((c for c in sorted(board.mines, reverse=True) if game.at(*c) == 9), None)
        moves.append((board.grid.cell(here), technique, mine))
        game.reveal(*board.grid.cell(here))
    return board, moves


def played(game, dice: Random, temper="usual", slow=None, careless=None):
    """Slowness is three times as long and two seconds more. A mistake loses the game."""
    board, moves = game
    entries, ms, last = [Entry(0, Move.DIG, (board.start,))], 0, board.start
    for cell, technique, mine in moves:
        seconds = TEMPERS[temper][technique.tier - 1]
        seconds = (3 * seconds + 2 if technique == slow else seconds) * dice.lognormvariate(0, 0.4)
        ms += round(1000 * seconds + 60 * max(abs(cell[0] - last[0]), abs(cell[1] - last[1])))
        slips = technique == careless and dice.random() < (0.04 if technique.tier == 1 else 0.4)
        entries.append(Entry(ms, Move.DIG, (last := mine if slips else cell,)))
        if slips:
            break
    day = f"2026-01-{1 + dice.randrange(28):02}T00:00:00Z"
    return Record(board.level, "hard", Origin.DEALT, day, entries, board)

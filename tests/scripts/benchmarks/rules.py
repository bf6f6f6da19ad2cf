import time
from contextlib import closing

from minesweeper import generate
from minesweeper.play import start
from minesweeper.play.guess_rules import apply_guess_rule
from minesweeper.records.record import Guesses
from minesweeper.solver.analysis import survey
from minesweeper.storage.store import Store
from tests.scripts.benchmarks.tools import report
from tests.support.guess_rules import careful_player_wins


def dig_times(store, guesses, seed):
    """The time until each dig is made, and whether a worker had to judge it."""
    session = start.given_game(
        store, generate("expert", seed=seed, no_guess=False), guesses=guesses
    )
    while session.game.status == "playing":
        view = survey(session.game.position)
        cell = session.game.grid.cell(min(view.chances, key=view.chances.get))
        began = time.perf_counter()
        job = apply_guess_rule(session, cell)
        sent_away = not job.done
        while not job.done:
            time.sleep(0.001)
        session.dig(cell, job.result.moved)
        yield 1000 * (time.perf_counter() - began), sent_away
    session.close()


def measure():
    for guesses in (Guesses.FAIR, Guesses.STRICT):
        lost = sum(not careful_player_wins(guesses, seed) for seed in range(1000))
        report(f"{guesses}: careful games lost of 1,000 on Expert", lost, "", 0)
        with closing(Store()) as store:
            digs = sorted(dig for seed in range(60) for dig in dig_times(store, guesses, seed))
        report(f"  99th percentile of {len(digs)} digs", digs[len(digs) * 99 // 100][0], "ms", 16)
        report(f"  slowest; {sum(away for _, away in digs)} went to a worker", digs[-1][0], "ms")

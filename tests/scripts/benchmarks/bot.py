import os

from minesweeper.bot import interval, results
from minesweeper.engine.level import LEVELS
from tests.scripts.benchmarks.tools import compare, cpu, sgt_seconds

SEED = 1  # Tuning uses seeds from 1,000,000 up.
GAMES = 20_000


def measure():
    ours = cpu(list, results(LEVELS["expert"], "safe", SEED, 300, 1)) / 300
    compare("an Expert game", ours, sgt_seconds("30x16/99", 300), "an sgt-mines board", 50)


def measure_win_rate():
    for first, target in (("safe", 0.40), ("opening", 0.53)):
        won = sum(results(LEVELS["expert"], first, SEED, GAMES, os.cpu_count()))
        low, high = interval(won, GAMES)
        verdict = f"target {target:.0%}: {'met' if won / GAMES >= target else 'MISSED'}"
        print(f"  {first}: {won / GAMES:.2%} of {GAMES:,} ({low:.2%} to {high:.2%})  {verdict}")

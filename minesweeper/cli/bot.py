"""The `bot` command."""

import json
import os
import sys
from contextlib import closing, suppress
from functools import partial

from minesweeper.bot import bot_board, interval, results
from minesweeper.cli.full_screen import full_screen
from minesweeper.cli.options import Options, chosen_level, refuse_together
from minesweeper.cli.progress import ProgressBar
from minesweeper.clock import Stopwatch
from minesweeper.engine.level import LEVELS, First, Level
from minesweeper.tui.places import Watch


def bot(options: Options) -> None:
    refuse_together(options, "--watch", "--json")
    level = chosen_level(options, LEVELS["expert"])
    first = options.first or First.SAFE
    seed = int.from_bytes(os.urandom(4)) if options.seed is None else options.seed
    if options.watch:
        boards = map(partial(bot_board, level, first, seed), range(options.games))
        full_screen(options, lambda _: Watch(boards))
        return
    stopwatch = Stopwatch()
    games, wins = _play(options, level, first, seed)
    seconds = stopwatch.ms / 1000
    rate = wins / max(1, games)
    low, high = interval(wins, games)
    if options.json:
        result = {"games": games, "wins": wins, "win_rate": rate, "interval": [low, high]}
        run = {"seconds": seconds, "level": level.name, "first": first, "seed": seed}
        print(json.dumps(result | run | {"shape": level.shape}))
    else:
        print(f"{level.title}, first dig {first}, seed {seed}: won {wins:,} of {games:,}.")
        print(f"Win rate {rate:.2%} (95% interval {low:.2%} to {high:.2%}), in {seconds:.1f} s.")


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play(options: Options, level: Level, first: First, seed: int) -> tuple[int, int]:
    """Games and wins. Ctrl-C stops early, with what was played by then."""
    games = wins = 0
    bar = ProgressBar(in_pipes=False)
    outcomes = results(level, first, seed, options.games, options.jobs or _cores())
    try:
        with suppress(KeyboardInterrupt), closing(outcomes):
            for won in outcomes:
                games += 1
                if won:
                    wins += 1
                words = f"{games:,}/{options.games:,}, {wins / games:.1%} won"
                bar.show(games / options.games, words)
    finally:
        bar.clear()
    return games, wins

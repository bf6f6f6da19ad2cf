"""Ten times the board, the game or the history should cost about ten times as much."""

import os
import tracemalloc
from contextlib import closing

from minesweeper import Game, generate
from minesweeper.play import start
from minesweeper.records.statistics import by_level
from minesweeper.storage.store import Store
from tests.scripts.benchmarks.tools import cpu, report
from tests.support.sessions import given
from tests.support.stores import fill


def board_work(store, factor):
    def work():
        for seed in range(10):
            board = generate({1: "30x16/99", 10: "96x50/990"}[factor], seed=seed)
            game = Game(board)
            for cell in board.grid.cells:
                if board.grid.contains(*cell) and cell not in board.mines:
                    game.reveal(*cell)

    return work


def game_work(store, factor):
    board = generate("expert", seed=1)

    def work():
        session = given(store, board.code)
        for _ in range(300 * factor):
            session.mark(min(board.mines))
        session.close()
        start.resumed_game(store).close()

    return work


def history_work(store, factor):
    fill(store, 5000 * factor)
    return lambda: by_level(store.games())


def cost(prepare, factor):
    folder = os.path.join(os.environ["MINESWEEPER_HOME"], f"{prepare.__name__}{factor}")
    with closing(Store(folder)) as store:
        work = prepare(store, factor)
        seconds = min(cpu(work) for _ in range(3))
        tracemalloc.start()
        work()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return seconds, peak


def measure():
    for name, prepare in (("board", board_work), ("game", game_work), ("history", history_work)):
        usual, tenfold = cost(prepare, 1), cost(prepare, 10)
        report(f"ten times the {name}: time", tenfold[0] / usual[0], "x")
        report("  memory", tenfold[1] / usual[1], "x")

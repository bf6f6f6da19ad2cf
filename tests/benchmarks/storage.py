import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean

from minesweeper import Game, generate
from minesweeper.storage.store import Store
from tests.benchmarks.terminal import launch_times, press
from tests.benchmarks.tools import report
from tests.support.commands import run
from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.sessions import given, lose, unfinished
from tests.support.stores import PAGE, fill, leaves, look, made, with_page


def wall(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def time_moves(name, session, count, gap=0):
    mines, moves = sorted(session.game.board.mines), []
    for number in range(count):
        time.sleep(gap)
        moves.append(1000 * wall(session.mark, mines[number % 99]))
    report(f"{name}, mean", mean(moves), "ms", 1)
    report("  slowest", max(moves), "ms")


def measure():
    (empty,) = launch_times({(): "Quit"})
    with closing(Store()) as store:
        fill(store, 50_000)
    shutil.rmtree(store.database.backups.folder)
    with closing(Store()) as store:
        session = unfinished(store, "expert")
        time_moves("a stored move among 50,000 games", session, 3000)
        with closing(sqlite3.connect(store.database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            time_moves("a move while another process has the lock", session, 300)
        store.backlog.catch_up()
        report(
            "the move that ends a game and starts a backup", 1000 * wall(lose, given(store)), "ms"
        )
        time_moves("a move during that backup", session, 30, gap=0.03)
        session.close()
    (full,) = launch_times({(): "Quit"})
    report("the menu with no games", 1000 * empty, "ms")
    report("the menu with 50,000", 1000 * full, "ms")
    with PseudoTerminal() as menu:
        menu.wait_for("Quit")
        menu.press("$ k k k k", then="Win rates")
        report("the statistics screen", press(menu, "\r", b"Best times")[0], "s", 0.5)
    for form in ([], ["--json"], ["--csv"]):
        best = min(wall(run, "stats", *form) for _ in range(3))
        report(f"the command `{' '.join(['stats', *form])}`", best, "s", 0.5)
    board = generate("255x255/300", seed=1, no_guess=False)
    game = Game(board)
    rounds = wall(lambda: [game.reveal(*board.start) and game.undo() for _ in range(1000)])
    report("a dig and its undo on 255x255/300", rounds, "ms")


def measure_damage():
    home = Path(os.environ["MINESWEEPER_HOME"])
    path = made(home / "small", partial(fill, games=2000, levels=["beginner"]))
    games, data, whole = look(path.parent)[0], path.read_bytes(), []
    for page in leaves(data):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "games.db").write_bytes(with_page(data, page, bytes(PAGE)))
            whole.append(len(look(folder)[0].items() & games.items()))
    report(f"lost of 2,000 games, worst of {len(whole)} leaves", 100 - min(whole) / 20, "%", 5)
    report("  mean", 100 - mean(whole) / 20, "%")
    path = made(home, partial(fill, games=50_000), backup=True)
    data = path.read_bytes()
    report("a store of 50,000 games", len(data) / 1e6, "MB")
    report("  `backup`", wall(run, "backup", str(home / "copy.db")), "s")
    report("  `restore` of that", wall(run, "restore", str(home / "copy.db")), "s")
    for backup in ("a backup", "no backup"):
        for name, page in (
            ("a leaf", data.index(b"dealt", 20 * PAGE) // PAGE),
            ("the first page", 0),
        ):
            path.write_bytes(with_page(data, page, bytes(PAGE)))
            report(f"  mending {name}, with {backup}", wall(run, "stats"), "s", 30)
            next(home.glob("games-damaged-*.db")).unlink()
        shutil.rmtree(home / "backups", ignore_errors=True)

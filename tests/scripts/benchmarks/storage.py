import os
import sqlite3
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean

from minesweeper import Game, generate
from minesweeper.records.record import Entry, Move
from minesweeper.storage.backups import owe_a_backup
from minesweeper.storage.store import Store
from tests.scripts.benchmarks.terminal import launch_times, press
from tests.scripts.benchmarks.tools import report
from tests.support.commands import run
from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.sessions import given, lose, unfinished
from tests.support.stores import (
    PAGE,
    fill,
    import_records,
    leaves,
    look,
    made,
    old_store,
    restore,
    with_page,
)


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
    (empty,) = launch_times([((), "Press Enter")])
    with closing(Store()) as store:
        fill(store, 50_000)
    with closing(Store()) as store:
        session = unfinished(store, "expert")
        time_moves("a stored move among 50,000 games", session, 3000)
        with closing(sqlite3.connect(store.database.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            time_moves("a move while another process has the lock", session, 300)
        store.catch_up()
        store.database.write(owe_a_backup)
        report(
            "the move that ends a game and starts a backup", 1000 * wall(lose, given(store)), "ms"
        )
        time_moves("a move during that backup", session, 30, gap=0.03)
        session.close()
    (full,) = launch_times([((), "XP")])
    report("the menu with no games", 1000 * empty, "ms")
    report("the menu with 50,000", 1000 * full, "ms")
    with PseudoTerminal() as menu:
        menu.wait_for("XP")
        menu.click_on("Progress")
        menu.wait_for("Games won")  # Its own worker is done.
        menu.press("j j j", then="how often you win")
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
    data = old_store(home / "old" / "games.db", 2000).read_bytes()
    games, whole = look(home / "old").games, []
    for page in leaves(data):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "games.db").write_bytes(with_page(data, page, bytes(PAGE)))
            whole.append(len(look(folder).games.items() & games.items()))
    worst = f"lost of 2,000 old games with no second copy, worst of {len(whole)} leaves"
    report(worst, 100 - min(whole) / 20, "%", 5)
    report("  mean", 100 - mean(whole) / 20, "%")
    old_store(home / "large" / "games.db", 50_000)
    report("upgrading 50,000 Beginner games", wall(look, home / "large"), "s")
    path = made(home, partial(fill, games=50_000))
    data = path.read_bytes()
    report("a store of 50,000 games", len(data) / 1e6, "MB")
    report("  `backup`", wall(run, "backup", str(home / "copy.db")), "s")
    report("  `restore` of that", wall(run, "restore", str(home / "copy.db")), "s")
    leaf = with_page(data, data.index(b"dealt", 20 * PAGE) // PAGE, bytes(PAGE))
    for name, wrecked in (("a destroyed leaf", leaf), ("an emptied file", b"")):
        path.write_bytes(wrecked)
        report(f"  mending {name}", wall(run, "stats"), "s", 30)
    with closing(Store(str(home / "third"))) as store:
        record = lose(given(store)).record._replace(started="")
    for count in (5000, 20_000):
        records = [record._replace(entries=[Entry(n, Move.DIG, ((4, 3),))]) for n in range(count)]
        with closing(Store(str(home / f"imports-{count}"))) as store:
            import_records(store, *records)
        took = wall(restore, home / f"merged-{count}", store.database.path)
        report(f"merging {count:,} undated imports", took, "s")

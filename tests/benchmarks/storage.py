import time
from contextlib import closing
from statistics import mean

from minesweeper.storage.store import Store
from tests.benchmarks.terminal import launch_times, press
from tests.benchmarks.tools import report
from tests.support.commands import run
from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.sessions import dealt, lose, unfinished, win

_COPIED = (
    "started, width, height, mines, kind, origin, result, three_bv, solved, clicks, resumable, xp"
)


def fill(store, games):
    """Copies of a few real games, each with its layout and a Beginner game's worth of entries."""
    for level in ("beginner", "intermediate", "expert"):
        win(unfinished(store, level), 60_000)
        lose(dealt(store, level, "random")).close()

    def copy(db):
        (first,) = db.execute("SELECT max(id) + 1 FROM games").fetchone()
        for game in range(first, games + 1):
            db.execute(
                f"""INSERT INTO games (id, touched, fingerprint, ms, {_COPIED})
                SELECT :id, :id, :id, ms + :id, {_COPIED} FROM games WHERE id = :id % 6 + 1""",
                {"id": game},
            )
        for table, columns in (
            ("layouts", "code, rules, seed"),
            ("entries", "number, e.ms, move, cells, power"),
        ):
            db.execute(
                f"""INSERT INTO {table} SELECT id, {columns} FROM games, {table} AS e
                WHERE id >= ? AND game = 1""",
                (first,),
            )

    store.database.write(copy)


def wall(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def measure():
    (empty,) = launch_times({(): "Quit"})
    with closing(Store()) as store:
        fill(store, 50_000)
        session = unfinished(store, "expert")
        mines = sorted(session.game.board.mines)
        moves = [1000 * wall(session.mark, mines[n % 99]) for n in range(3000)]
        session.close()
        report("a stored move among 50,000 games, mean", mean(moves), "ms", 1)
        report("  slowest", max(moves), "ms")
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

"""Stores of any size, and what they hold."""

import shutil
from collections import defaultdict
from contextlib import closing
from functools import partial
from itertools import product

from minesweeper import generate
from minesweeper.app.session import Session
from minesweeper.engine.level import Kind
from minesweeper.records.record import Origin, Record
from minesweeper.storage.backups import is_sound
from minesweeper.storage.faults import DamageError
from minesweeper.storage.rows import KEYS, count_games, earned_xp, set_profile
from minesweeper.storage.store import Store
from tests.support.sessions import lose, win

PAGE = 4096
copy_folder = partial(shutil.copytree, copy_function=shutil.copyfile)  # Wine 8 lacks CopyFile2.


def play_some(store, levels=("beginner", "intermediate"), seed=0):
    """For each level a win, a loss and a game that is left, each begun at a time of its own."""
    for number, (level, ending) in enumerate(product(levels, (win, lose, Session.close))):
        board, started = generate(level, seed=100 * seed + number), f"2026-01-{seed + 1:02}T00:00"
        record = Record(board.level, Kind.NORMAL, Origin.DEALT, f"{started}:{number:02}Z", [])
        session = Session(store, record)
        session.first_dig(board, Kind.NORMAL)
        session.stopwatch.stop_at(9000 + number)
        session.mark(max(board.mines))
        ending(session)
        session.close()


def fill(store, games, levels=("beginner", "intermediate", "expert")):
    """Whole copies of a few real games, each begun a minute after the one before."""
    play_some(store, levels)

    def copy(db):
        real = count_games(db)
        numbers = """WITH RECURSIVE copies(new) AS
            (SELECT :real + 1 UNION ALL SELECT new + 1 FROM copies WHERE new < :games)"""
        changed = {"touched": "new", "fingerprint": "new", "resumable": "0"}
        changed["started"] = "strftime('%Y-%m-%dT%H:%M:%SZ', '2026-02-01', new || ' minutes')"
        for table, key in KEYS.items():
            names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")][1:]
            columns = ", ".join(changed.get(name, name) for name in names)
            db.execute(
                f"""{numbers} INSERT INTO {table} SELECT new, {columns}
                FROM copies CROSS JOIN {table} ON {key} = new % :real + 1""",
                {"real": real, "games": games},
            )
        set_profile(db, {"xp": earned_xp(db)})

    store.database.write(copy)


def made(folder, build=play_some, backup=False):
    """A folder with a closed store, alone or with a backup of all of it. Returns its file."""
    with closing(Store(str(folder))) as store:
        build(store)
    shutil.rmtree(folder / "backups", ignore_errors=True)
    if backup:
        with closing(Store(str(folder))) as store:
            store.database.keep_safe()
    return folder / "games.db"


def contents(store):
    """Each game's rows, apart from its id and its place in History. Reading them meets damage."""

    def read(db):
        entries = defaultdict(list)
        for game, *entry in db.execute("SELECT * FROM entries"):
            entries[game].append(tuple(entry))
        layouts = {game: tuple(rest) for game, *rest in db.execute("SELECT * FROM layouts")}
        names = [c[1] for c in db.execute("PRAGMA table_info(games)") if c[1] != "touched"]
        rows = db.execute(f"SELECT {', '.join(names)} FROM games").fetchall()
        if not is_sound(db):
            raise DamageError
        return {game: (tuple(row), layouts[game], tuple(entries[game])) for game, *row in rows}

    return store.database.read(read, {})


def look(folder):
    """The games, the XP and the notices that the next start finds."""
    with closing(Store(str(folder))) as store:
        store.backlog.take_in()
        return contents(store), store.xp(), " ".join(store.take_notices())


def with_page(data, number, content):
    return data[: number * PAGE] + content + data[number * PAGE + len(content) :]


def leaves(data):
    return [n for n in range(1, len(data) // PAGE) if data[n * PAGE] in (10, 13)]

"""Stores of any size, and what they hold."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial
from itertools import product
from typing import NamedTuple

from minesweeper import generate
from minesweeper.clock import stamp_of
from minesweeper.engine.level import Kind
from minesweeper.play.session import Session
from minesweeper.records.record import Origin, Record
from minesweeper.records.stored import as_import, new_uid
from minesweeper.records.tries import Try
from minesweeper.storage import copies, rows
from minesweeper.storage.backups import owe_a_backup
from minesweeper.storage.importing import Import, store_imports
from minesweeper.storage.store import Store
from tests.support.commands import ROOT
from tests.support.sessions import lose, win

PAGE = 4096
SAMPLES = ROOT / "tests" / "samples"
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


def play_and_learn(store, seed=0):
    """Something of each kind that is stored."""
    play_some(store, seed=seed)
    store.add(Try(seed, 1000 + seed, "3x1x1 1HH", "1-1", 900, True, 1500, "", 2))
    store.pass_lesson(f"Lesson {seed}")


def import_records(store, *records):
    return store_imports(store, [Import(as_import(record)) for record in records])


def fill(store, games, levels=("beginner", "intermediate", "expert")):
    """Whole copies of a few real games, each begun a minute after the one before."""
    play_some(store, levels)

    def copy(db):
        real = [game for _, game in rows.select_stored(db)]
        for new in range(len(real) + 1, games + 1):
            began = 1_770_000_000 + 60 * new
            game = real[new % len(real)]._replace(id=new, uid=new_uid(new), fingerprint=new)
            rows.write_game(db, game._replace(started=stamp_of(began), touched=began, resumable=0))

    store.backup.finish()
    store.database.write(copy)
    store.database.write(owe_a_backup)


def old_store(path, games):
    """As release 8654b87 wrote it: copies of the sample's three Beginner games."""
    path.parent.mkdir(exist_ok=True)
    shutil.copyfile(SAMPLES / "backup-v2.db", path)
    changed = {"touched": "new", "fingerprint": "new"}
    changed["started"] = "strftime('%Y-%m-%dT%H:%M:%SZ', '2026-02-01', new || ' minutes')"
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for table, key in {"games": "id", "layouts": "game", "entries": "game"}.items():
            names = [column[1] for column in db.execute(f"PRAGMA table_info({table})")][1:]
            db.execute(
                f"""WITH RECURSIVE copies(new) AS
                (SELECT 4 UNION ALL SELECT new + 1 FROM copies WHERE new < {games})
                INSERT INTO {table} SELECT new, {", ".join(changed.get(n, n) for n in names)}
                FROM copies CROSS JOIN {table} ON {key} = new % 3 + 1"""
            )
        db.execute("UPDATE profile SET value = (SELECT sum(xp) FROM games) WHERE name = 'xp'")
        db.executescript("PRAGMA application_id = 251; PRAGMA journal_mode = WAL")
    return path


def rewrite_game(game_id, **changes):
    """As if the game had stored it so."""

    def work(db):
        rows.write_game(db, rows.find_game(db, "id", game_id)._replace(**changes))

    with closing(Store()) as store:
        store.database.write(work)


def of_a_newer_release(path, version=99):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"CREATE TABLE notes (text); PRAGMA user_version = {version}")
    return path


def made(folder, build=play_and_learn, second_copy=True):
    """A folder with a closed store. Returns its file."""
    with closing(Store(str(folder))) as store:
        store.open()
        build(store)
    if not second_copy:
        shutil.rmtree(folder / "backups")
    return folder / "games.db"


class Holdings(NamedTuple):
    games: dict  # By id, with no time of last play.
    tries: list
    lessons: list
    xp: int


def holdings(store):
    found = store.read(lambda db: [game for _, game in rows.select_stored(db)], [])
    games = {game.id: game._replace(touched=0) for game in found}
    return Holdings(games, store.tries(), store.lessons(), store.xp())


def look(folder, notices=None):
    """What the next start finds."""
    with closing(Store(str(folder))) as store:
        store.open()
        found = holdings(store)
    if notices is not None:
        notices += store.take_notices()
    return found


def restore(folder, path, replace=False):
    with closing(Store(str(folder))) as store:
        store.open()
        return copies.restore(store, str(path), float, replace)[0]


def with_page(data, number, content):
    return data[: number * PAGE] + content + data[number * PAGE + len(content) :]


def leaves(data):
    return [n for n in range(1, len(data) // PAGE) if data[n * PAGE] in (10, 13)]

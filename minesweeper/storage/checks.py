"""Whether a file of games is sound, and a sound copy of what can be read in one that is not."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from minesweeper.storage import rows
from minesweeper.storage.faults import FAULTS, DamageError, may_be_damage
from minesweeper.storage.schema import MIGRATIONS, has_its_tables, migrate, version_of

_MOST_FAILURES = 3000  # In one table. That steps over some 50,000 games.
_ODD = "GLOB '*[^ -~]*'"
# Versions 1 and 2 have no checksums. These games lack a row, or have what no release writes.
_BROKEN_OLD_GAMES = f"""
    SELECT id FROM games WHERE id NOT IN (SELECT game FROM layouts)
        OR NOT EXISTS (SELECT 1 FROM entries WHERE game = id)
        OR started GLOB '*[^0-9T :.Z+-]*' OR kind || origin || ifnull(day, '') || result {_ODD}
        OR typeof(width + height + mines + ms + clicks + xp + clock + touched) != 'integer'
    UNION SELECT game FROM layouts WHERE game NOT IN (SELECT id FROM games)
        OR ifnull(code, '') || rules || ifnull(seed, '') {_ODD}
    UNION SELECT game FROM entries GROUP BY game HAVING game NOT IN (SELECT id FROM games)
        OR min(number) != 0 OR max(number) + 1 != count(*) OR max(move || cells {_ODD})"""


class SoundCopy(NamedTuple):
    db: Connection  # In memory, of the current version.
    lost: set[object]  # The ids of the games that left a trace and no more.
    damaged: bool


def _broken_rows(db: Connection, version: int) -> Iterator[tuple[str, str, object]]:
    if version >= 3:
        return rows.rows_that_changed(db)
    return (("games", "id", game) for (game,) in db.execute(_BROKEN_OLD_GAMES))


def check(db: Connection) -> None:
    """Reads all of it, and raises an error for which `may_be_damage` holds unless it is sound."""
    version = version_of(db)
    if not has_its_tables(db, version):
        raise DamageError("its tables are not as they should be")
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError("its pages are not as they should be")
    if list(_broken_rows(db, version)):
        raise DamageError("some of its rows are not as they were written")


def open_untouched(path: str) -> Connection:
    """It takes no lock and writes no file, so it works on a full or read-only disk."""
    options = "immutable=1"
    if os.path.exists(f"{path}-wal") and os.path.getsize(path) and not has_foreign_wal(path):
        # Old releases left their newest commits there. Read alone, it needs no shared memory.
        options = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
    address = Path(path).absolute().as_uri().replace("file://", "file:////", path[:2] == "\\\\")
    db = sqlite3.connect(f"{address}?{options}", uri=True, isolation_level=None)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def has_foreign_wal(path: str) -> bool:
    """SQLite would apply a leftover -wal even to a backup that was copied over its own file."""
    with suppress(OSError):
        if os.path.exists(f"{path}-wal"):
            with open(path, "rb") as file:
                return file.read(20)[18:] == b"\1\1"  # It keeps no such log.
    return False


def sound_copy(path: str) -> SoundCopy:
    """Of any version. A game is kept only if it is whole. Raises NewerReleaseError."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    lost, damaged = set[object](), False
    try:
        with closing(open_untouched(path)) as source:
            source.text_factory = lambda data: data.decode(errors="replace")
            source.execute("PRAGMA writable_schema = ON")  # Or a file that is cut short won't open.
            with suppress(DamageError):
                version_of(source)
            damaged = _copy_tables(source, db, lost)
    except FAULTS as error:
        if not may_be_damage(error) and os.path.exists(path):
            raise
        damaged = True
    if version := version_of(db):
        for table, key, value in list(_broken_rows(db, version)):
            damaged = True
            if table == "games":
                lost.add(value)
            else:
                db.execute(f"DELETE FROM {table} WHERE {key} = ?", (value,))
        db.executemany("DELETE FROM games WHERE id = ?", [(game,) for game in lost])
    migrate(db)
    db.execute("DELETE FROM records WHERE game NOT IN (SELECT id FROM games)")
    if damaged and version < 3:  # The XP that no game accounts for is that of the lost ones.
        unearned = rows.total_xp(db) - rows.earned_xp(db)
        rows.put_fact(db, rows.Fact("granted_xp", "0"))
        rows.put_fact(db, rows.Fact("lost_xp", str(unearned)))
    return SoundCopy(db, lost, damaged)


def _copy_tables(source: Connection, db: Connection, cut_short: set[object]) -> bool:
    """Returns whether anything could not be read. The tables tell the version, as its number may
    be the damage."""
    names = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
    if names & {"records", "seen"}:
        migrate(db, len(MIGRATIONS))
    else:
        migrate(db, 2 if names & {"tries", "studies"} else 1)
    damaged = False
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'studies'"
    for (table,) in db.execute(query).fetchall():
        columns = [column[0] for column in db.execute(f"SELECT * FROM {table}").description]
        failed: list[int] = []
        with db:
            db.execute("BEGIN")
            db.executemany(
                f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' for _ in columns)})",
                _readable_rows(source, table, columns, failed),
            )
        damaged |= bool(failed)
        if table == "entries":
            games = {game for (game,) in db.execute("SELECT id FROM games")}
            cut_short.update(games.intersection(failed))
    return damaged


def _readable_rows(
    source: Connection, table: str, columns: list[str], failed: list[int]
) -> Iterator[Any]:
    """After a bad page it tries the ids that follow, in growing steps, until one can be read."""
    query = f"SELECT * FROM {table} WHERE {columns[0]} >= ? ORDER BY {columns[0]}"
    start = 0
    while len(failed) < _MOST_FAILURES:
        try:
            for row in source.execute(query, (start,)):
                if isinstance(row[0], int):
                    start = max(start, min(row[0], 2**62))
                if len(row) == len(columns) and isinstance(row[0], int) != (columns[0] == "name"):
                    yield row
            return
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
            if not may_be_damage(error):
                raise
            failed.append(start)
            start += 1 + len(failed) // 100

"""Whether a file of games is sound, and a sound copy of what can be read in one that is not."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from minesweeper.storage import old_stores, rows
from minesweeper.storage.faults import FAULTS, DamageError, may_be_damage
from minesweeper.storage.schema import (
    MIGRATIONS,
    has_its_tables,
    migrate,
    version_by_tables,
    version_of,
)

_MOST_FAILURES = 3000  # In one table. That steps over some 50,000 games.
_LAST_ID = 2**62  # Beyond it, stepping on could overflow.


class SoundCopy(NamedTuple):
    db: Connection  # In memory, of the current version.
    lost: set[object]  # The ids of the games that left a trace and no more.
    damaged: bool


def check(db: Connection) -> None:
    """Reads all of it, and raises an error for which `may_be_damage` holds unless it is sound.

    The rows of an earlier version are checked once it is upgraded.
    """
    if not has_its_tables(db):
        raise DamageError("its tables are not as they should be")
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError("its pages are not as they should be")
    is_current = version_of(db) == len(MIGRATIONS)
    if old_stores.broken_games(db) or (is_current and list(rows.rows_that_changed(db))):
        raise DamageError("some of its rows are not as they were written")


def untouched_address(path: str) -> str:
    """SQLite then takes no lock and writes no file, so it works on a full or read-only disk."""
    options = "immutable=1"
    if old_stores.has_own_wal(path):  # Read alone, it needs no shared memory.
        options = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
    address = Path(path).absolute().as_uri().replace("file://", "file:////", path[:2] == "\\\\")
    return f"{address}?{options}"


def open_untouched(path: str) -> Connection:
    db = sqlite3.connect(untouched_address(path), uri=True, isolation_level=None)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def sound_copy(path: str) -> SoundCopy:
    """Of any version. A game is kept only if it is whole. Raises NewerReleaseError."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    try:
        with closing(open_untouched(path)) as source:
            source.backup(db)
        if version_of(db) < len(MIGRATIONS):
            check(db)
            migrate(db)
        check(db)
    except FAULTS:
        db.close()
        return _salvage(path)
    return SoundCopy(db, set(), damaged=False)


def _salvage(path: str) -> SoundCopy:
    db = sqlite3.connect(":memory:", isolation_level=None)
    failed: dict[str, list[int]] = {}
    try:
        with closing(open_untouched(path)) as source:
            _copy_tables(source, db, failed)
    except FAULTS as error:
        if not may_be_damage(error) and os.path.exists(path):
            raise
    lost = old_stores.upgrade_salvaged(db, failed) if version_of(db) else set()
    migrate(db)
    for table, key, value in list(rows.rows_that_changed(db)):
        db.execute(f"DELETE FROM {table} WHERE {key} = ?", (value,))
        if table == "games":
            lost.add(value)
    db.execute("DELETE FROM records WHERE game NOT IN (SELECT id FROM games)")
    return SoundCopy(db, lost, damaged=True)


def _copy_tables(source: Connection, db: Connection, failed: dict[str, list[int]]) -> None:
    """Adds to `failed` each table's ids at which reading failed."""
    source.text_factory = lambda data: data.decode(errors="replace")
    source.execute("PRAGMA writable_schema = ON")  # Or a file that is cut short won't open.
    with suppress(DamageError):
        version_of(source)  # It refuses a newer release.
    migrate(db, version_by_tables(source))
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'studies'"
    for (table,) in db.execute(query).fetchall():
        columns = [column[0] for column in db.execute(f"SELECT * FROM {table}").description]
        with db:
            db.execute("BEGIN")
            db.executemany(
                f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' for _ in columns)})",
                _readable_rows(source, table, columns, failed.setdefault(table, [])),
            )


def _readable_rows(
    source: Connection, table: str, columns: list[str], failed: list[int]
) -> Iterator[Any]:
    """After a bad page it tries the ids that follow, in growing steps, until one can be read."""
    key = columns[0]
    key_type = str if key == "name" else int
    query = f"SELECT * FROM {table} WHERE {key} >= ? ORDER BY {key}"
    start = 0
    while len(failed) < _MOST_FAILURES:
        try:
            for row in source.execute(query, (start,)):
                if isinstance(row[0], int):
                    start = max(start, min(row[0], _LAST_ID))
                if len(row) == len(columns) and isinstance(row[0], key_type):
                    yield row
            return
        except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
            if not may_be_damage(error):
                raise
            failed.append(start)
            start += 1 + len(failed) // 100

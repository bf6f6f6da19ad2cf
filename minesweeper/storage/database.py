"""One SQLite file, and what to do when it is missing, busy, damaged or too new."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from minesweeper.clock import Stopwatch, sleep, stamp
from minesweeper.errors import UnavailableError
from minesweeper.storage.schema import MIGRATIONS

T = TypeVar("T")

_PATIENCE = 3.0  # Seconds to wait for another copy's write.
_SIDE_FILES = ("-wal", "-shm")
# SQLITE_ERROR is what our fixed queries meet when a table or column is gone.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class StorageError(UnavailableError):
    pass


def _is_damage(error: Exception) -> bool:
    if code := getattr(error, "sqlite_errorcode", 0):
        return code & 0xFF in _DAMAGE
    return isinstance(error, UnicodeDecodeError) or "decode" in str(error)


class Database:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.path = os.path.join(folder, "games.db")
        self.notices: list[str] = []  # For the player; a front end takes them away.
        self.generation = 0  # Goes up with each new file: ids from the last one are void.
        self._connection: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._read_only = False

    def read(self, work: Callable[[sqlite3.Connection], T], empty: T) -> T:
        """`empty` is the answer while there is no database."""
        return self._run(work, False) if self._on_disk() else empty

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in one transaction. It runs again if the file proves damaged."""
        return self._run(work, True)

    def close(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], T], writing: bool) -> T:
        try:
            try:
                return self._transact(work, writing)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not _is_damage(error):
                    raise
                self._set_aside()
                return self._transact(work, writing)
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"{cause} ({self.path})") from None

    def _transact(self, work: Callable[[sqlite3.Connection], T], writing: bool) -> T:
        if self._on_disk() != self._identity or (writing and self._read_only):
            self.close()
        connection = self._connection or self._open(writing)
        with connection:
            connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            self._check_version(connection)
            result = work(connection)
        if writing:  # Once saving has worked, a stuck neighbour must not hold up keys for long.
            connection.execute("PRAGMA busy_timeout = 500")
        return result

    def _on_disk(self) -> tuple[int, int] | None:
        try:
            status = os.stat(self.path)
        except OSError:
            return None
        return status.st_dev, status.st_ino

    def _open(self, writing: bool) -> sqlite3.Connection:
        os.makedirs(self.folder, exist_ok=True)
        self._read_only = False
        try:
            return self._connect(self.path)
        except sqlite3.OperationalError as error:
            if writing or _is_damage(error):
                raise
        # A read-only folder or a full disk has no room for the log's index, but can be read.
        from pathlib import Path

        self._read_only = True
        return self._connect(f"{Path(self.path).absolute().as_uri()}?immutable=1")

    def _connect(self, target: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            target, timeout=_PATIENCE, isolation_level=None, uri=self._read_only
        )
        if (identity := self._on_disk()) != self._identity:
            self._identity = identity
            self.generation += 1
        try:
            if self._check_version(connection) < len(MIGRATIONS):
                self._migrate(connection)
            # In WAL mode this survives any crash of ours, and spares each move an fsync.
            connection.execute("PRAGMA synchronous = NORMAL")
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _check_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StorageError(
                f"your games were saved by a newer release; upgrade to open them ({self.path})"
            )
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        if self._read_only:
            raise StorageError(f"the folder can't be written to ({self.path})")
        waited = Stopwatch()
        while True:  # This pragma does not wait for another copy by itself.
            try:
                connection.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or waited.ms > 1000 * _PATIENCE:
                    raise
                sleep(0.01)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for step in MIGRATIONS[max(0, self._check_version(connection)) :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _set_aside(self) -> None:
        self.close()
        if self._on_disk() != self._identity:
            return  # Another copy got here first.
        stem = os.path.join(self.folder, stamp("games-damaged-%Y%m%d-%H%M%S"))
        aside, copy = f"{stem}.db", 1
        while os.path.exists(aside):
            aside, copy = f"{stem}-{copy}.db", copy + 1
        for suffix in (*_SIDE_FILES, ""):
            with suppress(FileNotFoundError):
                os.rename(self.path + suffix, aside + suffix)
        self._identity = None
        self.notices.append(
            f"The saved games were damaged. They are set aside as {aside}, and a new file begins."
        )

"""One SQLite file, and what to do when it is missing, busy, replaced, damaged or too new."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from minesweeper.phrases import sentence
from minesweeper.storage import journal, wal
from minesweeper.storage.backups import Backups, Tally
from minesweeper.storage.claims import Claims
from minesweeper.storage.faults import (
    BusyError,
    DamageError,
    StorageError,
    is_damage,
    is_our_own,
    may_be_the_log,
    storage_error,
)
from minesweeper.storage.rows import count_games, earned_xp, select_xp
from minesweeper.storage.schema import MIGRATIONS, MOST_VERSIONS, migrate, version_of

T = TypeVar("T")

_MENDS_IN_A_MOMENT = 500_000  # Bytes.
_MENDING = 0  # The claim of the copy that is mending the store. No game has this id.
_FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)


def _status(path: str) -> tuple[int, int, int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_dev, status.st_ino, status.st_mtime_ns


def _may_exist(path: str) -> bool:
    """A folder that we may not look into is no new player's."""
    try:
        os.stat(path)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


class Database:
    """With `hurry`, nothing is waited for: no other process, and no long mending."""

    def __init__(self, folder: str, claims: Claims) -> None:
        self.folder, self.path = folder, os.path.join(folder, "games.db")
        self.backups, self._claims = Backups(self.path), claims
        self.notices: list[str] = []  # For the player; a front end takes them away.
        self.patience = 3.0  # Seconds to wait for another process.
        self.show_mending: Callable[[float], None] = lambda share: None
        self._connection: Connection | None = None
        self._seen = _status(self.path)
        self._timeout = 0.0
        self._read_only = self._written = self._damaged = self._mending_failed = False
        self._failed_migration: sqlite3.Error | None = None
        self._wait_for_backup: Callable[[], None] | None = None

    def read(self, work: Callable[[Connection], T], empty: T, hurry: bool = False) -> T:
        """`empty` is the answer for a new player."""
        if not (self._connection or _may_exist(self.path) or self.backups.ages()):
            return empty
        return self._run(partial(self._transact, work, False, hurry), hurry)

    def write(self, work: Callable[[Connection], T], hurry: bool = False) -> T:
        """Run `work` in one transaction. It runs again if the file proves damaged."""
        return self._run(partial(self._transact, work, True, hurry), hurry)

    def back_up(self, path: str) -> int:
        """Returns the number of games."""

        def copy() -> int:
            games = self._transact(count_games, False, False)
            self.backups.make(path)
            return games

        return self._run(copy, False, path)

    def keep_safe(self) -> None:
        """Note the tally, and start a backup if one is due. SQLite lets keys through meanwhile."""
        with suppress(StorageError):
            tally = self.read(lambda db: Tally(count_games(db), select_xp(db)), Tally(), hurry=True)
            self.backups.note(tally)
            if not self._wait_for_backup and self.backups.is_due():
                from threading import Thread

                thread = Thread(target=self._back_up_quietly, daemon=True)
                self._wait_for_backup = thread.join
                thread.start()

    def _back_up_quietly(self) -> None:
        try:
            self.backups.make_automatic()
        except _FAULTS as error:  # Other faults leave it due, for after the next game.
            self._damaged |= is_damage(error)
        finally:
            self._wait_for_backup = None

    def close(self) -> None:
        """Leave every game in the one file."""
        self._finish_backup()
        if self._damaged and not self._mending_failed:
            try:
                self.read(count_games, 0)
            except StorageError as error:
                self.notices.append(sentence(error))
        if self._written and self._connection and _status(self.path) == self._seen:
            with suppress(sqlite3.Error):  # On closing, only the last copy that runs would do this.
                self._connection.execute("PRAGMA busy_timeout = 200")
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with suppress(OSError):
            self.disconnect()

    def disconnect(self) -> None:
        try:
            if wal.has_foreign_log(self.path):
                from minesweeper.storage.mending import part_with_foreign_log

                part_with_foreign_log(self.path)
        finally:
            if self._connection:
                with suppress(sqlite3.Error):
                    self._connection.close()
            self._connection = None

    def _finish_backup(self) -> None:
        if wait := self._wait_for_backup:
            wait()

    def _run(self, work: Callable[[], T], hurry: bool, path: str = "") -> T:
        try:
            known = self._damaged
            try:
                return work()
            except _FAULTS as error:
                if not (is_damage(error) or self._has_garbled_head(error)):
                    raise
            self._damaged = True
            if hurry and (known or self._largest_file() > _MENDS_IN_A_MOMENT):
                raise StorageError("the file of your games is damaged, and is mended as you leave")
            self._mend(0 if hurry else self.patience)
            return work()
        except _FAULTS as error:
            raise storage_error(error, path or self.path) from None

    def _has_garbled_head(self, error: Exception) -> bool:
        """SQLite takes some bad bytes there for a format that it can't read, or can't write."""
        if not (is_our_own(error) or may_be_the_log(error)) or self._wait_for_backup:
            return False
        with suppress(OSError):
            self.disconnect()  # Closing a file drops this process's locks on it.
            with open(self.path, "rb") as file:
                head = file.read(100)
            return len(head) == 100 and (head[18] > 2 or int.from_bytes(head[44:48]) > 4)
        return False

    def _largest_file(self) -> int:
        return max((_status(path) or (0,))[0] for path in (self.path, *self.backups.ages()))

    def _transact(self, work: Callable[[Connection], T], writing: bool, hurry: bool) -> T:
        patience = 0 if hurry else self.patience
        db = self._connected(writing, patience)
        if patience != self._timeout:
            self._timeout = patience
            db.execute(f"PRAGMA busy_timeout = {1000 * patience:.0f}")
        if writing:  # A checkpoint syncs the disk, which is slow while a backup is written.
            db.execute(f"PRAGMA wal_autocheckpoint = {0 if self._wait_for_backup else 1000}")
        with db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            self._check_version(db)
            result = work(db)
            if writing:
                wal.count_a_write(db)
        if writing:
            self._written, self._seen = True, _status(self.path)
        return result

    def _connected(self, writing: bool, patience: float) -> Connection:
        status = _status(self.path)
        replaced = (status or ())[1:3] != (self._seen or ())[1:3]
        if self._damaged and not replaced:
            raise DamageError
        self._damaged = False
        if self._connection and status == self._seen and not (writing and self._read_only):
            return self._connection
        self._seen, self._timeout, self._read_only = status, patience, False
        if status is not None and not status[0] and wal.log_size(self.path):
            raise DamageError  # SQLite would delete the log.
        if not (status and status[0]) and self.backups.ages():
            raise DamageError
        try:
            self.disconnect()
            self._connection = self._open(patience)
        except (sqlite3.OperationalError, OSError) as error:
            if writing or not status or not (isinstance(error, OSError) or may_be_the_log(error)):
                raise
            self._connection, self._read_only = journal.read_only_copy(self.path), True
            if self._check_version(self._connection) < len(MIGRATIONS):
                migrate(self._connection)
        finally:
            self._seen = _status(self.path)
        return self._connection

    def _open(self, patience: float) -> Connection:
        if self._failed_migration:
            raise self._failed_migration
        os.makedirs(self.folder, exist_ok=True)
        db = journal.connect(self.path, patience, self._check_file)
        try:
            if (version := version_of(db)) < len(MIGRATIONS):
                if version:
                    self.backups.make(os.path.join(self.backups.folder, f"schema-{version}.db"))
                migrate(db)
        except BaseException as error:
            db.close()
            if isinstance(error, sqlite3.Error) and is_our_own(error):  # No use trying at each key.
                self._failed_migration = error
            raise
        return db

    def _check_file(self, db: Connection) -> None:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        self._check_version(db)
        version, tables = db.execute(query).fetchall()[0]
        if version == 0 and (tables or self.backups.ages()):
            raise DamageError
        (page,) = db.execute("PRAGMA page_size").fetchone()
        if not wal.log_size(self.path) and os.path.getsize(self.path) % page:  # Cut short.
            raise DamageError
        if version == len(MIGRATIONS):
            with db:
                db.execute("BEGIN")
                # The sum over all games takes time, so it waits for a reason to doubt.
                if (xp := select_xp(db)) < max(1, self.backups.tally().xp) and xp < earned_xp(db):
                    raise DamageError

    def _check_version(self, db: Connection) -> int:
        if not 0 <= (version := version_of(db)) < MOST_VERSIONS:
            raise DamageError
        if version > len(MIGRATIONS):
            advice = f"upgrade to open them ({self.path})"
            raise StorageError(f"your games were saved by a newer release; {advice}")
        return version

    def _mend(self, patience: float) -> None:
        from minesweeper.storage.mending import mend

        self._finish_backup()
        damaged = (self._seen or ())[1:3]
        if not self._claims.take(_MENDING, wait=patience >= 1):
            raise BusyError("another window is mending the file of your games")
        try:
            if (_status(self.path) or ())[1:3] == damaged:  # Or another copy got here first.
                self.disconnect()
                self.notices.append(mend(self.path, self.backups, self.show_mending))
            self._damaged = False
        except (sqlite3.Error, OSError) as error:
            self._mending_failed, cause = True, storage_error(error, self.path)
            raise StorageError(
                f"the file of your games is damaged, and mending failed: {cause}"
            ) from None
        finally:
            self._claims.release(_MENDING)

"""`games.db`, and what to do when it is missing, old, busy, damaged or can't be written."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from sqlite3 import Connection
from typing import TypeVar

from minesweeper.config.claims import Claims
from minesweeper.storage.backups import Backups, mark_as_seen, owe_a_backup, unused_path
from minesweeper.storage.checks import check
from minesweeper.storage.faults import (
    FAULTS,
    BusyError,
    DamageError,
    StorageError,
    is_busy,
    may_be_damage,
    storage_error,
)
from minesweeper.storage.old_stores import has_own_wal
from minesweeper.storage.recover import mend, rebuild
from minesweeper.storage.rows import Progress
from minesweeper.storage.schema import MIGRATIONS, migrate, version_of

T = TypeVar("T")
Work = Callable[[Connection], T]

_PATIENCE, _PATIENCE_IN_PLAY = 1.5, 0.05  # Seconds to wait for another process.


class Database:
    """Each transaction has a connection of its own, so the file may be replaced between any two.

    Work that is in a `hurry` waits for no other process, no disk and no mending. The log is what
    keeps it safe from a power cut.
    """

    def __init__(self, folder: str, claims: Claims) -> None:
        self.path, self._claims = os.path.join(folder, "games.db"), claims
        self.backups = Backups(self.path)
        self.notices: list[str] = []
        self.show_mending: Progress = lambda share: None
        self.in_play = False  # Whether keys are waiting.
        self.in_doubt = False  # It may be damaged, and is checked before its next use.
        self.problem = ""  # Why a copy in memory stands in for it.
        self._stand_in: Connection | None = None

    def read(self, work: Work[T], empty: T, hurry: bool = False) -> T:
        """`empty` is the answer for a new player."""
        if not (self._stand_in or _may_exist(self.path) or self.backups.paths()):
            return empty
        try:
            return self._run(work, False, hurry)
        except FAULTS as error:
            if hurry or (self.in_play and is_busy(error)):
                raise storage_error(error, self.path) from None
            self.work_in_memory(storage_error(error, self.path))
        return self.read(work, empty, hurry=True)

    def write(self, work: Work[T], hurry: bool = False) -> T:
        """In one transaction. `work` runs again if the file proves damaged."""
        try:
            return self._run(work, True, hurry)
        except FAULTS as error:
            raise storage_error(error, self.path) from None

    def work_in_memory(self, cause: StorageError) -> None:
        """So that every game can be seen on a full disk. What is written then is in the log."""
        db = sqlite3.connect(":memory:", isolation_level=None)
        path = self.path
        if os.path.exists(path) and not os.access(path, os.R_OK) and self.backups.paths():
            self.notices.append(f"You have no permission to read {path}, so its backups stand in.")
            path = ""
        try:
            rebuild(db, path, self.backups, self.show_mending, [])
        except FAULTS:
            db.close()
            raise cause from None
        self._stand_in, self.problem = db, str(cause)

    def return_to_the_file(self) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in, self.problem = None, ""

    def _run(self, work: Work[T], writing: bool, hurry: bool) -> T:
        if self._stand_in:
            with self._stand_in as db:
                db.execute("BEGIN")
                return work(db)
        if not self.in_doubt:
            try:
                with self.transaction(writing, hurry) as db:
                    return work(db)
            except FAULTS as error:
                if not may_be_damage(error) or self._is_read_only():
                    raise
            self.in_doubt = True
        if hurry:
            raise StorageError("the file of your games is damaged, and is mended as you leave")
        self._mend_if_damaged()
        with self.transaction(writing, hurry) as db:
            return work(db)

    def _is_read_only(self) -> bool:
        paths = filter(os.path.exists, (self.path, os.path.dirname(self.path)))
        return not all(os.access(path, os.W_OK) for path in paths)

    @contextmanager
    def transaction(self, writing: bool = False, hurry: bool = False) -> Iterator[Connection]:
        """On the file itself, with no mending."""
        with closing(self._connect(hurry)) as db:
            if version_of(db) < len(MIGRATIONS):
                with self._alone():
                    self._upgrade(db)
            if writing:
                db.execute(f"PRAGMA synchronous = {'OFF' if hurry else 'FULL'}")
            with db:
                db.execute("BEGIN EXCLUSIVE" if writing else "BEGIN")
                self._check_length(db)
                yield db

    def _connect(self, hurry: bool) -> Connection:
        if os.path.exists(f"{self.path}-wal") and not has_own_wal(self.path):
            os.remove(f"{self.path}-wal")
        if not os.path.exists(self.path):
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
        patience = _PATIENCE_IN_PLAY if self.in_play else _PATIENCE
        return sqlite3.connect(self.path, timeout=0 if hurry else patience, isolation_level=None)

    def _check_length(self, db: Connection) -> None:
        """SQLite reads zeros past the end of a file that is cut short."""
        version_of(db)  # It takes the lock, so that no other copy is half-way through a page.
        if os.path.getsize(self.path) % db.execute("PRAGMA page_size").fetchone()[0]:
            raise DamageError

    def _upgrade(self, db: Connection) -> None:
        """Of a new file too. An old one is checked, and kept among the backups as it was."""
        db.execute("BEGIN")
        version = version_of(db)
        is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchall()
        if not version and (self.backups.paths() or not is_empty):
            raise DamageError
        is_old = 0 < version < len(MIGRATIONS)
        kept = self._keep_old_file(db, version) if is_old else ""
        db.rollback()
        db.execute("PRAGMA synchronous = FULL" if is_old else "PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = DELETE")
        migrate(db)
        if is_old:
            owe_a_backup(db)
        if kept:
            mark_as_seen(db, kept)

    def _keep_old_file(self, db: Connection, version: int) -> str:
        """Empty if no copy can be written. Saving goes before that, as a migration is atomic."""
        path = os.path.join(self.backups.folder, f"schema-{version}.db")
        if os.path.exists(path):
            path = unused_path(self.backups.folder, f"schema-{version}-")
        try:
            self.backups.make(path, db)
        except StorageError:
            check(db)
            return ""
        return path

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._claims.take("mending", wait=not self.in_play):
            raise BusyError("another window is at work on the file of your games")
        try:
            yield
        finally:
            self._claims.release("mending")

    def _mend_if_damaged(self) -> None:
        with self._alone():
            if not self._is_sound():  # Another copy may have got here first.
                self.notices += mend(self.path, self.backups, self.show_mending)
        self.in_doubt = False

    def _is_sound(self) -> bool:
        try:
            with closing(self._connect(hurry=False)) as db:
                db.execute("BEGIN")
                self._check_length(db)
                check(db)
            with open(self.path, "rb") as file:
                return file.read(19)[18] <= 2  # With any other, SQLite refuses to write.
        except FAULTS as error:
            if may_be_damage(error):
                return False
            raise


def _may_exist(path: str) -> bool:
    """A folder that we may not look into is no new player's."""
    folder = os.path.dirname(path)
    return os.path.exists(path) or (os.path.isdir(folder) and not os.access(folder, os.X_OK))

"""Making the daily backup: in a thread during play, or at once as the store is closed."""

import os
from contextlib import suppress
from functools import partial
from threading import Thread

from minesweeper.config.claims import Claims
from minesweeper.storage.backups import forget
from minesweeper.storage.database import Database
from minesweeper.storage.faults import FAULTS, StorageError, may_be_damage

_CLAIM = "backup"


class DailyBackup:
    """One that fails stays owed, so it is tried again."""

    def __init__(self, database: Database, claims: Claims) -> None:
        self._database, self._backups, self._claims = database, database.backups, claims
        self._thread: Thread | None = None
        self._removed: list[str] = []

    def _may_begin(self, hurry: bool) -> bool:
        database = self._database
        if database.problem or not os.path.exists(database.path):
            return False
        return database.read(self._backups.is_due, False, hurry) and self._claims.take(_CLAIM)

    def make_if_due(self) -> None:
        """It mends the store if that proves damaged. Raises StorageError."""
        database = self._database
        if self._may_begin(hurry=False):
            path = database.write(self._backups.promise_daily)
            self._removed = database.read(partial(self._backups.make_daily, path), [])
            self.finish()

    def begin_if_due(self) -> None:
        """SQLite lets keys through meanwhile."""
        if self._thread and self._thread.is_alive():
            return
        self.finish()
        with suppress(StorageError):
            if self._may_begin(hurry=True):
                path = self._database.write(self._backups.promise_daily, hurry=True)
                self._thread = Thread(target=self._make_quietly, args=(path,))
                self._thread.start()

    def _make_quietly(self, path: str) -> None:
        try:
            with suppress(StorageError), self._database.transaction() as db:
                self._removed = self._backups.make_daily(path, db)
        except FAULTS as error:
            self._database.in_doubt |= may_be_damage(error)

    def finish(self) -> None:
        """Wait for the one that is under way."""
        if self._thread:
            self._thread.join()
        if self._removed:
            with suppress(StorageError):
                self._database.write(partial(forget, self._removed), hurry=True)
        self._thread, self._removed = None, []
        self._claims.release(_CLAIM)

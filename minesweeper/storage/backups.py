"""Whole copies of the store: making one, and which of them to keep."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper import clock
from minesweeper.storage.faults import DamageError, is_damage, may_be_the_log
from minesweeper.storage.journal import read_only_copy
from minesweeper.storage.schema import lacks_tables, version_of
from minesweeper.storage.wal import SIDE_FILES, mark_as_copy, put_in_place

_DAY = 86_400
_DUE_AFTER = 0.8 * _DAY  # So that a player with a daily habit gets one each day.
_MOST_KEPT = 7
_AUTOMATIC = "auto-"


class Tally(NamedTuple):
    """Noted beside the backups after each game, for when the store can no longer tell."""

    games: int = 0
    xp: int = 0


class Backups:
    def __init__(self, store_path: str) -> None:
        self._store = store_path
        self.folder = os.path.join(os.path.dirname(store_path), "backups")
        self._tally = os.path.join(self.folder, "tally.txt")

    def ages(self) -> dict[str, float]:
        """Each backup's age in seconds, the newest first."""
        found = []
        with suppress(OSError):
            for entry in os.scandir(self.folder):
                with suppress(OSError):
                    if entry.name.endswith(".db"):
                        found.append((clock.age(entry.stat().st_mtime), entry.path))
        return {path: age for age, path in sorted(found)}

    def is_due(self) -> bool:
        """One from the future says only that the clock was wrong."""
        return not any(abs(age) < _DUE_AFTER for age in self.ages().values())

    def make_automatic(self) -> None:
        self.make(unused_path(self.folder, _AUTOMATIC))
        ours = {p: a for p, a in self.ages().items() if os.path.basename(p).startswith(_AUTOMATIC)}
        if len(ours) > _MOST_KEPT:
            os.remove(_least_missed(ours))
        for entry in os.scandir(self.folder):  # Left by a kill.
            if entry.name.endswith(".part") and clock.age(entry.stat().st_mtime) > _DAY:
                os.remove(entry.path)

    def make(self, path: str) -> None:
        """Raises DamageError, and keeps nothing, where the copy shows the store to be damaged."""
        if os.path.dirname(path) == self.folder:
            os.makedirs(self.folder, exist_ok=True)
        with draft_of(path) as draft:
            with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
                # One file all along: a log would need shared memory wherever the copy goes.
                copy.execute("PRAGMA locking_mode = EXCLUSIVE")
                with closing(self._source()) as source:
                    source.backup(copy)
                copy.execute("PRAGMA journal_mode = OFF")
                mark_as_copy(copy)
                if not is_sound(copy):
                    raise DamageError("the saved games are damaged")
                if lacks_tables(copy):
                    raise sqlite3.DatabaseError(
                        "the tables of your games are not as they should be"
                    )
            os.utime(draft, (clock.seconds_since_1970(),) * 2)
            put_in_place(draft, path)

    def _source(self) -> Connection:
        """With a read begun, as `backup` would wait for a lock for ever."""
        source = sqlite3.connect(self._store, isolation_level=None)
        try:
            source.execute("BEGIN")
            if not version_of(source):
                raise DamageError("the saved games are gone")
        except sqlite3.DatabaseError as error:
            source.close()
            if not may_be_the_log(error):
                raise
            return read_only_copy(self._store)
        return source

    def tally(self) -> Tally:
        with suppress(OSError, ValueError, TypeError), open(self._tally, "rb") as file:
            return Tally(*(min(int(word), 2**62) for word in file.read(100).split()))
        return Tally()

    def note(self, tally: Tally) -> None:
        with suppress(OSError):
            os.makedirs(self.folder, exist_ok=True)
            # In place, at a fixed length: replacing a file makes some systems flush it at once.
            with open(os.open(self._tally, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
                file.write(b"%20d %20d\n" % tally)


def _least_missed(ages: dict[str, float]) -> str:
    """The backup whose neighbours lie closest together for its age, so that the rest thin out
    into the past. No age alone removes one, as the clock may be wrong."""
    paths = list(ages)
    latest = sorted(paths, key=lambda path: abs(ages[path]))[:2]
    gaps = {
        path: (ages[older] - ages[newer]) / max(1, abs(ages[path]))
        for newer, path, older in zip(paths, paths[1:], paths[2:], strict=False)
        if path not in latest
    }
    return min(gaps, key=gaps.__getitem__)


def is_sound(db: Connection) -> bool:
    try:
        return db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if is_damage(error):
            return False
        raise


def unused_path(folder: str, prefix: str) -> str:
    stem = os.path.join(folder, prefix + clock.stamp("%Y%m%d-%H%M%S"))
    paths = (f"{stem}{f'-{copy}' * bool(copy)}.db" for copy in range(sys.maxsize))
    return next(path for path in paths if not os.path.exists(path))


@contextmanager
def draft_of(path: str) -> Iterator[str]:
    """A name beside `path` for a file in the making. Nothing is left under it."""
    draft = f"{path}.{os.getpid()}.part"
    try:
        yield draft
    finally:
        for suffix in ("", "-journal", *SIDE_FILES):
            with suppress(OSError):
                os.remove(draft + suffix)

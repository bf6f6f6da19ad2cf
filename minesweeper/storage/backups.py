"""The folder of backups and logs: making a backup, and what it makes needless.

The table `seen` lists the files here that a store has taken in, and that are its second copy. So a
name in it with no file means that something is stored only once, and a backup is owed.

A file's time says nothing here, as copying a folder changes it.
"""

import os
import re
import sqlite3
from binascii import crc32
from contextlib import closing, suppress
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper import clock
from minesweeper.config import disk
from minesweeper.storage.checks import check, open_untouched, untouched_address
from minesweeper.storage.faults import FAULTS, may_be_damage, storage_error
from minesweeper.storage.rows import LESSON, REMOVED

DAILY = "daily-"
BACKUP_MARK = -1  # In `application_id`, it tells a backup from somebody's store.
_STAMP = "%Y%m%d-%H%M%S"
_DAY = 86_400
_DUE_AFTER = 0.8 * _DAY  # So that a player with a daily habit gets one each day.
_MOST_KEPT = 7
_MOST_LOG_BYTES = 4_000_000
_HOLDS_MORE = f"""
    SELECT uid FROM other.games AS theirs
        WHERE NOT EXISTS (SELECT 1 FROM main.games
            WHERE uid = theirs.uid AND clicks >= theirs.clicks)
        AND '{REMOVED}' || uid NOT IN (SELECT name FROM main.profile)
    UNION ALL SELECT token FROM other.tries WHERE token NOT IN (SELECT token FROM main.tries)
    UNION ALL SELECT name FROM other.profile
        WHERE name GLOB '{LESSON}*' AND name NOT IN (SELECT name FROM main.profile)"""
_NO_FILE = "a backup that is owed"


class Reading(NamedTuple):
    """What a file held when it was taken in."""

    size: int = 0  # Of a log, which only grows. A backup that was read whole never changes.
    checksum: int | None = None  # Only of a file that could not be read whole.


Seen = dict[str, Reading]  # By each file's name.


def seen_files(db: Connection) -> Seen:
    found = db.execute("SELECT name, size, checksum FROM seen")
    return {name: Reading(size, checksum) for name, size, checksum in found}


def mark_as_seen(db: Connection, path: str, size: int = 0, checksum: int | None = None) -> None:
    values = os.path.basename(path), size, checksum
    db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", values)


def forget(names: list[str], db: Connection) -> None:
    db.executemany("DELETE FROM seen WHERE name = ?", [(name,) for name in names])


def owe_a_backup(db: Connection) -> None:
    """Call in the transaction that writes what no log holds, so that no kill parts the two."""
    mark_as_seen(db, _NO_FILE)


def checksum_of(path: str) -> int:
    with open(path, "rb") as file:
        return crc32(file.read())


def is_unseen(seen: Seen, path: str, size: int = 0) -> bool:
    """Whether the file may hold something that has not been taken in."""
    reading = seen.get(os.path.basename(path))
    if not reading or reading.size != size:
        return True
    try:
        return reading.checksum is not None and reading.checksum != checksum_of(path)
    except OSError:
        return True


class Backups:
    def __init__(self, store_path: str) -> None:
        self._store_path = store_path
        self.folder = os.path.join(os.path.dirname(store_path), "backups")

    def _files(self, pattern: str) -> dict[str, int]:
        """Each one's size, by its path, in the order of the names."""
        found = {}
        with suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    if re.fullmatch(pattern, entry.name) and entry.is_file():
                        found[entry.path] = os.path.getsize(entry.path)
        return dict(sorted(found.items()))

    def paths(self, prefix: str = "") -> list[str]:
        return list(self._files(rf"{prefix}.*\.db"))

    def logs(self) -> dict[str, int]:
        return self._files(r"log-.*\.txt")

    def _missing(self, seen: Seen) -> list[str]:
        return [name for name in seen if not os.path.exists(os.path.join(self.folder, str(name)))]

    def _logs_read_whole(self, seen: Seen) -> dict[str, int]:
        logs = self.logs().items()
        return {p: size for p, size in logs if seen.get(os.path.basename(p)) == Reading(size)}

    def is_owed(self, db: Connection) -> bool:
        """Whether the store holds something that no file here does."""
        if self._missing(seen_files(db)):
            return True
        return not self.paths(DAILY) and bool(db.execute("SELECT 1 FROM games LIMIT 1").fetchall())

    def is_due(self, db: Connection) -> bool:
        """A backup from the future says only that the clock was wrong."""
        if self.is_owed(db) or not any(abs(age_of(p)) < _DUE_AFTER for p in self.paths(DAILY)):
            return True
        return sum(self._logs_read_whole(seen_files(db)).values()) > _MOST_LOG_BYTES

    def promise_daily(self, db: Connection) -> str:
        """Returns its path. It stands for all that was missing, and is owed until it is made."""
        # No other machine's backup has this name, so no other store claims to have seen it.
        path = os.path.join(self.folder, f"{DAILY}{clock.stamp(_STAMP)}-{os.urandom(4).hex()}.db")
        forget(self._missing(seen_files(db)), db)
        mark_as_seen(db, path)
        return path

    def make(self, path: str, source: Connection) -> None:
        """`source` has begun to read. If it is not sound, this raises as `check` does."""
        try:
            if os.path.dirname(path) == self.folder:
                os.makedirs(self.folder, exist_ok=True)
            with disk.part_file(path) as part:
                with closing(sqlite3.connect(part, isolation_level=None)) as copy:
                    disk.copy_permissions(self._store_path, part)
                    # A source in WAL mode would make the copy need shared memory.
                    copy.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF")
                    copy.execute("PRAGMA journal_mode = MEMORY")  # Or a journal is left behind.
                    source.backup(copy)
                    source.rollback()  # Others may write again while the copy is checked.
                    copy.execute("PRAGMA journal_mode = MEMORY")  # The source's mode was copied.
                    check(copy)
                    copy.execute(f"PRAGMA application_id = {BACKUP_MARK}")
                put_in_place(part, path)
        except FAULTS as error:
            if may_be_damage(error):
                raise
            raise storage_error(error, path) from None

    def make_daily(self, path: str, source: Connection) -> list[str]:
        """Returns the names of the files that it made needless, which are removed."""
        seen = seen_files(source)
        self.make(path, source)
        needless = list(self._logs_read_whole(seen))
        covered = [other for other in self.paths(DAILY) if _is_covered(other, by=path)]
        if len(covered) > _MOST_KEPT:
            needless.append(_least_missed(covered))
        with suppress(OSError):
            for part in self._files(r".*\.db\.[0-9]+\.part"):
                if clock.age(os.path.getmtime(part)) > _DAY:  # Left by a kill.
                    needless.append(part)
        for needless_path in needless:
            with suppress(OSError):
                os.remove(needless_path)
        return [os.path.basename(gone) for gone in needless if not os.path.exists(gone)]


def _is_covered(path: str, by: str) -> bool:
    """Whether each game, try and lesson of one backup is known to be in another."""
    with suppress(*FAULTS), closing(open_untouched(by)) as db:
        db.execute("ATTACH ? AS other", (untouched_address(path),))
        is_whole = seen_files(db).get(os.path.basename(path)) == Reading()
        return is_whole and not db.execute(_HOLDS_MORE).fetchall()
    return False


def age_of(daily: str) -> float:
    """In seconds, by the date in its name."""
    day_and_time = os.path.basename(daily).split("-")[1:3]
    return clock.age(clock.moment_of("T".join(day_and_time)))


def _least_missed(paths: list[str]) -> str:
    """The backup whose neighbours lie closest together for its age, so that the rest thin out
    into the past. No age alone removes one, as the clock may be wrong."""
    ages = {path: age_of(path) for path in paths}
    latest = sorted(paths, key=lambda path: abs(ages[path]))[:2]
    gaps = {
        path: (ages[older] - ages[newer]) / max(1, abs(ages[path]))
        for older, path, newer in zip(paths, paths[1:], paths[2:], strict=False)
        if path not in latest
    }
    return min(gaps, key=gaps.__getitem__)


def unused_path(folder: str, prefix: str) -> str:
    stem = os.path.join(folder, prefix + clock.stamp(_STAMP))
    path, copy = f"{stem}.db", 0
    while os.path.exists(path):
        copy += 1
        path = f"{stem}-{copy}.db"
    return path


def put_in_place(part: str, path: str) -> None:
    """SQLite would apply the old file's journal to the new one."""
    disk.sync_file(part)
    with suppress(FileNotFoundError):
        os.remove(f"{os.path.realpath(path)}-journal")
    disk.replace_file(part, path)
    disk.sync_folder_of(part)

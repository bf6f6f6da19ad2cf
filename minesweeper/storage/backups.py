"""The folder of backups and logs: making a backup, and what it makes needless."""

import os
import sqlite3
from contextlib import closing, suppress
from sqlite3 import Connection

from minesweeper import clock
from minesweeper.config.disk import part_file, sync_file, sync_folder_of
from minesweeper.storage.schema import MIGRATIONS, version_of

DAILY = "daily-"
BACKUP_MARK = -1  # In `application_id`, it tells a backup from somebody's store.
_AUTOMATIC = (DAILY, "auto-")  # Earlier releases made the second kind, which cover no log.
_DAY = 86_400
_DUE_AFTER = 0.8 * _DAY  # So that a player with a daily habit gets one each day.
_MOST_KEPT = 7
_MOST_LOG_BYTES = 4_000_000


class Backups:
    def __init__(self, data_folder: str) -> None:
        self._data_folder = data_folder
        self.folder = os.path.join(data_folder, "backups")

    def _files(self, folder: str, prefix: str, suffix: str) -> dict[str, os.stat_result]:
        """By path, the oldest first."""
        found = {}
        with suppress(OSError):
            for name in os.listdir(folder):
                if name.startswith(prefix) and name.endswith(suffix):
                    with suppress(OSError):
                        found[os.path.join(folder, name)] = os.stat(os.path.join(folder, name))
        return dict(sorted(found.items(), key=lambda item: (item[1].st_mtime, item[0])))

    def ages(self, prefix: str = "") -> dict[str, float]:
        """Each backup's age in seconds, the newest first."""
        files = reversed(self._files(self.folder, prefix, ".db").items())
        return {path: clock.age(status.st_mtime) for path, status in files}

    def logs(self) -> dict[str, int]:
        """Each log's size, the oldest first. The rescue files of earlier releases are logs too."""
        files = self._files(self._data_folder, "rescue-", ".jsonl")
        files |= self._files(self.folder, "log-", ".txt")
        return {path: status.st_size for path, status in files.items()}

    def new_daily_path(self) -> str:
        """No other machine's backup has this name, so no other store claims to have seen it."""
        name = f"{DAILY}{clock.stamp('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.db"
        return os.path.join(self.folder, name)

    def is_due(self, seen: dict[str, int]) -> bool:
        """A backup from the future says only that the clock was wrong."""
        if not any(abs(age) < _DUE_AFTER for age in self.ages(DAILY).values()):
            return True
        return sum(self._logs_among(seen).values()) > _MOST_LOG_BYTES

    def _logs_among(self, seen: dict[str, int]) -> dict[str, int]:
        logs = self.logs().items()
        return {path: size for path, size in logs if seen.get(os.path.basename(path)) == size}

    def make(self, source: Connection, path: str) -> dict[str, int]:
        """`source` has begun to read. Returns the files that the backup has seen.

        It raises as `check` does, and keeps nothing, if the copy is not sound.
        """
        from minesweeper.storage.checks import check

        if os.path.dirname(path) == self.folder:
            os.makedirs(self.folder, exist_ok=True)
        with part_file(path) as part:
            with closing(sqlite3.connect(part, isolation_level=None)) as copy:
                # The copy of an old store keeps a log, which would need shared memory.
                copy.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF")
                source.backup(copy)
                source.rollback()  # Others may write again while the copy is checked.
                copy.execute("PRAGMA journal_mode = MEMORY")
                check(copy)
                copy.execute(f"PRAGMA application_id = {BACKUP_MARK}")
                seen = seen_files(copy) if version_of(copy) == len(MIGRATIONS) else {}
            os.utime(part, (clock.seconds_since_1970(),) * 2)
            put_in_place(part, path)
        return seen

    def tidy_up(self, seen: dict[str, int]) -> None:
        """After a daily backup, which has taken in the files that it has `seen`."""
        needless = list(self._logs_among(seen))
        for path, status in self._files(self.folder, "", ".part").items():
            if clock.age(status.st_mtime) > _DAY:  # Left by a kill.
                needless.append(path)
        ages = {
            path: age
            for path, age in self.ages().items()
            if os.path.basename(path).startswith(_AUTOMATIC) and os.path.basename(path) in seen
        }
        if len(ages) > _MOST_KEPT:
            needless.append(_least_missed(ages))
        for path in needless:
            with suppress(OSError):
                os.remove(path)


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


def seen_files(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT name, size FROM seen"))


def mark_as_seen(db: Connection, path: str, size: int = 0) -> None:
    db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?)", (os.path.basename(path), size))


def unused_path(folder: str, prefix: str) -> str:
    stem = os.path.join(folder, prefix + clock.stamp("%Y%m%d-%H%M%S"))
    path, copy = f"{stem}.db", 0
    while os.path.exists(path):
        copy += 1
        path = f"{stem}-{copy}.db"
    return path


def put_in_place(part: str, path: str) -> None:
    """SQLite would apply the old file's journal to the new one."""
    sync_file(part)
    with suppress(FileNotFoundError):
        os.remove(f"{path}-journal")
    os.replace(part, path)
    sync_folder_of(path)

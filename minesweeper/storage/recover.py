"""The one way to get games back: take in the backups and logs that a store has not seen."""

import os
import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from sqlite3 import Connection

from minesweeper.config.disk import copy_permissions, part_file
from minesweeper.phrases import counted
from minesweeper.storage import rows
from minesweeper.storage.backups import (
    Backups,
    Reading,
    checksum_of,
    is_unseen,
    mark_as_seen,
    owe_a_backup,
    put_in_place,
    seen_files,
    unused_path,
)
from minesweeper.storage.checks import open_untouched, sound_copy
from minesweeper.storage.faults import FAULTS, NewerReleaseError
from minesweeper.storage.log import replay
from minesweeper.storage.merge import merge
from minesweeper.storage.rows import Progress
from minesweeper.storage.schema import migrate

_NOT_WHOLE = "{} is damaged or half copied, so games may be missing. It is kept."


def _latest_first(paths: list[str]) -> list[str]:
    """Each backup lists those that it follows, so the fewer list one, the later it is.

    The order matters after `restore --replace`, when the latest must hide the others.
    """
    followers = Counter[str]()
    for path in paths:
        with suppress(*FAULTS), closing(open_untouched(path)) as db:
            names = {name for (name,) in db.execute("SELECT name FROM seen")}
            followers.update(names - {os.path.basename(path)})
    return sorted(paths, key=lambda path: followers[os.path.basename(path)])


def take_in_backups(
    db: Connection, paths: list[str], progress: Progress, notices: list[str]
) -> int:
    """Returns how many games the store had lacked."""
    lacked = 0
    for path in _latest_first(paths):
        if not is_unseen(seen_files(db), path):
            continue
        try:
            checksum = checksum_of(path)  # First, as the file may still be growing.
            copy = sound_copy(path)
        except (*FAULTS, NewerReleaseError) as error:
            notices.append(_unreadable(path, error))
            continue
        with closing(copy.db):
            lacked += merge(db, copy.db, progress).added
            owe_a_backup(db)  # The store may have games that this one lacks.
            if copy.damaged:
                notices.append(_NOT_WHOLE.format(path))
                mark_as_seen(db, path, checksum=checksum)
            else:  # All that it has taken in is here too.
                for name, reading in seen_files(copy.db).items():
                    mark_as_seen(db, name, *reading)
                mark_as_seen(db, path)
    return lacked


def take_in_logs(db: Connection, logs: dict[str, int], notices: list[str]) -> int:
    """Returns how many games the store had lacked."""
    lacked, seen = 0, seen_files(db)
    for path, size in logs.items():
        if not is_unseen(seen, path, size):
            continue
        try:
            checksum = checksum_of(path)
            new, is_whole = replay(db, path)
        except FileNotFoundError:
            continue  # A backup has just made it needless.
        except OSError as error:
            notices.append(_unreadable(path, error))
            continue
        lacked += new
        mark_as_seen(db, path, size, None if is_whole else checksum)
    return lacked


def _unreadable(path: str, error: Exception) -> str:
    return f"{path} can't be read, and is left as it is: {getattr(error, 'strerror', error)}."


def rebuild(
    db: Connection, path: str, backups: Backups, progress: Progress, notices: list[str]
) -> int:
    """Fill a new database from the backups, the store at `path` and the logs.

    Returns how many games are known to be lost. Others may have left no trace.
    """
    migrate(db)
    old = sound_copy(path)
    with closing(old.db), db:
        db.execute("BEGIN")
        take_in_backups(db, backups.paths(), lambda share: progress(share / 2), notices)
        if not any(reading.checksum is None for reading in seen_files(db).values()):
            notices.append("There was no sound backup, so games may be missing.")
        merge(db, old.db, lambda share: progress(0.5 + share / 2))
        take_in_logs(db, backups.logs(), notices)
        seen = seen_files(db)
        for log in backups.logs():
            if seen.get(os.path.basename(log), Reading()).checksum is not None:
                notices.append(_NOT_WHOLE.format(log))
        owe_a_backup(db)
    progress(1)
    return len(old.lost.difference(game for (game,) in db.execute("SELECT id FROM games")))


def mend(path: str, backups: Backups, progress: Progress) -> list[str]:
    """Returns what to tell the player.

    Until its last step the store stays as it was, so a kill costs nothing.
    """
    folder, name = os.path.split(os.path.realpath(path))
    for other in os.listdir(folder):
        if other.startswith(f"{name}.") and other.endswith(".part"):  # Left by a kill.
            os.remove(os.path.join(folder, other))
    notices: list[str] = []
    with part_file(path) as part:
        with closing(sqlite3.connect(part, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            lost = rebuild(db, path, backups, progress, notices)
            news = f"and is made again with {counted(rows.count_games(db), 'game')}."
        aside = _set_aside(path)
        put_in_place(part, path)
    if lost:
        news += f" At least {counted(lost, 'game')} could not be saved."
    if aside:
        news = f"was damaged, {news} The old file is set aside as {aside}."
    else:
        news = f"was missing or empty, {news}"
    return [f"The file of your games {news}", *notices]


def _set_aside(path: str) -> str | None:
    """None where there is nothing to keep."""
    files = [name for name in (path, f"{path}-wal") if os.path.isfile(name)]
    if not any(map(os.path.getsize, files)):
        return None
    aside = unused_path(os.path.dirname(path), "games-damaged-")
    for name in files:
        copy = shutil.copyfile(name, aside + name.removeprefix(path))
        copy_permissions(path, copy)
    return aside

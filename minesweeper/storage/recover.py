"""The one way to get games back: take in the backups and logs that a store has not seen."""

import os
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from sqlite3 import Connection

from minesweeper.config.disk import part_file
from minesweeper.phrases import counted
from minesweeper.storage import rows
from minesweeper.storage.backups import (
    DAILY,
    Backups,
    mark_as_seen,
    put_in_place,
    seen_files,
    unused_path,
)
from minesweeper.storage.checks import sound_copy
from minesweeper.storage.faults import NewerReleaseError
from minesweeper.storage.log import replay
from minesweeper.storage.merge import Progress, merge
from minesweeper.storage.schema import migrate


def take_in_backups(
    db: Connection, paths: Iterable[str], progress: Progress, notices: list[str]
) -> int:
    """Returns how many games the store had lacked."""
    lacked = 0
    for path in paths:
        if os.path.basename(path) in seen_files(db):
            continue
        with suppress(NewerReleaseError):
            copy = sound_copy(path)
            with closing(copy.db):
                lacked += merge(db, copy.db, progress).added
                if copy.damaged:
                    notices.append(f"The backup {path} is damaged too, so games may be missing.")
                else:  # All that it has taken in is here too.
                    for name, size in seen_files(copy.db).items():
                        mark_as_seen(db, name, size)
        mark_as_seen(db, path)
    return lacked


def take_in_logs(db: Connection, logs: dict[str, int], notices: list[str]) -> int:
    """Returns how many games the store had lacked."""
    lacked, seen = 0, seen_files(db)
    for path, size in logs.items():
        if seen.get(os.path.basename(path)) == size:
            continue
        try:
            lacked += replay(db, path)
        except OSError:
            continue  # A backup has just made it needless, or it can be read some other time.
        except ValueError as error:
            with suppress(OSError):
                os.replace(path, f"{path}.damaged")
                notices.append(f"{error}. It is set aside as {path}.damaged.")
        mark_as_seen(db, path, size)
    return lacked


def rebuild(
    db: Connection, path: str, backups: Backups, progress: Progress, notices: list[str]
) -> int:
    """Fill a new database from the backups, the store at `path` and the logs.

    Returns how many of that store's games none of them holds whole.
    """
    migrate(db)
    old = sound_copy(path)
    with closing(old.db), db:
        db.execute("BEGIN")
        newest_first = backups.ages(DAILY) | backups.ages()
        take_in_backups(db, newest_first, lambda share: progress(share / 2), notices)
        merge(db, old.db, lambda share: progress(0.5 + share / 2))
        take_in_logs(db, backups.logs(), notices)
    progress(1)
    return len(old.lost.difference(game for (game,) in db.execute("SELECT id FROM games")))


def mend(path: str, backups: Backups, progress: Progress, notices: list[str]) -> None:
    """Until its last step the store stays as it was, so a kill costs nothing."""
    folder = os.path.dirname(path)
    for name in os.listdir(folder):
        if name.startswith("games.db.") and name.endswith(".part"):  # Left by a kill.
            os.remove(os.path.join(folder, name))
    with part_file(path) as part:
        with closing(sqlite3.connect(part, isolation_level=None)) as db:
            db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            lost = rebuild(db, path, backups, progress, notices)
            outcome = f"{counted(rows.count_games(db), 'game')} saved, {lost:,} lost"
        aside = _set_aside(path)
        put_in_place(part, path)
    if aside:
        news = f"was damaged: {outcome}. It is set aside as {aside}"
    else:
        news = f"was missing or empty, and is made again: {outcome}"
    notices.insert(0, f"The file of your games {news}.")


def _set_aside(path: str) -> str | None:
    """None where there is nothing to keep."""
    files = [name for name in (path, f"{path}-wal") if os.path.isfile(name)]
    if not any(map(os.path.getsize, files)):
        return None
    aside = unused_path(os.path.dirname(path), "games-damaged-")
    for name in files:
        shutil.copyfile(name, aside + name.removeprefix(path))
    return aside

"""The files that a player names: writing a backup, and restoring from one."""

import os
import sqlite3
from contextlib import closing, suppress
from sqlite3 import Connection

from minesweeper.errors import InputError
from minesweeper.storage import rows
from minesweeper.storage.backups import BACKUP_MARK, mark_as_seen, owe_a_backup, unused_path
from minesweeper.storage.checks import SoundCopy, check, open_untouched, sound_copy
from minesweeper.storage.faults import FAULTS, NewerReleaseError, StorageError, storage_error
from minesweeper.storage.merge import Merged, merge
from minesweeper.storage.rows import Progress
from minesweeper.storage.store import Store


def back_up(store: Store, path: str) -> int:
    """Returns the number of games. It overwrites only a backup that holds nothing more."""
    backups = store.database.backups
    if os.path.exists(path) and (os.path.getsize(path) or not os.path.isfile(path)):
        _check_may_overwrite(store, path)

    def work(db: Connection) -> int:
        games = rows.count_games(db)
        backups.make(path, db)
        return games

    games = store.read(work, 0)
    if os.path.dirname(path) == backups.folder:
        with suppress(StorageError):
            store.database.write(lambda db: mark_as_seen(db, path))
    return games


def _check_may_overwrite(store: Store, path: str) -> None:
    def adds_anything(db: Connection) -> bool:
        with closing(sqlite3.connect(":memory:")) as trial:
            check(db)
            db.backup(trial)
            merged = merge(trial, copy.db, lambda _: None)
        return any(merged._replace(known=0))

    if not _is_backup(path):
        raise InputError(f"{path} exists and is no backup; give another name")
    copy = _read(store, path)
    with closing(copy.db):
        if copy.damaged or store.read(adds_anything, True):
            raise InputError(
                f"{path} may hold games, drills or lessons that are not here; give "
                "another name, or take them in first with `minesweeper restore FILE`"
            )


def _is_backup(path: str) -> bool:
    if os.path.isfile(path):
        with suppress(*FAULTS), closing(open_untouched(path)) as db:
            return rows.number(db, "PRAGMA application_id") == BACKUP_MARK
    return False


def _read(store: Store, path: str) -> SoundCopy:
    where = path[-200:]
    if not os.path.isfile(path):
        raise InputError(f"{where}: {'not a file' if os.path.exists(path) else 'no such file'}")
    if os.path.exists(store.database.path) and os.path.samefile(path, store.database.path):
        raise InputError(f"{where} is the store itself; name a backup, or another machine's store")
    try:
        copy = sound_copy(path)
    except NewerReleaseError:
        raise InputError(f"{where} is from a newer release; upgrade the game to open it") from None
    except FAULTS as error:
        raise InputError(str(storage_error(error, where))) from None
    if copy.damaged and not rows.count_games(copy.db):
        copy.db.close()
        raise InputError(f"{where} holds no game that can be read; name a backup or a games.db")
    return copy


def restore(store: Store, path: str, progress: Progress, replace: bool) -> tuple[Merged, int, str]:
    """What was merged, how many of the file's games are too damaged, and the backup of what was
    replaced. The file is only read."""
    database, copy, replaced = store.database, _read(store, path), ""

    def work(db: Connection) -> Merged:
        check(db)  # A game with a changed byte would stand against its sound copy.
        if replace:
            for table in ("games", "records", "tries", "profile", "studies"):
                db.execute(f"DELETE FROM {table}")
            for backup in database.backups.paths():  # Or a mending would bring all of it back.
                mark_as_seen(db, backup)
        owe_a_backup(db)
        return merge(db, copy.db, progress)

    with closing(copy.db):
        if replace and copy.damaged:
            raise InputError(f"{path} is damaged; without --replace it can be merged")
        if database.problem:
            raise StorageError(database.problem)
        if replace and store.read(lambda _: True, False):
            replaced = unused_path(database.backups.folder, "replaced-")
            back_up(store, replaced)
        merged = database.write(work)
    return merged, len(copy.lost), replaced

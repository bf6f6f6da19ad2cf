"""Merging a file that the player names into the store."""

import os
import sqlite3
from tempfile import TemporaryDirectory

from minesweeper.errors import InputError, printable
from minesweeper.storage.database import Database
from minesweeper.storage.faults import storage_error
from minesweeper.storage.merge import Merged, merge
from minesweeper.storage.pages import stated_version
from minesweeper.storage.salvage import Progress, part_of, salvage
from minesweeper.storage.schema import is_from_newer_release
from minesweeper.storage.wal import whole_image


def restore(
    database: Database, path: str, progress: Progress, trial: bool = False
) -> tuple[Merged, int]:
    """What was merged, and how many of the file's games are too damaged. The file is only read.
    A `trial` changes nothing."""
    where = printable(path[-200:])
    if not os.path.isfile(path):
        raise InputError(
            f"{where}: {'that is no file' if os.path.exists(path) else 'no such file'}"
        )
    if os.path.exists(database.path) and os.path.samefile(path, database.path):
        raise InputError(f"{where} is the store itself; name a backup, or another machine's store")
    try:
        image = whole_image(path)
    except OSError as error:
        raise InputError(f"{where}: {error.strerror}") from None
    newer = is_from_newer_release(stated_version(image))
    if newer and b"CREATE TABLE games" in image[:65536]:
        raise InputError(f"{where} is from a newer release; upgrade the game to restore it")
    with TemporaryDirectory() as scratch:
        sound = os.path.join(scratch, "games.db")
        try:
            found = salvage(image, sound, part_of(progress, 0, 0.5))
        except sqlite3.Error as error:
            raise storage_error(error, scratch) from None
        if found.damaged and not found.games:
            raise InputError(f"{where} holds no game that can be read; name a backup or a games.db")
        del image

        def work(db: sqlite3.Connection) -> Merged:
            merged = merge(db, sound, found.damaged, part_of(progress, 0.5, 1))
            if trial:
                db.rollback()
            return merged

        try:
            merged = database.write(work)
        finally:
            database.disconnect()  # It has the scratch file attached.
    database.keep_safe()
    return merged, len(found.lost)

"""The `backup` and `restore` commands."""

import os
import sqlite3
from contextlib import closing, suppress

from minesweeper.cli.options import Options
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.errors import InputError, UnavailableError, printable
from minesweeper.phrases import counted
from minesweeper.storage import restoring
from minesweeper.storage.backups import unused_path
from minesweeper.storage.rows import count_games, count_tries
from minesweeper.storage.store import Store
from minesweeper.storage.wal import is_copy, open_without_log


def backup(options: Options) -> None:
    with open_store() as store:
        database = store.database
        if not database.read(lambda db: count_games(db) + count_tries(db), 0):
            raise UnavailableError("no game is stored yet, so there is nothing to back up")
        path = _target(store, options.destination)
        games = database.back_up(path)
    print(f"Backed up {counted(games, 'game')} to {printable(path)}")


def _target(store: Store, name: str | None) -> str:
    backups = store.database.backups
    path = os.path.abspath(os.path.expanduser(name)) if name else backups.folder
    if not name or os.path.isdir(path):
        return unused_path(path, "games-")
    folder = path if name.endswith(("/", os.sep)) else os.path.dirname(path)
    if not os.path.isdir(folder):
        raise InputError(f"there is no folder {printable(folder)}; make it first")
    if os.path.exists(path) and not _is_backup_or_empty(path):
        raise InputError(f"{printable(path)} exists and is no backup; give another name")
    if os.path.exists(path) and os.path.getsize(path):
        merged, lost = restoring.restore(store.database, path, lambda _: None, trial=True)
        if merged.added or merged.updated or merged.tries or lost:
            raise InputError(
                f"{printable(path)} holds games or drills that are not here; give another name, "
                "or take them in first with `minesweeper restore`"
            )
    return os.path.realpath(path)


def _is_backup_or_empty(path: str) -> bool:
    if os.path.isfile(path):
        with suppress(sqlite3.Error), closing(open_without_log(path)) as db:
            return not os.path.getsize(path) or is_copy(db)
    return False


def restore(options: Options) -> None:
    bar, path = ProgressBar(), os.path.expanduser(options.source)
    with open_store() as store:
        try:
            merged, lost = restoring.restore(store.database, path, bar.of("Restoring"))
        finally:
            bar.clear()
        xp = store.xp()
    news = [f"{counted(merged.added, 'game')} added", f"{merged.known:,} here already"]
    news += [f"{merged.updated:,} brought up to date"] * bool(merged.updated)
    news += [f"{counted(merged.tries, 'drill')} added"] * bool(merged.tries)
    news += [f"{lost:,} too damaged to read"] * bool(lost)
    print(f"{', '.join(news)}. You have {xp:,} XP.")

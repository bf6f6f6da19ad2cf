"""The `backup` and `restore` commands."""

import os

from minesweeper.cli.options import Options
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.errors import InputError, UnavailableError, printable
from minesweeper.phrases import counted
from minesweeper.storage import copies
from minesweeper.storage.backups import unused_path


def backup(options: Options) -> None:
    with open_store() as store:
        if not (store.recent(1) or store.tries() or store.lessons()):
            raise UnavailableError("no game is stored yet, so there is nothing to back up")
        path = _target(options.destination, store.backups_folder)
        games = copies.back_up(store, path)
    print(f"Backed up {counted(games, 'game')} to {printable(path)}")


def _target(name: str | None, usual_folder: str) -> str:
    if not name:
        return unused_path(usual_folder, "games-")
    path = os.path.abspath(os.path.expanduser(name))
    if os.path.isdir(path):
        return unused_path(path, "games-")
    folder = path if name.endswith(("/", os.sep)) else os.path.dirname(path)
    if not os.path.isdir(folder):
        raise InputError(f"there is no folder {printable(folder)}; make it first")
    return os.path.realpath(path)


def restore(options: Options) -> None:
    bar, path = ProgressBar(), os.path.expanduser(options.source)
    with open_store() as store:
        try:
            merged, lost, replaced = copies.restore(
                store, path, bar.of("Restoring"), options.replace
            )
        finally:
            bar.clear()
        xp = store.xp()
    if options.replace:
        print(f"Gone back to {counted(merged.added, 'game')}. You have {xp:,} XP.")
        if replaced:
            print(f"What you had before is backed up in {printable(replaced)}")
        return
    news = [f"{counted(merged.added, 'game')} added", f"{merged.known:,} here already"]
    if merged.updated:
        news.append(f"{merged.updated:,} brought up to date")
    if merged.tries:
        news.append(f"{counted(merged.tries, 'drill')} added")
    if lost:
        news.append(f"{lost:,} too damaged to read")
    print(f"{', '.join(news)}. You have {xp:,} XP.")

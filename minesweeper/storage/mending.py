"""Replace a damaged store with all that can be had from it and from the backups."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress

from minesweeper.phrases import counted
from minesweeper.storage.backups import Backups, draft_of, is_sound, unused_path
from minesweeper.storage.merge import merge
from minesweeper.storage.rows import count_games, granted_xp, keep_xp, select_xp
from minesweeper.storage.salvage import Progress, part_of, salvage
from minesweeper.storage.schema import MIGRATIONS, migrate, version_of
from minesweeper.storage.wal import (
    COPY_MARK,
    log_size,
    open_without_log,
    put_in_place,
    set_write_count,
    whole_image,
)


def mend(path: str, backups: Backups, progress: Progress) -> str:
    """Returns the news. Until its last step the store stays as it was, so a kill costs nothing."""
    folder, tally = os.path.dirname(path), backups.tally()
    for name in os.listdir(folder):  # Left by a kill. No other copy is mending now.
        if name.startswith("mending-"):
            os.remove(os.path.join(folder, name))
    with (
        draft_of(os.path.join(folder, "mending-read")) as salvaged,
        draft_of(os.path.join(folder, "mending-new")) as draft,
    ):
        found = salvage(whole_image(path), salvaged, part_of(progress, 0, 0.5))
        # The backup comes first, as damage can change a game and leave no sign.
        backed_up = any(_copy_if_sound(backup, draft) for backup in backups.ages())
        if not backed_up:
            os.replace(salvaged, draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            migrate(db)
            db.execute("BEGIN")
            lost = found.lost.difference(game for (game,) in db.execute("SELECT id FROM games"))
            if backed_up:
                merge(db, salvaged, True, part_of(progress, 0.6, 1))
            keep_xp(db, max(tally.xp, select_xp(db)), granted_xp(db))
            saved = count_games(db)
            set_write_count(db, COPY_MARK)
            db.commit()
        aside = _set_aside(path)
        put_in_place(draft, path)
    progress(1)
    return _news(saved, max(len(lost), tally.games - saved), aside)


def _copy_if_sound(backup: str, draft: str) -> bool:
    try:
        with closing(open_without_log(backup)) as db:
            if not (0 < version_of(db) <= len(MIGRATIONS) and is_sound(db)):
                return False
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False
    shutil.copyfile(backup, draft)
    with closing(sqlite3.connect(draft)) as db:  # A player's own copy may be set to keep a log.
        db.execute("PRAGMA journal_mode = DELETE")
    return True


def _set_aside(path: str) -> str | None:
    """None where there is nothing to keep."""
    if not (log_size(path) or (os.path.exists(path) and os.path.getsize(path))):
        return None
    aside = unused_path(os.path.dirname(path), "games-damaged-")
    open(aside, "xb").close()
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(path + suffix, aside + suffix)
    return aside


def _news(saved: int, lost: int, aside: str | None) -> str:
    cause = "damaged" if aside else "missing or empty"
    counts = f"{counted(saved, 'game')} saved, {lost:,} lost. Your XP is kept."
    news = (
        f"The file of your games was {cause}: {counts if saved or lost else 'none could be read.'}"
    )
    return news + (f" It is set aside as {aside}." if aside else " A backup stands in for it.")


def part_with_foreign_log(path: str) -> None:
    """As a new file: a connection to the old one would write the log into it on closing."""
    with draft_of(path) as draft:
        shutil.copyfile(path, draft)
        put_in_place(draft, path)

"""Replace a damaged store with all that can be had from it and from the backups."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress

from minesweeper.phrases import counted
from minesweeper.storage.backups import Backups, draft_of, is_sound, unused_path
from minesweeper.storage.merge import merge
from minesweeper.storage.rows import count_games, granted_xp, keep_xp, select_xp
from minesweeper.storage.salvage import Progress, broken_games, part_of, salvage
from minesweeper.storage.schema import is_from_newer_release, lacks_tables, migrate, version_of
from minesweeper.storage.wal import (
    log_size,
    mark_as_copy,
    open_without_log,
    put_in_place,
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
        base, others = _choose_backups(backups)
        if base:  # It comes first, as damage can change a game and leave no sign.
            shutil.copyfile(base, draft)
            _merge_into(draft, salvaged, part_of(progress, 0.6, 0.9))
        else:
            shutil.copyfile(salvaged, draft)
        for other in others:
            os.remove(salvaged)
            salvage(whole_image(other), salvaged, lambda _: progress(0.9))
            _merge_into(draft, salvaged, lambda _: progress(0.95))
        with closing(sqlite3.connect(draft)) as db, db:
            lost = found.lost.difference(game for (game,) in db.execute("SELECT id FROM games"))
            keep_xp(db, max(tally.xp, select_xp(db)), granted_xp(db))
            saved = count_games(db)
            mark_as_copy(db)
        aside = _set_aside(path)
        put_in_place(draft, path)
    progress(1)
    return _news(saved, max(len(lost), tally.games - saved), aside)


def _choose_backups(backups: Backups) -> tuple[str | None, list[str]]:
    """The newest sound one, and those that may hold more: damaged newer ones, and larger ones."""
    base, others, most = None, [], 0
    for backup in backups.ages():
        try:
            with closing(open_without_log(backup)) as db:
                if is_from_newer_release(version_of(db)):
                    continue
                games = count_games(db)
                if not base and is_sound(db) and not (lacks_tables(db) or broken_games(db)):
                    base, most = backup, games
                elif not base or games > most:
                    others.append(backup)
        except (sqlite3.DatabaseError, UnicodeDecodeError):
            others += [backup] * (not base)
    return base, others


def _merge_into(draft: str, source: str, progress: Progress) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = DELETE")  # A player's own copy may be set to keep a log.
        migrate(db)
        db.execute("BEGIN")
        merge(db, source, True, progress)
        db.commit()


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
    counts = f"{counted(saved, 'game')} saved, {lost:,} lost. Your XP is kept."
    outcome = counts if saved or lost else "no game could be read."
    if aside:
        return f"The file of your games was damaged: {outcome} It is set aside as {aside}."
    return f"The file of your games was missing or empty: {outcome} A backup stands in for it."


def part_with_foreign_log(path: str) -> None:
    """As a new file: a connection to the old one would write the log into it on closing."""
    with draft_of(path) as draft:
        shutil.copyfile(path, draft)
        put_in_place(draft, path)

"""What only the first two releases left: schemas 1 and 2, a `-wal` file, and rescue files."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from glob import glob
from sqlite3 import Connection

from minesweeper.records import stored
from minesweeper.storage import rows
from minesweeper.storage.log import GameInPlay, Log, saver_from, with_moves
from minesweeper.storage.saver import Saver
from minesweeper.storage.schema import migrate, version_of

_FIRST_WITH_CHECKSUMS = 3
_ODD = "GLOB '*[^ -~]*'"
# These games lack a row, or have what no release writes.
_BROKEN_GAMES = f"""
    SELECT id FROM games WHERE id NOT IN (SELECT game FROM layouts)
        OR NOT EXISTS (SELECT 1 FROM entries WHERE game = id)
        OR started GLOB '*[^0-9T :.Z+-]*' OR kind || origin || ifnull(day, '') || result {_ODD}
        OR typeof(width + height + mines + ms + clicks + xp + clock + touched) != 'integer'
    UNION SELECT game FROM layouts WHERE game NOT IN (SELECT id FROM games)
        OR ifnull(code, '') || rules || ifnull(seed, '') {_ODD}
    UNION SELECT game FROM entries GROUP BY game HAVING game NOT IN (SELECT id FROM games)
        OR min(number) != 0 OR max(number) + 1 != count(*) OR max(move || cells {_ODD})"""


def broken_games(db: Connection) -> set[object]:
    """The ids of those that must not be upgraded, as that would give them a right checksum."""
    if version_of(db) >= _FIRST_WITH_CHECKSUMS:
        return set()
    return {game for (game,) in db.execute(_BROKEN_GAMES)}


def upgrade_salvaged(db: Connection, failed: dict[str, list[int]]) -> set[object]:
    """`failed` has each table's ids at which reading failed. Returns the games that are dropped."""
    has_checksums = version_of(db) >= _FIRST_WITH_CHECKSUMS
    games = {game for (game,) in db.execute("SELECT id FROM games")}
    lost = broken_games(db) | games.intersection(failed.get("entries", ()))
    db.executemany("DELETE FROM games WHERE id = ?", [(game,) for game in lost])
    migrate(db)
    if not has_checksums:  # The XP that no game accounts for is that of the lost ones.
        unearned = rows.total_xp(db) - rows.earned_xp(db)
        rows.put_fact(db, rows.Fact("granted_xp", "0"))
        rows.put_fact(db, rows.Fact("lost_xp", str(unearned)))
    return lost


def has_own_wal(path: str) -> bool:
    """Its newest commits may be in that file alone.

    SQLite would apply a leftover -wal even to a backup that was copied over its own file.
    """
    with suppress(FileNotFoundError):
        if os.path.exists(f"{path}-wal"):
            with open(path, "rb") as file:
                return file.read(20)[18:] == b"\2\2"  # The header says that it keeps one.
    return False


def move_rescue_files_to(
    log: Log, folder: str, read: Callable[[Callable[[Connection], str], str], str]
) -> list[str]:
    """`read` is the database's. Returns what the player is to be told."""
    notices = []
    for name in sorted(glob("rescue-*.jsonl", root_dir=folder)):
        path = os.path.join(folder, name)
        with suppress(OSError):  # It is tried again at the next start.
            if saver := _rescued_game(path):
                saver.uid = read(partial(_stored_uid, saver, name), "") or _new_uid(saver, name)
                log.add_moves(saver)
                log.close()
                if not log.problem:
                    os.remove(path)
            else:
                os.replace(path, f"{path}.damaged")
                notices.append(f"{path} holds no game, and is set aside as {name}.damaged.")
    return notices


def _rescued_game(path: str) -> Saver | None:
    """A rescue file is one game's log, with no uid and no checksums."""
    state: GameInPlay = {}
    with open(path, "rb") as file:
        for text in file:
            with suppress(*stored.UNREADABLE):
                state = with_moves(state, json.loads(text))
    return saver_from(state | {"uid": ""})


def _fact_name(file_name: str) -> str:
    return file_name.removesuffix(".jsonl").replace("rescue-", "rescued ")


def _stored_uid(saver: Saver, file_name: str, db: Connection) -> str:
    """A rescue file knows its game by the id that it has in the store, if it was ever stored."""
    game = rows.find_game(db, "id", rows.profile_number(db, _fact_name(file_name)) or saver.game)
    return game.uid if game and game.started == saver.timeline.record.started else ""


def _new_uid(saver: Saver, file_name: str) -> str:
    if saver.game:
        return stored.uid_from_content(saver.as_stored())
    return stored.new_uid(_fact_name(file_name))

"""The trainer's rows: tries at drills, and what was found in each game."""

from collections.abc import Iterable
from sqlite3 import Connection

from minesweeper.records.tries import Try
from minesweeper.storage.ordering import by_date
from minesweeper.storage.rows import cast, select_xp, set_profile

_TRIES = f"""SELECT {cast("token at", "INTEGER")}, {cast("position technique", "TEXT")},
    {cast("rating", "INTEGER")}, solved IS 1, {cast("ms", "INTEGER")}, {cast("source", "TEXT")},
    {cast("xp", "INTEGER")} FROM {{}}.tries ORDER BY id"""
_ADD = "INSERT OR IGNORE INTO main.tries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_STAMP = "printf('%d %d %d %d', ?, fingerprint, ms, clicks)"
# The latest games that say something of the player: unassisted, new to them, and not secret.
_STUDIES = f"""SELECT id, {cast("fingerprint", "INTEGER")},
    CASE stamp WHEN {_STAMP} THEN CAST(found AS BLOB) END
    FROM (SELECT * FROM games WHERE NOT assisted AND NOT repeated AND origin != 'practice'
        AND flaw != 'known-board'
        AND (result != 'unfinished' OR origin = 'imported') AND three_bv AND width * height <= 10000
        ORDER BY started DESC, id DESC LIMIT 2000)
    LEFT JOIN studies ON game = id ORDER BY started, id"""


def select_tries(db: Connection, schema: str = "main") -> list[Try]:
    return list(map(Try._make, db.execute(_TRIES.format(schema))))


def add_tries(tries: Iterable[Try], db: Connection) -> None:
    """One that is stored already earns nothing again."""
    earned = sum(one.xp * db.execute(_ADD, one).rowcount for one in tries)
    set_profile(db, {"xp": select_xp(db) + earned})


def merge_tries(db: Connection) -> int:
    """Returns how many are new."""
    ours = select_tries(db)
    known = {one.token for one in ours}
    if theirs := [one for one in select_tries(db, "other") if one.token not in known]:
        db.execute("DELETE FROM main.tries")
        db.executemany(_ADD, by_date(*([(one.at, one) for one in side] for side in (ours, theirs))))
    return len(theirs)


def select_studies(method: int, db: Connection) -> list[tuple[int, int, bytes | None]]:
    """For each game its id, its board's fingerprint, and its study if that is up to date."""
    return db.execute(_STUDIES, (method,)).fetchall()


def keep_studies(method: int, studies: Iterable[tuple[int, str]], db: Connection) -> None:
    query = f"INSERT OR REPLACE INTO studies SELECT id, {_STAMP}, ? FROM games WHERE id = ?"
    db.executemany(query, ((method, found, game) for game, found in studies))

"""A sound store made from whatever can be read in a file, however damaged.

SQLite copies the games a batch at a time. Those of a batch that it can't read are then looked for
page by page. A game is kept only if it is whole.
"""

import sqlite3
import sys
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import groupby
from sqlite3 import Connection
from typing import Any, NamedTuple

from minesweeper.storage.backups import draft_of
from minesweeper.storage.faults import is_the_systems
from minesweeper.storage.pages import Row, mend_head, rows_in, stated_version
from minesweeper.storage.rows import KEYS, count_games, earned_xp, has_tries, keep_xp, select_xp
from minesweeper.storage.schema import MIGRATIONS, migrate
from minesweeper.storage.wal import open_without_log

Progress = Callable[[float], None]

_BATCH = 32  # Games.
_SMALLEST_GAME = 60  # Bytes.
_FIRST_GAME_COLUMNS = 20
_MOST_IDS = 2_000_000  # A larger one is garbled.
_ODD = "GLOB '*[^ -~]*'"
# The games that lack a row, or have text or numbers that no release writes.
_BROKEN = f"""
    SELECT id FROM games WHERE id NOT IN (SELECT game FROM layouts)
        OR NOT EXISTS (SELECT 1 FROM entries WHERE game = id)
        OR started GLOB '*[^0-9T :.Z+-]*' OR kind || origin || ifnull(day, '') || result {_ODD}
        OR typeof(width + height + mines + ms + clicks + xp + clock + touched) != 'integer'
    UNION SELECT game FROM layouts WHERE game NOT IN (SELECT id FROM games)
        OR ifnull(code, '') || rules || ifnull(seed, '') {_ODD}
    UNION SELECT game FROM entries GROUP BY game HAVING game NOT IN (SELECT id FROM games)
        OR min(number) != 0 OR max(number) + 1 != count(*) OR max(move || cells {_ODD})"""
_DROP_BROKEN_TRIES = f"""DELETE FROM tries WHERE position || technique || source {_ODD}
    OR typeof(token) != 'integer' OR typeof(at) != 'integer' OR xp NOT BETWEEN 0 AND 9"""
# Those whose last moves are missing, going by their summary. Flagging around is up to 8 clicks.
_CUT_SHORT = """SELECT id FROM games WHERE id BETWEEN ? AND ? AND (
    SELECT total((cells != '' AND power = '') * (1 + 7 * (move = 'flag-chord'))) < clicks
        OR result IN ('won', 'lost') AND max(ms) < games.ms FROM entries WHERE game = id)"""


class Salvage(NamedTuple):
    games: int
    lost: set[int]  # The ids of those that left a trace.
    damaged: bool


def salvage(image: bytearray, target: str, progress: Progress) -> Salvage:
    """`target` gets the current schema, and all the XP that the file shows."""
    version = stated_version(image)
    page_size = mend_head(image)
    with draft_of(target) as source, closing(sqlite3.connect(target, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        migrate(db, version if version <= len(MIGRATIONS) else None)
        grafted = _write_source(image, source, target)
        failed = _copy(db, source, len(image) // _SMALLEST_GAME, part_of(progress, 0, 0.6))
        broken = broken_games(db)
        progress(0.7)
        if (
            doubted := failed
            | grafted
            | {game // _BATCH for game in broken if isinstance(game, int)}
        ):
            _search_pages(db, image, page_size, doubted, part_of(progress, 0.7, 0.9))
            broken = broken_games(db)
        for batch in failed:
            broken.update(game for (game,) in db.execute(_CUT_SHORT, _ids(batch)))
        _drop(db, broken, bool(doubted))
        migrate(db)
        return Salvage(count_games(db), broken, bool(doubted))


def _write_source(image: bytearray, source: str, model: str) -> set[int]:
    """Where the list of tables is lost, that of a new store stands in: its trees begin alike.

    Returns the batches to doubt for it. If the trees do differ, their games come out broken.
    """
    with open(source, "wb") as file:
        file.write(image)
    with (
        suppress(sqlite3.DatabaseError, UnicodeDecodeError),
        closing(open_without_log(source)) as db,
    ):
        if all(db.execute(f"SELECT * FROM {table} LIMIT 0") for table in KEYS):
            return set()
    with open(model, "rb") as new, open(source, "rb+") as file:
        file.seek(100)
        file.write(new.read(4096)[100:] if len(image) > 4096 else b"")
    return {0}


def broken_games(db: Connection) -> set[int]:
    return {game for (game,) in db.execute(_BROKEN)}


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))


def _ids(batch: int) -> tuple[int, int]:
    return batch * _BATCH, (batch + 1) * _BATCH - 1


def _attempt(db: Connection, query: str, values: Sequence[object] = ()) -> list[Any] | None:
    """None where the source is at fault. A full disk is no reason to give games up."""
    try:
        return db.execute(query, values).fetchall()
    except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError) as error:
        if is_the_systems(error):
            raise
        return None


def _copy(db: Connection, source: str, most_games: int, progress: Progress) -> set[int]:
    """Returns the batches that could not be read. The profile and the tries count as the first."""
    _attempt(db, "ATTACH ? AS old", [source])
    tops = [_attempt(db, f"SELECT max({key}) FROM old.{table}") for table, key in KEYS.items()]
    known = [top[0][0] or 0 for top in tops if top and isinstance(top[0][0], int | None)]
    batches = min(max(known, default=most_games), _MOST_IDS) // _BATCH + 1
    copied = _attempt(db, "INSERT OR IGNORE INTO profile SELECT * FROM old.profile")
    failed = {0} if copied is None else set()
    if (
        has_tries(db)
        and _attempt(db, "INSERT OR IGNORE INTO tries SELECT * FROM old.tries") is None
    ):
        failed.add(0)
    for batch in range(batches):
        for table, key in KEYS.items():
            query = f"INSERT INTO {table} SELECT * FROM old.{table} WHERE {key} BETWEEN ? AND ?"
            if _attempt(db, query, _ids(batch)) is None:
                failed.add(batch)
        progress(batch / batches)
    _attempt(db, "DETACH old")
    return failed


def _search_pages(
    db: Connection, image: bytearray, size: int, batches: set[int], progress: Progress
) -> None:
    """A row's table is told by its number of columns, and an index's rows have fewer than any."""
    names = *KEYS, "profile", *["tries"] * has_tries(db)
    tables = {len(db.execute(f"SELECT * FROM {t}").description): t for t in names}
    # Where a file's version is lost, its games may be those of the first, with fewer columns.
    tables.setdefault(_FIRST_GAME_COLUMNS, "games")
    defaults = (
        db.execute(f"SELECT trim(dflt_value, '''') FROM pragma_table_info('{t}')") for t in names
    )
    added = {t: [value for (value,) in rows] for t, rows in zip(names, defaults, strict=True)}
    ordered = [*sorted(batches), sys.maxsize]

    def table_of(row: Row) -> str | None:
        table = tables.get(len(row))
        return table if isinstance(row[0], str if table == "profile" else int) else None

    def wanted(first: Row, last: Row) -> bool:
        if table_of(first) in KEYS and table_of(first) == table_of(last):
            return bool(ordered[bisect_right(ordered, first[0] // _BATCH - 1)] <= last[0] // _BATCH)
        return bool(table_of(first) or table_of(last))

    with db:
        db.execute("BEGIN")
        for start in range(size, len(image), size):
            for table, rows in groupby(rows_in(image, size, start, wanted), table_of):
                if table:
                    marks = ", ".join("?" * len(added[table]))
                    whole = ((*row, *added[table][len(row) :]) for row in rows)
                    db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", whole)
            progress(start / len(image))


def _drop(db: Connection, broken: set[int], damaged: bool) -> None:
    with db:
        db.execute("BEGIN")
        # The rows of the days' index look like the profile's, but a name begins with a letter.
        db.execute(f"DELETE FROM profile WHERE name NOT GLOB '[a-z]*' OR name || value {_ODD}")
        if has_tries(db):
            db.execute(_DROP_BROKEN_TRIES)
        xp = select_xp(db) if not damaged else max(select_xp(db), earned_xp(db))
        for table, key in KEYS.items():
            db.executemany(f"DELETE FROM {table} WHERE {key} = ?", [(game,) for game in broken])
        if damaged:
            keep_xp(db, xp)

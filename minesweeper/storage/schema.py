"""The database's tables. Step n takes a database from version n to version n + 1.

A released step never changes: append a new one, and a sample of its version to the tests.
Each step changes the tables, so they tell a newer release from a damaged version number.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import cache
from itertools import chain
from sqlite3 import Connection, connect

from minesweeper.clock import moment_of
from minesweeper.records.stored import new_uid, uid_from_content
from minesweeper.records.tries import Try
from minesweeper.storage import rows
from minesweeper.storage.faults import DamageError, NewerReleaseError


def _add_uids_and_checksums(db: Connection) -> None:
    """Each machine works out the same uid for a game that was stored without one."""
    alike, latest, updates = Counter[str](), 0, []
    for _, game in rows.select_stored(db, "ORDER BY touched, id"):
        uid = uid_from_content(game)
        alike[uid] += 1
        if alike[uid] > 1:
            uid = new_uid(uid, alike[uid])
        if game.touched:  # It was a count, and becomes a time in the same order.
            latest = max(latest + 1, 1000 * moment_of(game.started))
        game = game._replace(uid=uid, touched=latest if game.touched else 0)
        updates.append((uid, game.touched, rows.checksum(game[1:]), game.id))
    db.executemany("UPDATE games SET (uid, touched, checksum) = (?, ?, ?) WHERE id = ?", updates)
    tries = db.execute("SELECT * FROM tries ORDER BY id").fetchall()
    rows.replace_tries(db, [Try(*row[1:-1]) for row in tries])
    profile = dict(db.execute("SELECT name, CAST(value AS TEXT) FROM profile"))
    total, lost = (rows.profile_number(db, name) for name in ("xp", "lost_xp"))
    profile.pop("xp", None)
    profile["granted_xp"] = str(max(0, total - lost - rows.earned_xp(db)))
    for title in filter(None, profile.pop("lessons", "").split(";")):
        profile[rows.LESSON + title] = ""
    db.execute("DELETE FROM profile")
    for name, value in profile.items():
        rows.put_fact(db, rows.Fact(name, value))


def _add_summary_checksums(db: Connection) -> None:
    db.create_function("checksum_of", -1, lambda *values: rows.checksum(values))
    db.execute(f"UPDATE games SET summary_checksum = checksum_of({rows.SUMMARY_COLUMNS})")


def _note_last_utc_day(db: Connection) -> None:
    for (day,) in db.execute("SELECT max(day) FROM games WHERE result = 'won'").fetchall():
        if day:
            rows.put_fact(db, rows.Fact(rows.LAST_UTC_DAY, day))


def _note_who_keeps_the_counters(db: Connection) -> None:
    """Version 3 dated a newcomer's first game. Whoever has an earlier one had the counters."""
    first = rows.number(db, "SELECT min(changed) FROM profile WHERE name GLOB 'first game *'")
    if rows.number(db, "SELECT count(*) FROM games WHERE touched < ? OR NOT ?", first, first):
        rows.put_fact(db, rows.USED_TO_COUNTERS)


MIGRATIONS: list[tuple[str | Callable[[Connection], None], ...]] = [
    (
        # Narrow, so that statistics scan it quickly. All but `xp` follows from the record.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            started TEXT NOT NULL,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            mines INTEGER NOT NULL,
            kind TEXT NOT NULL,
            origin TEXT NOT NULL,
            day TEXT,
            fingerprint INTEGER,
            result TEXT NOT NULL DEFAULT 'unfinished',
            ms INTEGER NOT NULL DEFAULT 0,
            three_bv INTEGER NOT NULL DEFAULT 0,
            solved INTEGER NOT NULL DEFAULT 0,
            clicks INTEGER NOT NULL DEFAULT 0,
            assisted INTEGER NOT NULL DEFAULT 0,
            repeated INTEGER NOT NULL DEFAULT 0,
            resumable INTEGER NOT NULL DEFAULT 1,
            xp INTEGER NOT NULL DEFAULT 0,
            clock INTEGER NOT NULL DEFAULT 0,
            touched INTEGER NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX games_by_touch ON games (touched)",
        "CREATE INDEX resumable_games ON games (touched) WHERE resumable",
        "CREATE INDEX games_by_layout ON games (fingerprint)",
        "CREATE INDEX daily_games ON games (day) WHERE day IS NOT NULL",
        """CREATE TABLE layouts (
            game INTEGER PRIMARY KEY REFERENCES games,
            code TEXT,
            rules TEXT NOT NULL,
            seed TEXT
        )""",
        """CREATE TABLE entries (
            game INTEGER NOT NULL REFERENCES games,
            number INTEGER NOT NULL,
            ms INTEGER NOT NULL,
            move TEXT NOT NULL,
            cells TEXT NOT NULL,
            power TEXT NOT NULL,
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID""",
        "CREATE TABLE profile (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID",
    ),
    (
        "ALTER TABLE games ADD COLUMN no_flags INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN flaw TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN guesses TEXT NOT NULL DEFAULT 'luck'",
        # This also rewrites each row with all its columns, by which salvage tells its table.
        """UPDATE games SET no_flags = NOT EXISTS (SELECT 1 FROM entries
            WHERE game = id AND move IN ('flag', 'flag-chord', 'auto-flag'))""",
        # Each try at a drill. The schedule and the ratings are worked out from these alone.
        """CREATE TABLE tries (
            id INTEGER PRIMARY KEY,
            token INTEGER NOT NULL UNIQUE,
            at INTEGER NOT NULL,
            position TEXT NOT NULL,
            technique TEXT NOT NULL,
            rating INTEGER NOT NULL,
            solved INTEGER NOT NULL,
            ms INTEGER NOT NULL,
            source TEXT NOT NULL,
            xp INTEGER NOT NULL
        )""",
        # What the trainer found in each game. It can be worked out again, so nothing rescues it.
        "CREATE TABLE studies (game INTEGER PRIMARY KEY, stamp TEXT NOT NULL, found TEXT NOT NULL)",
    ),
    (
        "ALTER TABLE games ADD COLUMN uid TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE games ADD COLUMN shape TEXT NOT NULL DEFAULT 'square'",
        "ALTER TABLE games ADD COLUMN checksum INTEGER",
        "ALTER TABLE tries ADD COLUMN checksum INTEGER",
        "ALTER TABLE profile ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE profile ADD COLUMN checksum INTEGER",
        """CREATE TABLE records (
            game INTEGER PRIMARY KEY REFERENCES games,
            code TEXT,
            rules TEXT NOT NULL,
            seed TEXT,
            moves TEXT NOT NULL
        )""",
        """INSERT INTO records SELECT *, (
            SELECT ifnull(group_concat(printf('%d;%s;%s;%s', ms, move, cells,
                replace(power, char(10), ' ')) || char(10), ''), '')
            FROM (SELECT * FROM entries WHERE entries.game = layouts.game ORDER BY number)
        ) FROM layouts""",
        "DROP TABLE entries",
        "DROP TABLE layouts",
        "DELETE FROM studies",
        _add_uids_and_checksums,
        "CREATE UNIQUE INDEX games_by_uid ON games (uid)",
        "CREATE INDEX games_with_xp ON games (xp) WHERE xp > 0",
        # The logs and backups that this file has taken in, and the size that each log had then.
        "CREATE TABLE seen (name TEXT PRIMARY KEY, size INTEGER NOT NULL) WITHOUT ROWID",
    ),
    (
        "ALTER TABLE games ADD COLUMN summary_checksum INTEGER",
        _add_summary_checksums,
        _note_last_utc_day,
        _note_who_keeps_the_counters,
        # Only of a file that could not be read whole, so that it is read again once it changes.
        "ALTER TABLE seen ADD COLUMN checksum INTEGER",
    ),
]


def version_of(db: Connection) -> int:
    """0 for a new file. Raises NewerReleaseError, or DamageError for a number that is wrong."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if 0 <= version <= len(MIGRATIONS):
        return version
    if _columns(db) == _model(version_by_tables(db)):
        raise DamageError
    raise NewerReleaseError


def version_by_tables(db: Connection) -> int:
    """The version whose tables are most like these."""
    columns = _columns(db)
    return min(range(1, len(MIGRATIONS) + 1), key=lambda version: len(_model(version) ^ columns))


def has_its_tables(db: Connection) -> bool:
    version = version_of(db)
    return version == version_by_tables(db) and _model(version) <= _columns(db)


def _columns(db: Connection) -> set[object]:
    query = """SELECT tables.name, columns.* FROM sqlite_master AS tables
        LEFT JOIN pragma_table_info(tables.name) AS columns"""
    return set(db.execute(query))


@cache
def _model(version: int) -> set[object]:
    with closing(connect(":memory:", isolation_level=None)) as db:
        migrate(db, version)
        return _columns(db)


def migrate(db: Connection, to: int | None = None) -> None:
    """In one transaction, so that a fault or a kill leaves the file as it was."""
    to = to or len(MIGRATIONS)
    with db:
        db.execute("BEGIN IMMEDIATE")
        if (version := version_of(db)) < to:  # Another copy may have got here first.
            for step in chain(*MIGRATIONS[version:to]):
                if isinstance(step, str):
                    db.execute(step)
                else:
                    step(db)
            db.execute(f"PRAGMA user_version = {to}")

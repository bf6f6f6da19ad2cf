"""The database's tables. Step n takes a database from version n to version n + 1.

A released step never changes: append a new one, and a sample of its version to the tests.
"""

from contextlib import closing
from itertools import chain
from sqlite3 import Connection, connect

MOST_VERSIONS = 2**20  # A larger number is damage, and no newer release.
MIGRATIONS: list[tuple[str, ...]] = [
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
]


def is_from_newer_release(version: int) -> bool:
    return len(MIGRATIONS) < version < MOST_VERSIONS


def version_of(db: Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def lacks_tables(db: Connection) -> bool:
    """Whether a table that its version should have is missing, or has other columns."""
    query = """SELECT tables.name, CAST(columns.name AS BLOB) FROM sqlite_master AS tables,
        pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""
    with closing(connect(":memory:", isolation_level=None)) as model:
        migrate(model, version_of(db))
        return not set(model.execute(query)) <= set(db.execute(query))


def migrate(db: Connection, to: int | None = None) -> None:
    """In one transaction, so that a fault or a kill leaves the file as it was."""
    to = to or len(MIGRATIONS)
    with db:
        db.execute("BEGIN IMMEDIATE")
        if (version := version_of(db)) < to:  # Another copy may have got here first.
            for statement in chain(*MIGRATIONS[version:to]):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {to}")

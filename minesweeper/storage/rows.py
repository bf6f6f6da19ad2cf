"""Games, tries and the profile as rows of a database, each with a checksum."""

from binascii import crc32
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter
from sqlite3 import Connection
from typing import Any, NamedTuple

from minesweeper.clock import today
from minesweeper.engine.level import Level
from minesweeper.records import statistics
from minesweeper.records.scoring import GameRow
from minesweeper.records.stored import StoredGame
from minesweeper.records.tries import Try
from minesweeper.storage.faults import DamageError

LESSON, REMOVED = "lesson ", "removed "  # How the names of such facts begin.
LAST_UTC_DAY = "last day in UTC"  # Of the daily boards that were won before days were local.
BROUGHT_BACK = "brought back"  # The value of a removal that no longer holds.
UNEARNED_XP = ("granted_xp", "lost_xp")  # From before checksums: no game accounts for these.
_MAX_ID = 2**63 - 1
Progress = Callable[[float], None]  # Is told the share that is done.


class Fact(NamedTuple):
    """A row of the profile: a menu choice, a lesson that is passed, or a game that is removed."""

    name: str
    value: str = ""
    changed: int = 0  # Milliseconds since 1970. Of two facts of one name, the later stands.


# Of a player who imports games, or who played when the counters were always on.
USED_TO_COUNTERS = Fact("used to counters", "yes")
_SPLIT = StoredGame._fields.index("code")
_SELECT_STORED = f"SELECT checksum, {', '.join(StoredGame._fields)} FROM games"
_INSERT_GAME = f"""INSERT OR REPLACE INTO games
    (checksum, summary_checksum, {", ".join(StoredGame._fields[:_SPLIT])})
    VALUES (?, ?{", ?" * _SPLIT})"""
# What a GameRow is made of. It has a checksum of its own, so that statistics read no moves.
SUMMARY_COLUMNS = """id, width, height, mines, shape, kind, origin, result, day, started, ms,
    three_bv, solved, clicks, assisted, repeated, resumable, xp, no_flags, flaw, guesses, uid"""
_summary_of = attrgetter(*SUMMARY_COLUMNS.replace(",", " ").split())


@cache
def _tab_separated(count: int) -> str:
    return "\t".join(["%s"] * count)


def checksum(values: tuple[object, ...]) -> int:
    return crc32((_tab_separated(len(values)) % values).encode(errors="replace"))


def _checked(found: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """Each row without the checksum that it begins with."""
    for row in found:
        values = row[1:]
        if checksum(values) != row[0]:
            raise DamageError
        yield values


def select_stored(
    db: Connection, clause: str = "", *values: object
) -> Iterator[tuple[int, StoredGame]]:
    """Each with the checksum that it should have."""
    for row in db.execute(f"{_SELECT_STORED} JOIN records ON game = id {clause}", values):
        yield row[0], StoredGame._make(row[1:])


def find_game(db: Connection, column: str, value: object) -> StoredGame | None:
    """By its `id` or `uid`. Raises DamageError if it is not as it was written."""
    for expected, game in list(select_stored(db, f"WHERE {column} = ?", value)):
        if checksum(game[1:]) != expected:
            raise DamageError
        return game
    return None


def write_game(db: Connection, game: StoredGame) -> StoredGame:
    """Over the game with its id. If it has none, it gets the next."""
    game = game._replace(id=game.id or number(db, "SELECT max(id) FROM games") + 1)
    db.execute(_INSERT_GAME, (checksum(game[1:]), checksum(_summary_of(game)), *game[:_SPLIT]))
    db.execute("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)", (game.id, *game[_SPLIT:]))
    return game


def delete_game(db: Connection, uid: str) -> None:
    db.execute("DELETE FROM records WHERE game IN (SELECT id FROM games WHERE uid = ?)", (uid,))
    db.execute("DELETE FROM games WHERE uid = ?", (uid,))


def select_games(db: Connection, clause: str = "", *values: object) -> Iterator[GameRow]:
    """Raises DamageError at a row that is not as it was written."""
    level = cache(Level)
    query = f"SELECT summary_checksum, {SUMMARY_COLUMNS} FROM games {clause}"
    for game, width, height, mines, shape, *rest in _checked(db.execute(query, values)):
        yield GameRow(game, level(width, height, mines, shape), *rest)


def select_all_games(db: Connection) -> list[GameRow]:
    """For summing up. Raises DamageError unless they, and all that the XP rests on, are whole."""
    games, tries = list(select_games(db)), select_tries(db)
    select_facts(db)
    # The indexes give the counts and the games' XP a second time, so a missing row shows.
    found = len(games), len(tries), sum(game.xp for game in games if game.xp > 0)
    if found != (count_games(db), number(db, "SELECT count(*) FROM tries"), _xp_of_games(db)):
        raise DamageError
    return games


def number(db: Connection, query: str, *values: object) -> int:
    """The one number that a query selects, or 0."""
    found: Sequence[Any] = db.execute(query, values).fetchall()
    return min(int(found[0][0] or 0), _MAX_ID) if found else 0


def count_games(db: Connection) -> int:
    return number(db, "SELECT count(*) FROM games")


_TRY_COLUMNS = ", ".join(Try._fields)


def select_tries(db: Connection, since: int | None = None) -> list[Try]:
    query = f"SELECT checksum, {_TRY_COLUMNS} FROM tries WHERE ? IS NULL OR at >= ? ORDER BY id"
    found = db.execute(query, (since, since)).fetchall()
    return list(map(Try._make, _checked(found)))


def put_try(db: Connection, one: Try) -> None:
    values = *one[:5], int(one.solved), *one[6:]
    query = f"INSERT OR IGNORE INTO tries ({_TRY_COLUMNS}, checksum) VALUES (?{', ?' * len(one)})"
    db.execute(query, (*values, checksum(values)))


def replace_tries(db: Connection, tries: list[Try]) -> None:
    db.execute("DELETE FROM tries")
    for one in tries:
        put_try(db, one)


def select_facts(db: Connection, prefix: str = "") -> list[Fact]:
    query = "SELECT checksum, name, value, changed FROM profile WHERE name BETWEEN ? AND ?"
    found = db.execute(query, (prefix, prefix + chr(0x10FFFF))).fetchall()
    return list(map(Fact._make, _checked(found)))


def put_fact(db: Connection, fact: Fact) -> None:
    db.execute("INSERT OR REPLACE INTO profile VALUES (?, ?, ?, ?)", (*fact, checksum(fact)))
    if fact.name.startswith(REMOVED) and fact.value != BROUGHT_BACK:
        delete_game(db, fact.name.removeprefix(REMOVED))


def is_removed(db: Connection, uid: str) -> bool:
    return any(fact.value != BROUGHT_BACK for fact in select_facts(db, REMOVED + uid))


def daily_streak(db: Connection) -> int:
    last_utc_day = "".join(fact.value for fact in select_facts(db, LAST_UTC_DAY))
    dailies = select_games(db, "WHERE day IS NOT NULL")
    return statistics.daily_streak(dailies, today(), last_utc_day)


def profile_number(db: Connection, name: str) -> int:
    return number(db, "SELECT CAST(value AS INTEGER) FROM profile WHERE name = ?", name)


def _xp_of_games(db: Connection) -> int:
    return number(db, "SELECT total(xp) FROM games WHERE xp > 0")


def earned_xp(db: Connection) -> int:
    return _xp_of_games(db) + number(db, "SELECT total(xp) FROM tries")


def total_xp(db: Connection) -> int:
    return earned_xp(db) + sum(profile_number(db, name) for name in UNEARNED_XP)


def rows_that_changed(db: Connection) -> Iterator[tuple[str, str, object]]:
    """The table, the key's column and the key of each row that fails its checksum."""
    whole_games = ", ".join(("checksum", *StoredGame._fields[1:]))
    checked = (
        ("games", "id", f"{whole_games} FROM games LEFT JOIN records ON game = id"),
        ("games", "id", f"summary_checksum, {SUMMARY_COLUMNS} FROM games"),
        ("tries", "id", f"checksum, {_TRY_COLUMNS} FROM tries"),
        ("profile", "name", "checksum, name, value, changed FROM profile"),
    )
    for table, key, query in checked:
        for row in db.execute(f"SELECT {key}, {query}"):
            if checksum(row[2:]) != row[1]:
                yield table, key, row[0]

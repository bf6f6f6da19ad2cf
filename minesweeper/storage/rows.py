"""Games, records and XP, to and from the rows of a database."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from sqlite3 import Connection
from typing import Any

from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind, Level
from minesweeper.errors import InputError, UnknownWordError
from minesweeper.notation.limits import check_mine_count, check_size
from minesweeper.records.record import Entry, Flaw, Guesses, Move, Origin, Record, Result, read_word
from minesweeper.records.scoring import GameRow

KEYS = {"games": "id", "layouts": "game", "entries": "game"}  # The tables that hold a game.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError)


def cast(names: str, kind: str) -> str:
    """Cast, so that even a damaged row comes back with the types that it should have."""
    return ", ".join(f"CAST(ifnull({name}, 0) AS {kind})" for name in names.split())


_NUMBERS = cast("ms three_bv solved clicks assisted repeated resumable xp no_flags", "INTEGER")
_ROWS = f"""SELECT {cast("id width height mines", "INTEGER")},
    {cast("kind origin result started", "TEXT")}, CAST(ifnull(day, '') AS TEXT), {_NUMBERS},
    {cast("flaw guesses", "TEXT")} FROM main.games"""
_WORDS = {word.value: word for words in (Kind, Origin, Result) for word in words}
_MAX_ID = 2**63 - 1


def select_games(db: Connection, clause: str, *values: object) -> Iterator[GameRow]:
    level, word = cache(Level), cache(lambda text: _WORDS.get(text, text))
    for r in db.execute(f"{_ROWS} {clause}", values):
        yield GameRow._make((r[0], level(*r[1:4]), word(r[4]), word(r[5]), word(r[6]), *r[7:]))


def select_game(db: Connection, game: int) -> GameRow | None:
    return next(iter(list(select_games(db, "WHERE id = ?", min(game, _MAX_ID)))), None)


def count_games(db: Connection) -> int:
    count: int = db.execute("SELECT count(*) FROM main.games").fetchone()[0]
    return count


def set_profile(db: Connection, values: Mapping[str, object]) -> None:
    db.executemany("INSERT OR REPLACE INTO main.profile VALUES (?, ?)", values.items())


def profile_number(db: Connection, name: str, schema: str = "main") -> int:
    query = f"SELECT {cast('value', 'INTEGER')} FROM {schema}.profile WHERE name = ?"
    return sum(number for (number,) in db.execute(query, (name,)))


def select_xp(db: Connection, schema: str = "main") -> int:
    return profile_number(db, "xp", schema)


def earned_xp(db: Connection, schema: str = "main") -> int:
    """By the games and the drills that are stored."""
    tables = ["games", *["tries"] * has_tries(db, schema)]
    return sum(int(db.execute(f"SELECT total(xp) FROM {schema}.{t}").fetchone()[0]) for t in tables)


def has_tries(db: Connection, schema: str = "main") -> bool:
    """A store of the first version has no such table."""
    return bool(db.execute(f"PRAGMA {schema}.table_info(tries)").fetchall())


def count_tries(db: Connection) -> int:
    return db.execute("SELECT count(*) FROM main.tries").fetchone()[0] if has_tries(db) else 0


def granted_xp(db: Connection, schema: str = "main") -> int:
    """What no game accounts for, stored or lost."""
    accounted = earned_xp(db, schema) + profile_number(db, "lost_xp", schema)
    return max(0, select_xp(db, schema) - accounted)


def keep_xp(db: Connection, at_least: int, granted: int = 0) -> None:
    """The XP of lost games stays, and is noted so as not to count again if they come back."""
    accounted = earned_xp(db) + granted
    total = min(_MAX_ID // 2, max(at_least, accounted))
    set_profile(db, {"xp": total, "lost_xp": max(0, total - accounted)})


def select_record(db: Connection, game: int) -> tuple[Record, int]:
    """A game's record, and where its clock stood."""
    row = select_game(db, game)
    query = f"""SELECT code, rules, seed, {cast("clock", "INTEGER")}
        FROM main.layouts JOIN main.games ON id = game WHERE game = ?"""
    moves = """SELECT ms, move, cells, CAST(power AS BLOB)
        FROM main.entries WHERE game = ? ORDER BY number"""
    if not row:
        raise no_such_game(game)
    heads, found = db.execute(query, (game,)).fetchall(), db.execute(moves, (game,)).fetchall()
    try:
        code, rules, seed, clock_ms = heads[0]
        head = row.started, *row.level, row.kind, row.origin, row.day, code, rules, seed
        record = record_from(head, [(*entry[:3], entry[3].decode()) for entry in found])
        record = record._replace(flaw=read_word(Flaw, row.flaw))
    except UnknownWordError as error:
        raise InputError(f"game {game} is left as it is: {error}") from None
    except UNREADABLE as error:
        advice = "`minesweeper restore` takes it from a backup"
        raise InputError(f"game {game} is damaged: {error}; {advice}") from None
    return record._replace(abandoned=row.result == Result.ABANDONED), clock_ms


def no_such_game(game: int) -> InputError:
    return InputError(f"there is no game {game}; `minesweeper stats` lists the latest")


def head_row(record: Record) -> tuple[object, ...]:
    """Seven values for `games`, and three for `layouts`."""
    words = [name for name, on in record.rules._asdict().items() if on]
    rules = " ".join(words + [record.guesses] * (record.guesses != Guesses.LUCK))
    layout = (
        record.board and record.board.code,
        rules,
        None if record.seed is None else str(record.seed),
    )
    return record.started, *record.level, record.kind, record.origin, record.day, *layout


def entry_row(entry: Entry) -> tuple[int, str, str, str]:
    return entry.ms, entry.move, " ".join(f"{x},{y}" for x, y in entry.cells), entry.power


def record_from(head: Sequence[Any], entries: Iterable[Sequence[Any]]) -> Record:
    """From what `head_row` and `entry_row` give. It raises one of UNREADABLE for anything else."""
    from minesweeper.records.export import check_record

    started, width, height, mines, kind, origin, day, code, rules, seed = head
    check_size(width, height)
    check_mine_count(width, height, mines)
    if unknown := set(rules.split()).difference(Rules._fields, Guesses):
        raise UnknownWordError("rule", min(unknown))
    board = Board.from_code(code) if code else None
    record = Record(
        board.level if board else Level(width, height, mines),
        read_word(Kind, kind),
        read_word(Origin, origin),
        started,
        [_entry(*fields) for fields in entries],
        board,
        Rules(*(name in rules.split() for name in Rules._fields)),
        int(seed) if seed else None,
        day or None,
        guesses=next((rule for rule in Guesses if rule in rules.split()), Guesses.LUCK),
    )
    check_record(record)
    return record


def _entry(ms: int, move: str, cells: str, power: object) -> Entry:
    places = tuple((int(x), int(y)) for x, y in (cell.split(",") for cell in cells.split()))
    return Entry(ms, read_word(Move, move), places, str(power))

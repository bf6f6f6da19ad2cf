"""Reading the player's games and profile."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from sqlite3 import Connection
from typing import Any

from minesweeper.engine.board import Board
from minesweeper.engine.game import Rules
from minesweeper.engine.level import Kind, Level
from minesweeper.errors import InputError, UnknownWordError
from minesweeper.history.record import Entry, Move, Origin, Record, Result, read_word
from minesweeper.history.scoring import GameRow, is_listed
from minesweeper.notation.limits import check_mine_count, check_size
from minesweeper.storage.claims import Claims
from minesweeper.storage.database import Database, StorageError
from minesweeper.storage.paths import data_folder


def _columns(names: str, kind: str) -> str:
    """Cast, so that even a damaged row comes back with the types that it should have."""
    return ", ".join(f"CAST(ifnull({name}, 0) AS {kind})" for name in names.split())


_NUMBERS = _columns("ms three_bv solved clicks assisted repeated resumable xp", "INTEGER")
_ROWS = f"""SELECT {_columns("id width height mines", "INTEGER")},
    {_columns("kind origin result started", "TEXT")}, CAST(ifnull(day, '') AS TEXT), {_NUMBERS}
    FROM games"""
_WORDS = {word.value: word for words in (Kind, Origin, Result) for word in words}
_MAX_ID = 2**63 - 1


def select_games(db: Connection, clause: str, *values: object) -> Iterator[GameRow]:
    level, word = cache(Level), cache(lambda text: _WORDS.get(text, text))
    for r in db.execute(f"{_ROWS} {clause}", values):
        yield GameRow._make((r[0], level(*r[1:4]), word(r[4]), word(r[5]), word(r[6]), *r[7:]))


def select_xp(db: Connection) -> int:
    query = f"SELECT {_columns('value', 'INTEGER')} FROM profile WHERE name = 'xp'"
    return sum(xp for (xp,) in db.execute(query))


class Store:
    """Any method may raise StorageError."""

    def __init__(self, folder: str | None = None) -> None:
        self.database = Database(folder or data_folder())
        self.claims = Claims(self.database.folder)

    def close(self) -> None:
        self.database.close()
        self.claims.close()

    def take_notices(self) -> list[str]:
        notices, self.database.notices = self.database.notices, []
        return notices

    def _select(self, query: str, *values: object) -> list[Any]:
        return self.database.read(lambda db: db.execute(query, values).fetchall(), [])

    def _rows(self, clause: str, *values: object) -> list[GameRow]:
        return self.database.read(lambda db: list(select_games(db, clause, *values)), [])

    def games(self) -> list[GameRow]:
        """All but practice, the oldest first."""
        return list(filter(is_listed, self._rows("ORDER BY id")))

    def recent(self, count: int, skip: int = 0) -> list[GameRow]:
        return self._rows("ORDER BY touched DESC LIMIT ? OFFSET ?", count, skip)

    def resumable(self, count: int) -> list[GameRow]:
        return self._rows("WHERE resumable ORDER BY touched DESC LIMIT ?", count)

    def daily_games(self) -> list[GameRow]:
        return self._rows("WHERE day IS NOT NULL ORDER BY day, id")

    def row(self, game: int) -> GameRow:
        for row in self._rows("WHERE id = ?", min(game, _MAX_ID)):
            return row
        raise InputError(f"there is no game {game}; `minesweeper stats` lists the latest")

    def xp(self) -> int:
        return self.database.read(select_xp, 0)

    def recall(self, name: str) -> str:
        query = f"SELECT {_columns('value', 'TEXT')} FROM profile WHERE name = ?"
        return "".join(value for (value,) in self._select(query, name))

    def remember(self, **choices: str) -> None:
        """Keep choices for next time, where that is possible."""
        query = "INSERT OR REPLACE INTO profile VALUES (?, ?)"
        with suppress(StorageError):
            self.database.write(lambda db: db.executemany(query, choices.items()))

    def abandon(self, game: int) -> None:
        query = """UPDATE games SET result = replace(result, 'unfinished', 'abandoned'),
            resumable = 0 WHERE id = ?"""
        self.database.write(lambda db: db.execute(query, (game,)))

    def load(self, game: int) -> tuple[Record, int]:
        """A game's record, and where its clock stood."""
        from minesweeper.history.export import check_record

        row = self.row(game)
        head = f"""SELECT code, rules, seed, day, {_columns("clock", "INTEGER")}
            FROM layouts JOIN games ON id = game WHERE game = ?"""
        moves = "SELECT ms, move, cells, power FROM entries WHERE game = ? ORDER BY number"
        heads, entries = self._select(head, game), self._select(moves, game)
        try:
            code, rules, seed, day, clock = heads[0]
            board = Board.parse(code) if code else None
            check_size(*row.level[:2])
            check_mine_count(*row.level)
            record = Record(
                board.level if board else row.level,
                read_word(Kind, row.kind),
                read_word(Origin, row.origin),
                row.started,
                [_entry(*fields) for fields in entries],
                board,
                _rules(rules.split()),
                int(seed) if seed else None,
                day,
                row.result == Result.ABANDONED,
            )
            check_record(record)
        except UnknownWordError as error:
            raise InputError(f"game {game} is left as it is: {error}") from None
        except (ValueError, TypeError, IndexError, AttributeError) as error:
            raise InputError(f"game {game} is damaged: {error}") from None
        return record, clock


def _entry(ms: int, move: str, cells: str, power: object) -> Entry:
    places = tuple((int(x), int(y)) for x, y in (cell.split(",") for cell in cells.split()))
    return Entry(ms, read_word(Move, move), places, str(power))


def _rules(names: list[str]) -> Rules:
    if unknown := set(names).difference(Rules._fields):
        raise UnknownWordError("rule", min(unknown))
    return Rules(*(name in names for name in Rules._fields))

"""The player's games and profile."""

from contextlib import suppress

from minesweeper.config.paths import data_folder
from minesweeper.records.record import Record
from minesweeper.records.scoring import GameRow, is_listed
from minesweeper.storage.backlog import Backlog
from minesweeper.storage.claims import Claims
from minesweeper.storage.database import Database
from minesweeper.storage.faults import StorageError
from minesweeper.storage.rows import (
    no_such_game,
    select_game,
    select_games,
    select_record,
    select_xp,
)


def in_order(games: list[GameRow]) -> list[GameRow]:
    """All but practice, the oldest first. Ids alone don't say that, once stores are merged."""
    return sorted(filter(is_listed, games), key=lambda row: (row.started, row.id))


class Store:
    """Reading may raise StorageError. Saving never does: see `Backlog`."""

    def __init__(self, folder: str | None = None) -> None:
        folder = folder or data_folder()
        self.claims = Claims(folder)
        self.database = Database(folder, self.claims)
        self.backlog = Backlog(self.database, self.claims)
        self._xp = 0

    def close(self) -> None:
        self.backlog.close()
        self.database.close()
        self.claims.close()

    def begin_play(self) -> None:
        """From now on keys are waiting, so another process gets no more time than a frame."""
        self.database.patience = 0.01

    def take_notices(self) -> list[str]:
        notices, self.database.notices = self.database.notices, []
        return notices

    def _rows(self, clause: str, *values: object) -> list[GameRow]:
        return self.database.read(lambda db: list(select_games(db, clause, *values)), [])

    def games(self) -> list[GameRow]:
        return in_order(self._rows(""))

    def recent(self, count: int, skip: int = 0) -> list[GameRow]:
        return self._rows("ORDER BY touched DESC LIMIT ? OFFSET ?", count, skip)

    def page(self, clause: str, count: int, skip: int) -> list[GameRow]:
        """`clause` is from `browsing`."""
        return self._rows(clause, count, skip)

    def resumable(self, count: int) -> list[GameRow]:
        return self._rows("WHERE resumable ORDER BY touched DESC LIMIT ?", count)

    def daily_games(self) -> list[GameRow]:
        return self._rows("WHERE day IS NOT NULL ORDER BY day, started, id")

    def row(self, game: int) -> GameRow:
        if row := self.database.read(lambda db: select_game(db, game), None):
            return row
        raise no_such_game(game)

    def load(self, game: int) -> tuple[Record, int]:
        """A game's record, and where its clock stood."""
        if found := self.database.read(lambda db: select_record(db, game), None):
            return found
        raise no_such_game(game)

    def xp(self) -> int:
        self._xp = self.database.read(select_xp, 0)
        return self._xp

    def xp_at_once(self) -> int:
        """Or as it last stood, if it can't be read now."""
        with suppress(StorageError):
            self._xp = self.database.read(select_xp, 0, hurry=True)
        return self._xp

    def recall(self, name: str) -> str:
        if name in self.backlog.choices:
            return self.backlog.choices[name]
        query = "SELECT CAST(ifnull(value, '') AS TEXT) FROM profile WHERE name = ?"
        return self.database.read(lambda db: "".join(v for (v,) in db.execute(query, (name,))), "")

    def remember(self, **choices: str) -> None:
        self.backlog.choices |= choices
        self.backlog.catch_up()

    def abandon(self, game: int) -> None:
        query = """UPDATE games SET result = replace(result, 'unfinished', 'abandoned'),
            resumable = 0 WHERE id = ?"""
        self.database.write(lambda db: db.execute(query, (game,)))

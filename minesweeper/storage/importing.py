"""Storing games that were played elsewhere."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.records.stored import StoredGame
from minesweeper.storage import rows
from minesweeper.storage.merge import put_game
from minesweeper.storage.rows import Fact
from minesweeper.storage.store import Store

# A game that was given up here has its clock's time, which may be later than its last move.
_PLAYED_HERE = """SELECT count(*) FROM games WHERE (fingerprint, started, clicks) = (?, ?, ?)
    AND origin != 'imported' AND (ms = ? OR result = 'abandoned')"""


class Import(NamedTuple):
    game: StoredGame
    misreading: StoredGame | None = None  # What an earlier release made of the same file.


def store_imports(store: Store, imports: Iterable[Import]) -> int:
    """Returns how many were new."""
    new = set[str]()

    def work(db: Connection) -> list[StoredGame | Fact]:
        changes: list[StoredGame | Fact] = []
        for game, misreading in imports:
            old = rows.find_game(db, "uid", misreading.uid) if misreading else None
            if old and misreading and old.moves == misreading.moves:
                if old.uid != game.uid:
                    changes.append(removal := Fact(rows.REMOVED + old.uid))
                    rows.put_fact(db, removal)
                elif old.moves != game.moves:
                    game = game._replace(touched=1)  # So that it wins over the old one, anywhere.
            facts = game.fingerprint, game.started, game.clicks, game.ms
            if game.started and rows.number(db, _PLAYED_HERE, *facts):
                continue
            stored, before = put_game(db, game)
            if stored is not before:
                changes.append(stored)
            if not before:
                new.add(game.uid)
        return changes

    store.write_and_log(work)
    return len(new)

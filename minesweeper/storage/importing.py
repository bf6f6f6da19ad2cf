"""Storing games that were played elsewhere, and removing them again."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.clock import moment_of, seconds_since_1970, stamp_of
from minesweeper.records.stored import StoredGame, has_same_moves
from minesweeper.storage import rows
from minesweeper.storage.merge import put_game
from minesweeper.storage.rows import Fact
from minesweeper.storage.store import Store

# A game that was given up here has its clock's time, which may be later than its last move.
_PLAYED_HERE = """SELECT count(*) FROM games WHERE (fingerprint, started, clicks) = (?, ?, ?)
    AND origin != 'imported' AND (ms = ? OR result = 'abandoned')"""
# An earlier release stored a record's date as it was written, so that only the time may match.
_ALIKE = """SELECT uid, started FROM games WHERE fingerprint = :fingerprint AND origin = 'imported'
    AND (started = nullif(:started, '')
        OR ms = :ms AND (:started = '' OR started NOT LIKE '____-__-__T__:__:__Z'))
    ORDER BY uid != :uid, uid"""


class Import(NamedTuple):
    game: StoredGame
    misreadings: tuple[StoredGame, ...] = ()  # What earlier releases made of the same file.


def store_imports(store: Store, imports: Iterable[Import]) -> int:
    """Returns how many were new."""
    new = set[str]()

    def work(db: Connection) -> list[StoredGame | Fact]:
        rows.put_fact(db, rows.USED_TO_COUNTERS)
        changes: list[StoredGame | Fact] = [rows.USED_TO_COUNTERS]
        for game, misreadings in imports:
            for misreading in misreadings:
                old = rows.find_game(db, "uid", misreading.uid)
                if not old or old.moves != misreading.moves:
                    continue
                if old.uid != game.uid:
                    changes.append(_put_removal(db, old.uid, "misread"))
                elif (old.moves, old.rules) != (game.moves, game.rules):
                    game = game._replace(touched=old.touched + 1)  # So that it wins, anywhere.
            game = game._replace(uid=_uid_here(db, game))
            facts = game.fingerprint, game.started, game.clicks, game.ms
            if game.started and rows.number(db, _PLAYED_HERE, *facts):
                continue
            if rows.is_removed(db, game.uid):
                changes.append(_put_removal(db, game.uid, rows.BROUGHT_BACK))
            stored, before = put_game(db, game)
            if stored is not before:
                changes.append(stored)
            if not before:
                new.add(game.uid)
        return changes

    store.write_and_log(work)
    return len(new)


def _uid_here(db: Connection, game: StoredGame) -> str:
    """A uid depends on the game's time, on which an MVF and its conversion may differ.

    Two games that began in the same second, on one board and with the same moves, are one.
    Without a date they must also have the same time.
    """
    alike = db.execute(_ALIKE, game._asdict()).fetchall()
    for uid, started in alike:
        if uid == game.uid:
            break
        if stamp_of(moment_of(started)) != game.started:
            continue
        other = rows.find_game(db, "uid", uid)
        if other and has_same_moves(other, game):
            return other.uid
    return game.uid


def remove_import(store: Store, uid: str) -> None:
    """No backup or log brings it back, but importing its file does."""
    store.write_and_log(lambda db: [_put_removal(db, uid, "by the player")])


def _put_removal(db: Connection, uid: str, value: str) -> Fact:
    """It is later than the last word on that game, even if the clock has gone back."""
    name = rows.REMOVED + uid
    earliest = max((fact.changed + 1 for fact in rows.select_facts(db, name)), default=0)
    fact = Fact(name, value, max(earliest, int(1000 * seconds_since_1970())))
    rows.put_fact(db, fact)
    return fact

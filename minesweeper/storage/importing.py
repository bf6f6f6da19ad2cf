"""Storing games that were played elsewhere."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.history.record import Origin, Record
from minesweeper.history.timeline import Summary, Timeline
from minesweeper.storage.rows import entry_row
from minesweeper.storage.saver import SUMMED, fingerprint, insert_game, summed

# A game of our own that was given up has its clock's time, which may be later than its last move.
_KNOWN = """SELECT 1 FROM games WHERE fingerprint = ? AND started = ? AND clicks = ?
    AND (ms = ? OR result = 'abandoned')"""


class Import(NamedTuple):
    record: Record
    summary: Summary
    assisted: bool
    fingerprint: int


def prepared(record: Record) -> Import:
    """All the work that needs no database, for a worker to do."""
    timeline = Timeline(record := record._replace(origin=Origin.IMPORTED, day=None, seed=None))
    return Import(record, timeline.summary(), timeline.assisted, fingerprint(timeline.game.board))


def store_imports(games: Iterable[Import], db: Connection) -> int:
    """Returns how many were new. They are never touched, so they stay behind the games played
    here."""
    new = 0
    for record, summary, assisted, board in games:
        if db.execute(_KNOWN, (board, record.started, summary.clicks.total, summary.ms)).fetchall():
            continue
        game, new = insert_game(db, record), new + 1
        rows = ((game, number, *entry_row(entry)) for number, entry in enumerate(record.entries))
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)
        query = f"UPDATE games SET {SUMMED}, resumable = 0, clock = ?, fingerprint = ? WHERE id = ?"
        db.execute(query, (*summed(summary, assisted), summary.ms, board, game))
    return new

"""Storing games that were played elsewhere."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.records.record import Flaw, Origin, Record
from minesweeper.records.timeline import Summary, Timeline
from minesweeper.storage.rows import KEYS, entry_row
from minesweeper.storage.saver import SUMMED, fingerprint, insert_game, summed

# A game of our own that was given up has its clock's time, which may be later than its last move.
_KNOWN = """SELECT id FROM games WHERE fingerprint = ? AND started = ? AND clicks = ?
    AND (ms = ? OR result = 'abandoned')"""
_IMPORTED = "SELECT id FROM games WHERE fingerprint = ? AND started = ? AND origin = 'imported'"
_ENTRIES = "SELECT ms, move, cells, power FROM entries WHERE game = ? ORDER BY number"


class Import(NamedTuple):
    record: Record
    summary: Summary
    assisted: bool
    fingerprint: int
    misreading: Record | None  # What an earlier release made of the same file.


def prepared(record: Record, misreading: Record | None = None) -> Import:
    """All the work that needs no database, for a worker to do."""
    if misreading and (misreading.started, misreading.entries) == (record.started, record.entries):
        misreading = None
    if record.board_may_be_known:
        record = record._replace(flaw=Flaw.KNOWN_BOARD)
    timeline = Timeline(record._replace(origin=Origin.IMPORTED, day=None, seed=None))
    board = fingerprint(timeline.game.board)
    return Import(timeline.record, timeline.summary(), timeline.assisted, board, misreading)


def store_imports(games: Iterable[Import], db: Connection) -> int:
    """Returns how many were new. They are never touched, so they stay behind the games played
    here."""
    new = 0
    for record, summary, assisted, board, misreading in games:
        if misreading:
            _remove(db, misreading, board)
        facts = board, record.started, summary.clicks.total, summary.ms
        if known := db.execute(_KNOWN, facts).fetchone():
            if record.flaw:
                query = "UPDATE games SET flaw = ? WHERE id = ? AND origin = 'imported'"
                db.execute(query, (record.flaw, *known))
            continue
        game, new = insert_game(db, record), new + 1
        rows = ((game, number, *entry_row(entry)) for number, entry in enumerate(record.entries))
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", rows)
        query = f"""UPDATE games SET {SUMMED}, resumable = 0, clock = ?, fingerprint = ?, flaw = ?
            WHERE id = ?"""
        db.execute(query, (*summed(summary, assisted), summary.ms, board, record.flaw, game))
    return new


def _remove(db: Connection, record: Record, board: int) -> None:
    for (game,) in db.execute(_IMPORTED, (board, record.started)).fetchall():
        if db.execute(_ENTRIES, (game,)).fetchall() == list(map(entry_row, record.entries)):
            for table, key in KEYS.items():
                db.execute(f"DELETE FROM {table} WHERE {key} = ?", (game,))

"""Writing one game as it is played."""

import sqlite3
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.history.record import Record, Result
from minesweeper.history.scoring import Award, score
from minesweeper.history.timeline import Timeline
from minesweeper.storage.store import Store, select_games, select_xp

_TOUCH = """UPDATE games SET touched = (SELECT max(touched) FROM games) + 1 WHERE id = ?
    AND touched < (SELECT max(touched, 1) FROM games ORDER BY touched DESC LIMIT 1)"""
_FINGERPRINT_PRIME = 2**63 - 25


class _Saved(NamedTuple):
    game: int
    generation: int
    entries: int = 0
    dealt: bool = False
    ended: bool = False


class Saver:
    """Each save writes all that earlier ones could not, so a failure loses nothing for good."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.award: Award | None = None
        self._saved: _Saved | None = None

    @property
    def game(self) -> int | None:
        return self._saved.game if self._saved else None

    def adopt(self, game: int, timeline: Timeline) -> None:
        """Go on with a stored game that this copy has claimed."""
        self._saved = self._up_to_date(game, timeline)

    def release(self) -> None:
        if self._saved:
            self.store.claims.release(self._saved.game)

    def save(self, timeline: Timeline, clock: int) -> None:
        game, award = self.store.database.write(lambda db: self._write(db, timeline, clock))
        self._saved = self._up_to_date(game, timeline)
        self.award = award or self.award

    def _up_to_date(self, game: int, timeline: Timeline) -> _Saved:
        dealt, ended = bool(timeline.record.board), bool(timeline.ending)
        return _Saved(game, self.store.database.generation, timeline.step, dealt, ended)

    def _write(
        self, db: sqlite3.Connection, timeline: Timeline, clock: int
    ) -> tuple[int, Award | None]:
        record, saved = timeline.record, self._saved
        if not (saved and self._still_ours(db, saved)):
            self.release()
            saved = _Saved(_insert(db, record), self.store.database.generation)
            self.store.claims.take(saved.game)
        game = saved.game
        if record.board and not saved.dealt:
            db.execute("UPDATE layouts SET code = ? WHERE game = ?", (record.board.code, game))
            db.execute(
                "UPDATE games SET fingerprint = ?, kind = ? WHERE id = ?",
                (_fingerprint(record.board), record.kind, game),
            )
        for number in range(saved.entries, len(record.entries)):
            ms, move, cells, power = record.entries[number]
            values = game, number, ms, move, " ".join(f"{x},{y}" for x, y in cells), power
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", values)
        summary = timeline.summary()
        if not timeline.ending:
            summary = summary._replace(ms=clock)
        db.execute(
            """UPDATE games SET result = ?, ms = ?, three_bv = ?, solved = ?, clicks = ?,
                assisted = ?, resumable = ?, clock = ? WHERE id = ?""",
            (*summary, timeline.assisted, timeline.game.status == "playing", clock, game),
        )
        if timeline.step > saved.entries:
            db.execute(_TOUCH, (game,))
        return game, _award(db, game, record) if timeline.ending and not saved.ended else None

    def _still_ours(self, db: sqlite3.Connection, saved: _Saved) -> bool:
        """If the file was replaced, or someone else wrote to the game, it is stored anew."""
        last = db.execute("SELECT max(number) FROM entries WHERE game = ?", (saved.game,))
        untouched: bool = last.fetchone()[0] == saved.entries - 1
        return untouched and saved.generation == self.store.database.generation


def _insert(db: sqlite3.Connection, record: Record) -> int:
    game = db.execute(
        """INSERT INTO games (started, width, height, mines, kind, origin, day)
        VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (record.started, *record.level, record.kind, record.origin, record.day),
    ).lastrowid
    assert game
    rules = " ".join(name for name, on in record.rules._asdict().items() if on)
    seed = None if record.seed is None else str(record.seed)
    db.execute("INSERT INTO layouts VALUES (?, NULL, ?, ?)", (game, rules, seed))
    return game


def _fingerprint(board: Board) -> int:
    """The same for the same mines, wherever the start is."""
    return (board.bits << 16 | board.width << 8 | board.height) % _FINGERPRINT_PRIME


def _award(db: sqlite3.Connection, game: int, record: Record) -> Award:
    """The queries only narrow the search: `score` decides."""
    assert record.board
    (row,) = select_games(db, "WHERE id = ?", game)
    twins = select_games(db, "WHERE id != ? AND fingerprint = ?", game, _fingerprint(record.board))
    wins = "WHERE id != ? AND (width, height, mines, result) = (?, ?, ?, ?) ORDER BY ms"
    award = score(row, twins, select_games(db, wins, game, *row.level, Result.WON), select_xp(db))
    db.execute(
        "UPDATE games SET repeated = ?, xp = ? WHERE id = ?", (award.repeated, award.xp, game)
    )
    db.execute("INSERT OR REPLACE INTO profile VALUES ('xp', ?)", (award.total_xp,))
    return award

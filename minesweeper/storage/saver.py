"""Writing one game as it is played."""

from functools import lru_cache
from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.records.record import Flaw, Guesses, Record, Result
from minesweeper.records.scoring import Award, score
from minesweeper.records.timeline import Summary, Timeline
from minesweeper.storage.faults import DamageError
from minesweeper.storage.rows import (
    entry_row,
    head_row,
    select_game,
    select_games,
    select_xp,
    set_profile,
)

_TOUCH = """UPDATE games SET touched = (SELECT max(touched) FROM games) + 1 WHERE id = ?
    AND touched < (SELECT max(touched, 1) FROM games ORDER BY touched DESC LIMIT 1)"""
_BEGUN = "(started, width, height, mines, origin) = (?, ?, ?, ?, ?)"
# A game's state, and its latest entry among those that we have too.
_STORED = f"""SELECT fingerprint, result, (SELECT max(number) FROM entries WHERE game = id),
    number, entries.ms, move, cells, power FROM games JOIN entries ON game = id
    WHERE id = ? AND {_BEGUN} AND number < ? ORDER BY number DESC LIMIT 1"""
_FINGERPRINT_PRIME = 2**63 - 25
SUMMED = "(result, ms, three_bv, solved, clicks, no_flags, assisted) = (?, ?, ?, ?, ?, ?, ?)"
_WINS = "id != ? AND (width, height, mines, guesses, result, assisted) = (?, ?, ?, ?, 'won', 0)"
_STANDING = f"""SELECT 1 + count(nullif(ms <= ?, 0)), count(*) FROM games
    WHERE {_WINS} AND origin = ? AND (kind = ? OR origin != 'dealt')"""


class _Stored(NamedTuple):
    game: int
    entries: int = 0
    dealt: bool = False
    ended: bool = False


class Saver:
    """Each write looks at what is stored and adds the rest.

    So a failure loses nothing for good, and a game is stored once, whatever became of the file.
    """

    def __init__(self, timeline: Timeline, clock_ms: int, game: int | None = None) -> None:
        self.timeline, self.clock_ms, self.game = timeline, clock_ms, game
        self.award: Award | None = None
        self.in_play = True

    @property
    def interrupted(self) -> bool:
        """Whether its clock was stopped in mid-game."""
        return self.timeline.record.flaw == Flaw.BREAK

    @interrupted.setter
    def interrupted(self, stopped: bool) -> None:
        if stopped:
            self.timeline.record = self.timeline.record._replace(flaw=Flaw.BREAK)

    def write(self, db: Connection, hint: int | None = None) -> tuple[int, Award | None]:
        """Returns the game's id, and its award if it has just ended. `hint` is an earlier id."""
        timeline, record = self.timeline, self.timeline.record
        earlier = hint or self.game
        stored = (earlier and self._find(db, earlier)) or _Stored(insert_game(db, record))
        game = stored.game
        if stored.entries > len(record.entries):
            return game, None
        if record.board and not stored.dealt:
            db.execute("UPDATE layouts SET code = ? WHERE game = ?", (record.board.code, game))
        if record.board and (not stored.dealt or record.guesses != Guesses.LUCK):
            query = "UPDATE games SET fingerprint = ?, kind = ? WHERE id = ?"
            db.execute(query, (fingerprint(timeline.game.board), record.kind, game))
        for number in range(stored.entries, len(record.entries)):
            values = game, number, *entry_row(record.entries[number])
            db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", values)
        summary = timeline.summary(measured=False)
        if not timeline.ending:
            summary = summary._replace(ms=self.clock_ms)
        query = f"UPDATE games SET {SUMMED}, resumable = ?, clock = ?, flaw = ? WHERE id = ?"
        state = timeline.game.status == "playing", self.clock_ms, timeline.flaw
        db.execute(query, (*summed(summary, timeline.assisted), *state, game))
        if len(record.entries) > stored.entries:
            db.execute(_TOUCH, (game,))
        return game, _award(db, game, timeline) if timeline.ending and not stored.ended else None

    def _find(self, db: Connection, earlier: int) -> _Stored | None:
        """In a file that was replaced, the game may have another id, or none."""
        record = self.timeline.record
        begun = record.started, *record.level, record.origin
        boards = (None, record.board and fingerprint(record.board))

        def match(game: int) -> _Stored | None:
            rows = db.execute(_STORED, (game, *begun, len(record.entries))).fetchall()
            for board, result, last, number, *entry in rows:
                known = isinstance(number, int) and isinstance(last, int) and number >= 0
                same_board = (
                    board in boards or record.guesses != Guesses.LUCK
                )  # Its mines may move.
                if known and same_board and tuple(entry) == entry_row(record.entries[number]):
                    ended = result in (Result.WON, Result.LOST)
                    return _Stored(game, last + 1, board is not None, ended)
            return None

        if stored := match(earlier):
            return stored
        others = db.execute(f"SELECT id FROM games WHERE {_BEGUN}", begun).fetchall()
        return next(filter(None, (match(game) for (game,) in others)), None)


def summed(summary: Summary, assisted: bool) -> tuple[object, ...]:
    """The values for SUMMED."""
    return *summary[:4], summary.clicks.total, summary.no_flags, assisted


def insert_game(db: Connection, record: Record) -> int:
    head = head_row(record)
    game = db.execute(
        """INSERT INTO games (started, width, height, mines, kind, origin, day, guesses)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (*head[:7], record.guesses),
    ).lastrowid
    assert game
    db.execute("INSERT INTO layouts VALUES (?, ?, ?, ?)", (game, *head[7:]))
    return game


@lru_cache(maxsize=1)
def fingerprint(board: Board) -> int:
    """The same for the same mines, wherever the start is."""
    return (board.bits << 16 | board.width << 8 | board.height) % _FINGERPRINT_PRIME


def _award(db: Connection, game: int, timeline: Timeline) -> Award:
    """The queries only narrow the search: `score` decides."""
    record = timeline.record
    if not (record.board and (row := select_game(db, game))):
        raise DamageError("a game that was just written is gone")
    twins = select_games(
        db, "WHERE id != ? AND fingerprint = ?", game, fingerprint(timeline.game.board)
    )
    alike = game, *row.level, row.guesses
    quickest, flagless = (
        select_games(db, f"WHERE {_WINS} {more} ORDER BY ms", *alike)
        for more in ("", "AND no_flags")
    )
    award = score(
        row._replace(kind=record.kind),
        twins,
        quickest,
        select_xp(db),
        flagless,
        not timeline.helped,
        timeline.three_bv_by_power_ups(),
    )
    ms = timeline.summary().estimated_ms or 0
    award = award._replace(
        standing=db.execute(_STANDING, (ms, *alike, row.origin, row.kind)).fetchone()
    )
    query = "UPDATE games SET repeated = ?, xp = ? WHERE id = ?"
    db.execute(query, (award.repeated, award.xp, game))
    set_profile(db, {"xp": award.total_xp})
    return award

"""Writing one game as it is played, and what its end earns."""

import os
from sqlite3 import Connection

from minesweeper.records.record import Flaw
from minesweeper.records.scoring import Award, score, with_other_records
from minesweeper.records.stored import StoredGame, line_of, stored_form
from minesweeper.records.timeline import Timeline
from minesweeper.storage.merge import put_game
from minesweeper.storage.rows import daily_streak, number, select_games, total_xp, write_game

_WINS = """id != ? AND (width, height, mines, shape, guesses) = (?, ?, ?, ?, ?)
    AND result = 'won' AND NOT assisted"""
_RIVALS = f"""WHERE {_WINS} AND (kind, origin) = (?, 'dealt')
    AND (solved * ? >= ms * ? OR solved * ? >= clicks * ?)"""
_STANDING = f"""SELECT 1 + count(nullif(ms <= ?, 0)), count(*) FROM games
    WHERE {_WINS} AND origin = ? AND (kind = ? OR origin != 'dealt')"""


class Saver:
    """One game as it is played. Each write stores all of it, so a failed one costs nothing."""

    def __init__(self, timeline: Timeline, clock_ms: int, game: int | None = None, uid: str = ""):
        self.timeline, self.clock_ms, self.game = timeline, clock_ms, game
        self.uid = uid or os.urandom(16).hex()
        self.touched = 0
        self.award: Award | None = None
        self.in_play = True
        self._lines: list[str] = []

    def note_break(self) -> None:
        """Its clock was stopped in mid-game."""
        self.timeline.record = self.timeline.record._replace(flaw=Flaw.BREAK)

    def as_stored(self) -> StoredGame:
        self._lines += map(line_of, self.timeline.record.entries[len(self._lines) :])
        game = stored_form(self.timeline, self.clock_ms, "".join(self._lines))
        return game._replace(id=self.game, uid=self.uid, touched=self.touched)

    def write(self, db: Connection) -> tuple[StoredGame, Award | None]:
        """With its award, if it has just ended."""
        game = self.as_stored()
        newest = number(db, "SELECT max(touched) FROM games")  # The clock may have gone back.
        game, before = put_game(db, game._replace(touched=max(game.touched, newest + 1)))
        if not self.timeline.ending or (before and before.has_ended):
            return game, None
        award = _award(db, game, self.timeline)
        game = write_game(db, game._replace(repeated=int(award.repeated), xp=award.xp))
        return game, award._replace(streak=daily_streak(db)) if game.day else award


def _award(db: Connection, game: StoredGame, timeline: Timeline) -> Award:
    """The queries only narrow the search: `score` decides."""
    (row,) = select_games(db, "WHERE id = ?", game.id)
    twins = select_games(db, "WHERE id != ? AND fingerprint = ?", game.id, game.fingerprint)
    alike = game.id, *row.level, row.guesses
    quickest = select_games(db, f"WHERE {_WINS} ORDER BY ms", *alike)
    flagless = select_games(db, f"WHERE {_WINS} AND no_flags ORDER BY ms", *alike)
    by_others = timeline.three_bv_by_others()
    award = score(row, twins, quickest, total_xp(db), flagless, not timeline.helped, by_others)
    figures = row.ms, row.solved, row.clicks, row.solved
    award = with_other_records(award, row, select_games(db, _RIVALS, *alike, row.kind, *figures))
    ms = timeline.summary().estimated_ms or 0
    standing = db.execute(_STANDING, (ms, *alike, row.origin, row.kind)).fetchall()[0]
    return award._replace(standing=standing)

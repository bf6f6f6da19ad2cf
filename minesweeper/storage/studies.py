"""What the trainer found in each game. It can be worked out again, so it has no second copy."""

from contextlib import suppress
from sqlite3 import Connection
from typing import Any, Generic, NamedTuple, TypeVar

from minesweeper.clock import start_of
from minesweeper.engine.level import Level
from minesweeper.storage.faults import StorageError
from minesweeper.storage.rows import checksum, number
from minesweeper.storage.store import Store

S = TypeVar("S")
MOST_GAMES = 2000  # At each level.

# A restart is over in its first clicks and seconds, with little of the board solved.
_IS_UNDER_WAY = """result = 'won' OR (clicks >= 2 AND ms >= 5000)
    OR (clicks >= 3 AND solved >= min(15, three_bv / 2))"""
# Each level's latest games that say something of the player: new to them, and not secret.
_STUDIES = f"""SELECT id, fingerprint, started, ms, is_under_way, result = 'won',
    origin NOT IN ('imported', 'race', 'coop'), width, height, mines, checksum, stamp,
    CAST(found AS BLOB)
    FROM (SELECT *, {_IS_UNDER_WAY} AS is_under_way, row_number() OVER (
            PARTITION BY width, height, mines, {_IS_UNDER_WAY} ORDER BY started DESC, id DESC
        ) AS age
        FROM games WHERE shape = ? AND NOT repeated AND origin != 'practice'
        AND flaw != 'known-board' AND (result != 'unfinished' OR origin = 'imported')
        AND three_bv AND width * height <= 10000)
    LEFT JOIN studies ON game = id WHERE age <= ? ORDER BY started, id"""


class StudyRow(NamedTuple, Generic[S]):
    game: int
    board: int  # Its fingerprint, which is the same in any store.
    started: str
    ms: int
    is_under_way: bool  # Unlike a restart.
    is_won: bool
    tells_win_rate: bool  # Ranked players import only their wins, and a race can't be lost.
    level: Level
    study: S  # As it is stored, it is text, or nothing if that is not up to date.


def _stamp(method: int, game_checksum: object, found: str) -> str:
    """It no longer fits once the method, the game or a byte of the study has changed."""
    return str(checksum((method, game_checksum, found)))


def select_studies(
    store: Store, method: int, shape: str, most: int = MOST_GAMES
) -> list[StudyRow[str]]:
    rows: list[Any] = store.read(lambda db: db.execute(_STUDIES, (shape, most)).fetchall(), [])
    studies: list[StudyRow[str]] = []
    for *game, width, height, mines, game_checksum, stamp, data in rows:
        found = (data or b"").decode(errors="replace")
        if stamp != _stamp(method, game_checksum, found):
            found = ""
        studies.append(StudyRow._make((*game, Level(width, height, mines, shape), found)))
    return sorted(studies, key=lambda row: start_of(row.started))


def keep_studies(store: Store, method: int, studies: list[tuple[int, str]]) -> None:
    def work(db: Connection) -> None:
        for game, found in studies:
            own = number(db, "SELECT checksum FROM games WHERE id = ?", game)
            values = game, _stamp(method, own, found), found
            db.execute("INSERT OR REPLACE INTO studies VALUES (?, ?, ?)", values)

    with suppress(StorageError):  # In a store that can't be written, they are found again.
        store.database.write(work, hurry=True)

"""What the trainer found in each game. It can be worked out again, so it has no second copy."""

from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from minesweeper.storage.faults import StorageError
from minesweeper.storage.rows import checksum, number
from minesweeper.storage.store import Store

# A shape's latest games that say something of the player: new to them, and not secret.
_STUDIES = """SELECT id, CAST(fingerprint AS INTEGER), CAST(started AS TEXT),
    checksum, stamp, CAST(found AS BLOB)
    FROM (SELECT * FROM games WHERE shape = ? AND NOT repeated AND origin != 'practice'
        AND flaw != 'known-board' AND (result != 'unfinished' OR origin = 'imported')
        AND three_bv AND width * height <= 10000 ORDER BY started DESC, id DESC LIMIT 2000)
    LEFT JOIN studies ON game = id ORDER BY started, id"""


def _stamp(method: int, game_checksum: object, found: str) -> str:
    """It no longer fits once the method, the game or a byte of the study has changed."""
    return str(checksum((method, game_checksum, found)))


def select_studies(store: Store, method: int, shape: str) -> list[tuple[int, int, str, str | None]]:
    """For each game its id, its fingerprint, its date, and its study if that is up to date."""
    rows: list[Any] = store.read(lambda db: db.execute(_STUDIES, (shape,)).fetchall(), [])
    studies = []
    for game, board, started, game_checksum, stamp, data in rows:
        found = (data or b"").decode(errors="replace")
        is_current = stamp == _stamp(method, game_checksum, found)
        studies.append((game, board, started, found if is_current else None))
    return studies


def keep_studies(store: Store, method: int, studies: list[tuple[int, str]]) -> None:
    def work(db: Connection) -> None:
        for game, found in studies:
            own = number(db, "SELECT checksum FROM games WHERE id = ?", game)
            values = game, _stamp(method, own, found), found
            db.execute("INSERT OR REPLACE INTO studies VALUES (?, ?, ?)", values)

    with suppress(StorageError):  # In a store that can't be written, they are found again.
        store.database.write(work, hurry=True)

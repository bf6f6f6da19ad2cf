"""What the trainer found in each game. It can be worked out again, so it has no second copy."""

from collections.abc import Iterable
from sqlite3 import Connection

from minesweeper.storage.rows import checksum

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


def select_studies(
    method: int, shape: str, db: Connection
) -> list[tuple[int, int, str, str | None]]:
    """For each game its id, its fingerprint, its date, and its study if that is up to date."""
    studies = []
    for game, board, started, game_checksum, stamp, data in db.execute(_STUDIES, (shape,)):
        found = (data or b"").decode(errors="replace")
        is_current = stamp == _stamp(method, game_checksum, found)
        studies.append((game, board, started, found if is_current else None))
    return studies


def keep_studies(method: int, studies: Iterable[tuple[int, str]], db: Connection) -> None:
    for game, found in studies:
        for (own,) in db.execute("SELECT checksum FROM games WHERE id = ?", (game,)).fetchall():
            values = game, _stamp(method, own, found), found
            db.execute("INSERT OR REPLACE INTO studies VALUES (?, ?, ?)", values)

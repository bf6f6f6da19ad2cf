"""The table `seen`: the backups and logs that a store has taken in, and that are its second copy.

So a name in it with no file means that something is stored only once, and a backup is owed.
"""

import os
from binascii import crc32
from sqlite3 import Connection
from typing import NamedTuple

_NO_FILE = "a backup that is owed"


class Reading(NamedTuple):
    """What a file held when it was taken in."""

    size: int = 0  # Of a log, which only grows. A backup that was read whole never changes.
    checksum: int | None = None  # Only of a file that could not be read whole.


Seen = dict[str, Reading]  # By each file's name.


def seen_files(db: Connection) -> Seen:
    found = db.execute("SELECT name, size, checksum FROM seen")
    return {name: Reading(size, checksum) for name, size, checksum in found}


def mark_as_seen(db: Connection, path: str, size: int = 0, checksum: int | None = None) -> None:
    values = os.path.basename(path), size, checksum
    db.execute("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", values)


def forget(names: list[str], db: Connection) -> None:
    db.executemany("DELETE FROM seen WHERE name = ?", [(name,) for name in names])


def owe_a_backup(db: Connection) -> None:
    """Call in the transaction that writes what no log holds, so that no kill parts the two."""
    mark_as_seen(db, _NO_FILE)


def checksum_of(path: str) -> int:
    with open(path, "rb") as file:
        return crc32(file.read())


def is_unseen(seen: Seen, path: str, size: int = 0) -> bool:
    """Whether the file may hold something that has not been taken in."""
    reading = seen.get(os.path.basename(path))
    if not reading or reading.size != size:
        return True
    try:
        return reading.checksum is not None and reading.checksum != checksum_of(path)
    except OSError:
        return True

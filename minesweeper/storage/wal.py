"""The write-ahead log beside a database, and whether it belongs to that database at all.

SQLite applies any log that it finds, so a leftover one corrupts a file that was copied over its
own. To tell, each write counts up a number in the database's header, which puts that page first in
the log. The file's own count then lies within the counts of its log.
"""

import os
import sqlite3
from contextlib import closing, suppress
from sqlite3 import Connection

SIDE_FILES = ("-wal", "-shm")
_COPY = -1  # The count of a backup, which never has a log.
# A count is stored times a prime, so that one bad byte makes no other count, and drops no log.
_PRIME, _COUNTS = 251, 2**23
_LOG_HEAD, _FRAME_HEAD, _FILE_HEAD = 32, 24, 100  # Bytes.
_COUNT_AT = _LOG_HEAD + _FRAME_HEAD + 68  # Where SQLite keeps `application_id`.


def _mark(db: Connection) -> int:
    mark: int = db.execute("PRAGMA application_id").fetchone()[0]
    return mark


def count_a_write(db: Connection, start: int | None = None) -> None:
    count = _mark(db) // _PRIME + 1 if start is None else start
    db.execute(f"PRAGMA application_id = {count % _COUNTS * _PRIME}")


def mark_as_copy(db: Connection) -> None:
    db.execute(f"PRAGMA application_id = {_COPY}")


def is_copy(db: Connection) -> bool:
    return _mark(db) == _COPY


def log_size(path: str) -> int:
    try:
        return os.stat(f"{path}-wal").st_size
    except OSError:
        return 0


def open_without_log(path: str) -> Connection:
    """It takes no lock and makes no file. Opening the file by hand would drop SQLite's locks."""
    escaped = os.path.abspath(path).replace(os.sep, "/").replace("%", "%25")
    escaped = escaped.replace("?", "%3f").replace("#", "%23")
    slash = "" if escaped.startswith("/") else "/"
    return sqlite3.connect(f"file://{slash}{escaped}?immutable=1", uri=True, isolation_level=None)


def _log_start(path: str) -> bytes:
    with open(f"{path}-wal", "rb") as log:
        return log.read(_LOG_HEAD + _FRAME_HEAD + _FILE_HEAD)


def _page_size(log: bytes) -> int:
    return int.from_bytes(log[8:12])


def _frame(log: bytes, at: int) -> tuple[int, bool]:
    """Its page, and whether it ends a transaction. One with an earlier log's salt gives page 0."""
    current = log[at + 8 : at + 16] == log[16:24]
    return int.from_bytes(log[at : at + 4]) * current, any(log[at + 4 : at + 8])


def has_foreign_log(path: str) -> bool:
    """False wherever there is doubt: a log may hold the only copy of the newest games."""
    try:
        if not (log_size(path) and os.path.getsize(path)):
            return False
        start = _log_start(path)
        with closing(open_without_log(path)) as db:
            own = _mark(db)
        frames = log_size(path) // (_FRAME_HEAD + _page_size(start))
        if start != _log_start(path):  # Another copy is at work on it.
            return False
    except (OSError, sqlite3.Error):
        return False
    first = int.from_bytes(start[_COUNT_AT : _COUNT_AT + 4], signed=True)
    counted = (
        frames > 0 and _frame(start, _LOG_HEAD)[0] == 1 and own % _PRIME == first % _PRIME == 0
    )
    return own == _COPY or (counted and ((own - first) // _PRIME + 1) % _COUNTS > frames + 1)


def put_in_place(draft: str, path: str) -> None:
    """A connection to the old file then sees that it has moved, and leaves the new one alone."""
    with open(draft, "rb+") as file:
        os.fsync(file.fileno())
    for suffix in SIDE_FILES:
        with suppress(FileNotFoundError):
            os.remove(path + suffix)
    os.replace(draft, path)


def whole_image(path: str) -> bytearray:
    """The bytes of a database with its log applied, read without SQLite and changing nothing."""
    image, log = bytearray(), b""
    with suppress(FileNotFoundError), open(path, "rb") as file:
        image += file.read()
    if log_size(path) and not has_foreign_log(path):
        with open(f"{path}-wal", "rb") as file:
            log = file.read()
    size, pending = _page_size(log), {}
    for at in range(_LOG_HEAD, len(log) - _FRAME_HEAD - size + 1, _FRAME_HEAD + size):
        page, commits = _frame(log, at)
        if not 0 < page * size <= len(image) + len(log) * 1000:
            break
        pending[page] = log[at + _FRAME_HEAD : at + _FRAME_HEAD + size]
        while commits and pending:
            page, content = pending.popitem()
            image += bytes(max(0, page * size - len(image)))
            image[(page - 1) * size : page * size] = content
    return image

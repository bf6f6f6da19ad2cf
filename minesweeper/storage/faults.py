"""What can go wrong with the store, told apart by SQLite's codes."""

import sqlite3

from minesweeper.errors import UnavailableError

# No shared memory for the log's index, or no way to make its file.
_NO_WAL = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_IOERR)


class StorageError(UnavailableError):
    pass


class BusyError(StorageError):
    """Another process holds the store, most likely for a moment."""


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite takes for a new database."""


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def may_be_the_log(error: Exception) -> bool:
    return _code(error) in (*_NO_WAL, sqlite3.SQLITE_READONLY)


def is_our_own(error: Exception) -> bool:
    """A fault in the SQL, or a table that is not as it expects."""
    return _code(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


def is_the_systems(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def is_damage(error: Exception) -> bool:
    """SQLITE_ERROR is not: a slip in our own SQL gives it too."""
    # Text that is no UTF-8 is the one OperationalError that comes from Python, with no code.
    garbled = isinstance(error, sqlite3.OperationalError | UnicodeDecodeError) and not _code(error)
    corrupt = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return garbled or corrupt or isinstance(error, DamageError)


def storage_error(error: Exception, path: str) -> StorageError:
    cause = getattr(error, "strerror", None) or error
    untouched = "; the file is left as it is" * is_our_own(error)
    return (BusyError if is_busy(error) else StorageError)(f"{cause}{untouched} ({path})")

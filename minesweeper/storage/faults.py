"""What can go wrong with the store, told apart by SQLite's codes."""

import sqlite3

from minesweeper.errors import UnavailableError

FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_OF_THE_SYSTEM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


class StorageError(UnavailableError):
    pass


class BusyError(StorageError):
    """Another process holds the store, most likely for a moment."""


class NewerReleaseError(StorageError):
    def __init__(self) -> None:
        super().__init__("the games were saved by a newer release; upgrade to open them")


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite does not notice."""


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return _code(error) in _BUSY


def may_be_damage(error: Exception) -> bool:
    """One bad byte can give nearly any error. Only a check of the whole file settles it."""
    return not isinstance(error, OSError) and _code(error) not in (*_BUSY, *_OF_THE_SYSTEM)


def storage_error(error: Exception, path: str) -> StorageError:
    message = f"{getattr(error, 'strerror', None) or error} ({path})"
    return BusyError(message) if is_busy(error) else StorageError(message)

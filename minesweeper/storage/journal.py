"""Connecting with the best journal that the file system allows."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from minesweeper.storage.faults import is_busy, may_be_the_log
from minesweeper.storage.schema import version_of
from minesweeper.storage.wal import count_a_write, open_without_log, whole_image

# Two machines can't share the log's index, and nothing would tell them so.
_NETWORK_SYSTEMS = {"nfs", "nfs4", "cifs", "smb3", "smbfs", "9p", "vboxsf", "fuse.sshfs", "afs"}
_MOUNTS = "/proc/self/mounts"


def connect(path: str, patience: float, check: Callable[[Connection], object]) -> Connection:
    """`check` may refuse the file before anything is written to it."""
    index = f"{path}-shm"  # SQLite would make do with reading one that can't be written.
    try:
        if not os.path.exists(index) or (os.path.isfile(index) and os.access(index, os.W_OK)):
            return _connect(path, patience, check, wal=True)
    except sqlite3.OperationalError as error:
        if not may_be_the_log(error):
            raise
    return _connect(path, patience, check, wal=False)


def _connect(
    path: str, patience: float, check: Callable[[Connection], object], wal: bool
) -> Connection:
    db = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        if not wal:  # While the file is ours alone, its log can be read with no shared memory.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        check(db)
        if not wal:
            db.execute("PRAGMA journal_mode = DELETE")
            db.execute("PRAGMA locking_mode = NORMAL")
        elif db.execute("PRAGMA journal_mode").fetchone() != ("wal",) and not _on_a_network(path):
            _begin_a_log(db)
        version_of(db)  # A new log fails only at the next read, which also ends an exclusive lock.
        # With a log this survives any crash of ours, and spares each move an fsync.
        db.execute("PRAGMA synchronous = NORMAL")
    except BaseException:
        db.close()
        raise
    return db


def _begin_a_log(db: Connection) -> None:
    try:
        with db:
            db.execute("BEGIN IMMEDIATE")
            if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                # From a count of its own, so that no other file's log passes for this one's.
                count_a_write(db, start=int.from_bytes(os.urandom(4)))
        db.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if not is_busy(error):  # Another copy is most likely doing the same.
            raise


def _on_a_network(path: str) -> bool:
    path, systems = os.path.realpath(path), {}
    with suppress(OSError), open(_MOUNTS, errors="replace") as mounts:
        for _, folder, system, *_ in map(str.split, mounts):
            if path.startswith(folder.replace("\\040", " ").rstrip("/") + "/"):
                systems[len(folder)] = system
    return path.startswith("\\\\") or systems.get(max(systems, default=0)) in _NETWORK_SYSTEMS


def read_only_copy(path: str) -> Connection:
    """For a folder that can't be written to, where SQLite would miss the games in the log."""
    if not hasattr(Connection, "deserialize"):  # SQLite before 3.36.
        return open_without_log(path)
    image, db = whole_image(path), sqlite3.connect(":memory:", isolation_level=None)
    if len(image) > 20:
        image[18:20] = b"\1\1"  # No log.
        db.deserialize(image)
    return db

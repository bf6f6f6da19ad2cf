"""Which running copy owns a game, a log, a draft, or the job of mending the store.

A claim is a lock on one byte of a shared file. The system drops it when the process ends, however
it ends.
"""

import errno
import os
import sys
from binascii import crc32
from contextlib import suppress

if sys.platform == "win32":
    import msvcrt

    def _lock(file: int, byte: int, take: bool, wait: bool = False) -> None:
        os.lseek(file, byte, os.SEEK_SET)
        mode = msvcrt.LK_LOCK if wait else msvcrt.LK_NBLCK
        msvcrt.locking(file, mode if take else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(file: int, byte: int, take: bool, wait: bool = False) -> None:
        mode = fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB
        fcntl.lockf(file, mode if take else fcntl.LOCK_UN, 1, byte)


class Claims:
    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, "games.lock")
        self._file: int | None = None
        self._held: dict[str, int] = {}  # The byte of each name.

    def take(self, name: str, wait: bool = False) -> bool:
        """False if another copy has it. Where locks can't be had at all, every claim is granted."""
        if name in self._held:
            return True
        byte = crc32(os.fsencode(name)) >> 1
        try:
            if self._file is None:
                self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            _lock(self._file, byte, True, wait)
        except OSError as error:
            return self._file is None or error.errno in (errno.ENOLCK, errno.ENOTSUP)
        self._held[name] = byte
        return True

    def is_free(self, name: str) -> bool:
        """Whether nobody has it, not even this copy."""
        if name in self._held or not self.take(name):
            return False
        self.release(name)
        return True

    def release(self, name: str) -> None:
        if self._file is not None and name in self._held:
            with suppress(OSError):
                _lock(self._file, self._held.pop(name), False)

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
        self._file = None
        self._held.clear()

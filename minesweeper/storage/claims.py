"""Which running copy owns which game, which rescue file, or the job of mending the store.

A claim is a lock on one byte of a shared file, at the game's id. The system drops it when the
process ends, however it ends.
"""

import errno
import os
import sys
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
        self._held: set[int] = set()

    def take(self, game: int, wait: bool = False) -> bool:
        """False if another copy has the game.

        Where locks can't be had at all, a second writer still gets a game of its own.
        """
        if game in self._held:
            return True
        try:
            if self._file is None:
                self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            _lock(self._file, game, True, wait)
        except OSError as error:
            return self._file is None or error.errno in (errno.ENOLCK, errno.ENOTSUP)
        self._held.add(game)
        return True

    def release(self, game: int) -> None:
        if self._file is not None and game in self._held:
            self._held.remove(game)
            with suppress(OSError):
                _lock(self._file, game, False)

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
        self._file, self._held = None, set()

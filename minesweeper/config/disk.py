"""Writing files so that no failure leaves half of one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

if sys.platform == "darwin":
    import fcntl


@contextmanager
def part_file(path: str) -> Iterator[str]:
    """A name beside `path` for a file in the making. Nothing is left under that name."""
    part = f"{path}.{os.getpid()}.part"
    try:
        yield part
    finally:
        with suppress(OSError):
            os.remove(part)


def write_whole(path: str, text: str) -> None:
    """Raises OSError. A link stays, and the file that it names is replaced."""
    target = os.path.realpath(path)
    with part_file(target) as part:
        with open(part, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        os.replace(part, target)


def sync_file(path: str) -> None:
    with open(path, "rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def sync_folder_of(path: str) -> None:
    """So that the file's name is on the disk too. Windows has no such call."""
    with suppress(OSError):
        folder = os.open(os.path.dirname(path), os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

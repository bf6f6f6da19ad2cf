"""Writing files so that no failure leaves half of one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from stat import S_IWUSR

if sys.platform == "darwin":
    import fcntl


@contextmanager
def part_file(path: str) -> Iterator[str]:
    """A name for a file in the making, which is to take the place of `path`.

    Nothing is left under that name.
    """
    part = f"{os.path.realpath(path)}.{os.getpid()}.part"
    try:
        yield part
    finally:
        with suppress(OSError):
            os.remove(part)


def replace_file(part: str, path: str) -> None:
    """The permissions stay. So does a link, and the file that it names is replaced."""
    copy_permissions(path, part)
    os.replace(part, os.path.realpath(path))


def copy_permissions(source: str, target: str) -> None:
    """The owner can always write to the target, or it could not be finished."""
    with suppress(OSError):  # There is no such source, or the disk has no permissions.
        os.chmod(target, os.stat(source).st_mode | S_IWUSR)


def write_whole(path: str, text: str) -> None:
    """Raises OSError."""
    with part_file(path) as part:
        with open(part, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        replace_file(part, path)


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

"""Writing a text file so that a failure leaves the old one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress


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

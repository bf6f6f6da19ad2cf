"""Writing a text file so that a failure leaves the old one whole."""

import os
from contextlib import suppress


def write_whole(path: str, text: str) -> None:
    """Raises OSError. A link stays, and the file that it names is replaced."""
    target = os.path.realpath(path)
    draft = f"{target}.{os.getpid()}.part"
    try:
        with open(draft, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)

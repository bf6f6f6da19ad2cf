"""Writing a text file so that a failure leaves the old one whole."""

import os

from minesweeper.storage.backups import draft_of


def write_whole(path: str, text: str) -> None:
    """Raises OSError. A link stays, and the file that it names is replaced."""
    target = os.path.realpath(path)
    with draft_of(target) as draft:
        with open(draft, "w", encoding="utf-8", newline="") as file:
            file.write(text)
        os.replace(draft, target)

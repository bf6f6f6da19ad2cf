"""Lines in and out."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minesweeper.errors import OwnCodes, printable
from minesweeper.storage.store import Store
from minesweeper.text.reading import words_of

_MAX_LINE = 1000


class LeaveError(Exception):
    """The player quit, or the input ended."""


class StorageNews:
    """Tells what the store has to say, and each problem once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._told_problem = ""

    def tell(self) -> None:
        self._store.catch_up(now=True)
        for notice in self._store.take_notices():
            print(printable(notice))
        if self._store.problem and not self._told_problem:
            print(printable(self._store.problem))
        self._told_problem = self._store.problem


def prompt(question: str) -> list[str]:
    """The words of the next line."""
    print(question, end="", flush=True)
    try:
        line = rest = sys.stdin.readline(_MAX_LINE) if sys.stdin else ""
        while len(rest) == _MAX_LINE and not rest.endswith("\n"):
            line, rest = "(a-line-that-is-too-long)", sys.stdin.readline(_MAX_LINE)
    except (KeyboardInterrupt, OSError):
        line = ""
    if not (line and sys.stdin.isatty()):
        print()  # No echo ends the prompt's line.
    if not line:
        raise LeaveError
    return words_of(line)


@contextmanager
def watching_ctrl_z(attend: Callable[[bool], None]) -> Iterator[None]:
    """Calls `attend` with False before the process stops, and with True once it goes on."""
    if sys.platform == "win32":
        yield
    else:

        def suspend(*_: object) -> None:
            attend(False)
            signal.signal(signal.SIGTSTP, before)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, suspend)
            attend(True)

        before = signal.signal(signal.SIGTSTP, suspend)
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, before)


def ring() -> None:
    if sys.stdout.isatty():
        sys.stdout.write(OwnCodes("\a"))

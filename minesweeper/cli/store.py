"""The store, for the length of one command."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from minesweeper.cli.progress import ProgressBar
from minesweeper.errors import printable
from minesweeper.storage.store import Store


@contextmanager
def open_store(show_mending: Callable[[float], None] | None = None) -> Iterator[Store]:
    store, bar = Store(), ProgressBar()
    store.show_mending_with(show_mending or bar.of("Mending the file of your games"))
    try:
        store.open()
        yield store
    finally:
        store.close()
        with suppress(OSError):  # The terminal may be gone.
            bar.clear()
            for notice in store.take_notices():
                print(f"minesweeper: {printable(notice)}", file=sys.stderr)

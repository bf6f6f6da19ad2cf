"""The store, for the length of one command."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from minesweeper.errors import printable
from minesweeper.storage.store import Store


@contextmanager
def open_store() -> Iterator[Store]:
    with closing(Store()) as store:
        try:
            yield store
        finally:
            for notice in store.take_notices():
                print(f"minesweeper: {printable(notice)}", file=sys.stderr)

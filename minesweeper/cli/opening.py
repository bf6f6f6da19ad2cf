"""What a command opens before its work: the store, and perhaps the full screen."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from minesweeper.app.messages import take_notices
from minesweeper.errors import printable
from minesweeper.storage.store import Store

if TYPE_CHECKING:
    from minesweeper.tui.application import Application, Screen


@contextmanager
def open_store() -> Iterator[Store]:
    store = Store()
    try:
        yield store
    finally:
        for notice in take_notices(store):
            print(f"minesweeper: {printable(notice)}", file=sys.stderr)
        store.close()


@contextmanager
def full_screen(
    options: Namespace,
) -> Iterator[tuple[Store, Callable[[Callable[["Application"], "Screen"]], None]]]:
    """The store, and a function that runs the application from a first screen."""
    from minesweeper.tui.launch import check_terminal, launch

    check_terminal()
    overrides = {name: value for name, value in vars(options).items() if name in ("ascii", "theme")}
    with open_store() as store:
        yield store, lambda first: launch(store, overrides, first)

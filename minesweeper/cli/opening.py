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
    from minesweeper.tui.places import Place


@contextmanager
def open_store() -> Iterator[Store]:
    store = Store()
    try:
        yield store
    finally:
        for notice in take_notices(store):
            print(f"minesweeper: {printable(notice)}", file=sys.stderr)
        store.close()


def full_screen(options: Namespace, first: Callable[[Store], "Place"]) -> None:
    from minesweeper.tui.launch import check_terminal, launch  # Most commands need no screen.

    check_terminal()
    overrides = {name: value for name, value in vars(options).items() if name in ("ascii", "theme")}
    with open_store() as store:
        launch(store, overrides, first(store))

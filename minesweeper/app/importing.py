"""Taking in the player's replays from other programs, a folder at a time."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from tempfile import TemporaryDirectory

from minesweeper.errors import InputError, UnavailableError
from minesweeper.files.load import read_game
from minesweeper.files.rawvf import looks_like_rawvf, misreading_of
from minesweeper.files.replays import TIME_LIMIT, replay_format, unreadable
from minesweeper.files.source import decode, read_bytes
from minesweeper.records.stored import StoredGame, as_import
from minesweeper.storage.importing import Import, store_imports
from minesweeper.storage.store import Store
from minesweeper.worker import shared_out

_BATCH = 50  # Games in a transaction.


def files_in(paths: Iterable[str]) -> Iterator[str]:
    """Hidden files in a folder are passed over."""
    for path in map(os.path.expanduser, paths):
        if not os.path.isdir(path):
            yield path
            continue
        unlisted: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unlisted.append):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (
                os.path.join(folder, name) for name in sorted(names) if not name.startswith(".")
            )
        yield from (error.filename for error in unlisted)


def _read(scratch: str, path: str) -> Import | str:
    """In a worker: the game, or why there is none."""
    try:
        is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
        if path == "-" or is_special:
            return "it is no ordinary file"
        data = read_bytes(path)
        record = read_game(data, scratch)
        if not record.entries:
            return "it holds no move"
        return Import(as_import(record), _misreading(data))
    except (InputError, UnavailableError) as error:
        return str(error)


def _misreading(data: bytes) -> StoredGame | None:
    with suppress(InputError):
        if looks_like_rawvf(text := decode(data)):
            return as_import(misreading_of(text))
    return None


def _why_it_ended_the_worker(path: str) -> str:
    with suppress(InputError):
        if name := replay_format(read_bytes(path)):
            return unreadable(name)
    return "it takes too long, or too much memory, to read"


class Importer:
    """Its counts are right at any moment, so they can be told after Ctrl-C."""

    def __init__(self, store: Store) -> None:
        self._store, self._waiting = store, list[Import]()
        self.imported = self.known = 0
        self.refused: list[tuple[str, str]] = []

    def take(self, paths: list[str], progress: Callable[[int], object]) -> None:
        with (
            TemporaryDirectory() as scratch,
            closing(shared_out(partial(_read, scratch), paths, TIME_LIMIT)) as results,
        ):
            try:
                for done, (path, result) in enumerate(zip(paths, results, strict=True), 1):
                    if isinstance(result, Import):
                        self._waiting.append(result)
                    else:
                        self.refused.append((path, result or _why_it_ended_the_worker(path)))
                    if len(self._waiting) >= _BATCH:
                        self._store_waiting()
                    progress(done)
            finally:
                self._store_waiting()

    def _store_waiting(self) -> None:
        if games := self._waiting:
            new = store_imports(self._store, games)
            self._waiting = []
            self.imported += new
            self.known += len(games) - new

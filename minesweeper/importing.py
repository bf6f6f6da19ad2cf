"""Taking in the player's replays from other programs, a folder or an archive at a time."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from tempfile import TemporaryDirectory

from minesweeper.errors import InputError, UnavailableError
from minesweeper.formats.archives import Archive, Member, is_archive
from minesweeper.formats.load import read_game
from minesweeper.formats.replays.rawvf import misreadings_of
from minesweeper.formats.replays.toollib import TIME_LIMIT, replay_format, replayed, unreadable
from minesweeper.formats.source import as_text, head_of, is_given_in_place, read_bytes
from minesweeper.records.stored import as_import, stored_import
from minesweeper.storage.importing import Import, store_imports
from minesweeper.storage.store import Store
from minesweeper.worker import shared_out

_BATCH = 50  # Games in a transaction.
# What one team of workers is given. Unpacked games wait in memory, so their size is bounded too.
_LOT_GAMES, _LOT_BYTES = 500, 16_000_000
_MOST_WITHOUT_A_GAME = 2000  # Members of an archive in a row.
_NO_GAMES = (
    f"{_MOST_WITHOUT_A_GAME:,} files in a row hold no game that can be read, so the rest is not "
    "read; if it has games, unpack it and import the folder"
)
NEEDS_THE_EXTRA_TOO = "it needs the same extra"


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


def _lots(sources: Iterable[Member]) -> Iterator[list[Member]]:
    lot, size = [], 0
    for source in sources:
        lot.append(source)
        if isinstance(source.content, bytes):
            size += len(source.content)
        if len(lot) >= _LOT_GAMES or size >= _LOT_BYTES:
            yield lot
            lot, size = [], 0
    yield lot


def _bytes_of(source: Member) -> bytes:
    path, content = source
    if isinstance(content, InputError):
        raise content
    if content == b"":
        raise InputError("it is empty")
    if content:
        return content
    if is_given_in_place(path):
        raise InputError("nothing is fetched; download the replay, and import its file")
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    if path == "-" or is_special:
        raise InputError("it is no ordinary file")
    return read_bytes(path)


def _read(scratch: str, source: Member) -> Import | InputError | UnavailableError:
    """In a worker: the game, or why there is none."""
    try:
        data = _bytes_of(source)
        text = as_text(data)
        if text is None and replay_format(data):
            return Import(stored_import(replayed(data, scratch)))
        if not (record := read_game(data)).entries:
            raise InputError("it holds no move")
        return Import(as_import(record), tuple(map(as_import, misreadings_of(text or ""))))
    except InputError as error:
        return InputError(str(error))  # Not each of its subclasses can be unpickled.
    except UnavailableError as error:
        return error


def _why_it_ended_the_worker(source: Member) -> str:
    with suppress(InputError):
        if name := replay_format(_bytes_of(source)):
            return unreadable(name)
    return "it takes too long, or too much memory, to read"


class Importer:
    """Its counts are right at any moment, so they can be told after Ctrl-C."""

    def __init__(self, store: Store) -> None:
        self._store, self._waiting = store, list[Import]()
        self.imported = self.known = 0
        self.refused: list[tuple[str, str]] = []
        self.must_be_told = set[str]()  # The files whose refusal also speaks for others.
        self.lacks_extra = False
        self.total = 0  # It grows as archives are opened.
        self._done = self._done_at_last_game = 0

    def take(self, paths: list[str], progress: Callable[[int], object]) -> None:
        """`progress` is told how many games are done, of `total`."""
        with TemporaryDirectory() as scratch, closing(self._sources(paths)) as sources:
            try:
                for lot in _lots(sources):
                    with closing(shared_out(partial(_read, scratch), lot, TIME_LIMIT)) as results:
                        for source, result in zip(lot, results, strict=True):
                            self._done += 1
                            self._note(source, result)
                            progress(self._done)
            finally:
                self._store_waiting()

    def _sources(self, paths: list[str]) -> Generator[Member, None, None]:
        self.total = len(paths)
        for number, path in enumerate(paths, 1):
            if not is_archive(head_of(path)):
                yield Member(path)
                continue
            self.must_be_told.add(path)
            archive, others, given = Archive(path), self.total - 1, 0
            earlier = others - (len(paths) - number)
            for given, member in enumerate(archive.members(), 1):
                if self._done - max(earlier, self._done_at_last_game) >= _MOST_WITHOUT_A_GAME:
                    yield Member(path, InputError(_NO_GAMES))
                    break
                self.total = others + max(given, archive.expected)
                yield member
            self.total = others + given

    def _note(self, source: Member, result: Import | Exception | None) -> None:
        if isinstance(result, Import | UnavailableError):
            self._done_at_last_game = self._done
        if isinstance(result, Import):
            self._waiting.append(result)
            if len(self._waiting) >= _BATCH:
                self._store_waiting()
        elif isinstance(result, UnavailableError) and self.lacks_extra:
            self.refused.append((source.name, NEEDS_THE_EXTRA_TOO))
        else:
            self.refused.append((source.name, str(result or _why_it_ended_the_worker(source))))
            if isinstance(result, UnavailableError):
                self.must_be_told.add(source.name)
                self.lacks_extra = True

    def _store_waiting(self) -> None:
        if games := self._waiting:
            new = store_imports(self._store, games)
            self._waiting = []
            self.imported += new
            self.known += len(games) - new

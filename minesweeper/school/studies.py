"""The stored games, each studied once."""

from collections.abc import Callable
from contextlib import closing, suppress
from typing import NamedTuple

from minesweeper.clock import local_date, start_of
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.phrases import sentence
from minesweeper.records.record import Record
from minesweeper.skills.study import METHOD, Study, study
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.storage.studies import keep_studies, select_studies
from minesweeper.worker import report, shared_out

_BATCH = 100
_WORTH_WORKERS = 8  # Games.


class Studied(NamedTuple):
    game: int
    board: int  # Its fingerprint, which is the same in any store.
    started: str
    study: Study


def studied_games(
    store: Store,
    progress: Callable[[float], object],
    shape: str = SQUARE,
    before: str = "",
    most: int = 0,
) -> list[Studied]:
    """The oldest first. What is found is stored a batch at a time, so a stop loses little.

    With a day for `before`, they are the `most` latest that began before it.
    """
    rows = select_studies(store, METHOD, shape)
    rows.sort(key=lambda row: start_of(row[2]))
    if before:
        rows = [row for row in rows if local_date(row[2]) < before][-most:]
    studies = {game: Study.read(text) if text else None for game, *_, text in rows}
    new = [game for game in studies if not studies[game]]
    for first in range(0, len(new), _BATCH):
        records, found = _records(store, new[first : first + _BATCH]), []
        games = list(records.values())
        with closing(
            shared_out(study, games) if len(games) >= _WORTH_WORKERS else (study(g) for g in games)
        ) as results:
            for done, (game, result) in enumerate(zip(records, results, strict=True), first + 1):
                if result:  # One whose worker died is tried again the next time.
                    studies[game] = result
                    found.append((game, result.written()))
                progress(done / len(new))
        keep_studies(store, METHOD, found)
    return [
        Studied(game, board, started, one)
        for game, board, started, _ in rows
        if (one := studies[game])
    ]


def _records(store: Store, games: list[int]) -> dict[int, Record]:
    records = {}
    for game in games:
        with suppress(InputError):  # One that this release can't read teaches nothing.
            records[game] = store.load(game)
    return records


class Studies(NamedTuple):
    """What a worker found, and what its store had to tell, such as that it was mended."""

    games: list[Studied]
    notices: list[str]

    def handed_to(self, store: Store) -> list[Studied]:
        """Each notice is told once."""
        store.notices += self.notices
        self.notices.clear()
        return self.games


def study_in_worker(folder: str, shape: str = SQUARE) -> Studies:
    games = []
    with closing(Store(folder)) as store:
        try:
            games = studied_games(store, report, shape)
        except StorageError as error:
            store.notices.append(sentence(error))
    return Studies(games, store.take_notices())

"""The stored games, each studied once."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

from minesweeper.clock import start_of
from minesweeper.engine.level import Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.records.record import Record
from minesweeper.records.statistics import LATELY
from minesweeper.skills.study import METHOD, Study, study
from minesweeper.storage.store import Store
from minesweeper.storage.studies import StudyRow, keep_studies, select_studies
from minesweeper.worker import shared_out

_BATCH = 100
_LONGEST_MS = 600_000  # A clock that was left running says nothing of a level.
_WORTH_WORKERS = 8  # Games.

Studied = StudyRow[Study]


def levels_played(games: Sequence[Studied] | Sequence[StudyRow[str]]) -> list[Level]:
    """The one that has had most of the player's time lately comes first."""
    under_way = [one for one in games if one.is_under_way]
    since = max((start_of(one.started) for one in under_way), default=0) - LATELY
    lately = Counter[Level]()
    for one in under_way:
        lately[one.level] += min(one.ms, _LONGEST_MS) if start_of(one.started) >= since else 0
    return [level for level, _ in lately.most_common()]


def studied_games(
    store: Store, progress: Callable[[float], object], shape: str = SQUARE, most: int = 0
) -> list[Studied]:
    """With `most`, only so many of the latest at each level."""
    rows, counts = [], Counter[tuple[Level, bool]]()
    for row in reversed(_rows(store, shape)):
        counts[row.level, row.is_under_way] += 1
        if not most or counts[row.level, row.is_under_way] <= most:
            rows.append(row)
    return _studied(store, rows[::-1], progress)


class Studies(NamedTuple):
    games: list[Studied]  # Of one level.
    levels: Sequence[Level]  # All that were played.


def studied_level(
    store: Store, progress: Callable[[float], object], level: Level | None = None, most: int = 0
) -> Studies:
    """The games of one level that got under way. By default it is the player's main level."""
    rows = _rows(store, level.shape if level else SQUARE)
    levels = levels_played(rows)
    level = level or next(iter(levels), None)
    rows = [row for row in rows if row.level == level and row.is_under_way]
    return Studies(_studied(store, rows[-most:], progress), levels)


def _rows(store: Store, shape: str) -> list[StudyRow[str]]:
    return sorted(select_studies(store, METHOD, shape), key=lambda row: start_of(row.started))


def _studied(
    store: Store, rows: list[StudyRow[str]], progress: Callable[[float], object]
) -> list[Studied]:
    """The oldest first. What is found is stored a batch at a time, so a stop loses little."""
    studies = {row.game: Study.read(row.study) if row.study else None for row in rows}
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
    return [StudyRow(*row[:-1], one) for row in rows if (one := studies[row.game])]


def _records(store: Store, games: list[int]) -> dict[int, Record]:
    records = {}
    for game in games:
        with suppress(InputError):  # One that this release can't read teaches nothing.
            records[game] = store.load(game)
    return records

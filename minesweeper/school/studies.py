"""The stored games, each studied once."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress

from minesweeper.clock import start_of
from minesweeper.engine.level import Level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.records.statistics import LATELY
from minesweeper.skills.study import METHOD, Study, study
from minesweeper.storage.store import Store
from minesweeper.storage.studies import MOST_GAMES, StudyRow, keep_studies, select_studies
from minesweeper.worker import shared_out

_BATCH = 250
_LONGEST_MS = 600_000  # A clock that was left running says nothing of a level.
_WORTH_WORKERS = 8  # Games.

Studied = StudyRow[Study]
Progress = Callable[[float], object]


def levels_played(games: Sequence[Studied] | Sequence[StudyRow[str]]) -> list[Level]:
    """The one that has had most of the player's time lately comes first."""
    under_way = [one for one in games if one.is_under_way]
    since = max((start_of(one.started) for one in under_way), default=0) - LATELY
    lately = Counter[Level]()
    for one in under_way:
        lately[one.level] += min(one.ms, _LONGEST_MS) if start_of(one.started) >= since else 0
    return [level for level, _ in lately.most_common()]


def studied_games(
    store: Store, progress: Progress, shape: str = SQUARE, most: int = MOST_GAMES
) -> list[Studied]:
    """So many of the latest at each level."""
    return study_rows(store, select_studies(store, METHOD, shape, most), progress)


def study_rows(store: Store, rows: list[StudyRow[str]], progress: Progress) -> list[Studied]:
    """The oldest first. What is found is stored a batch at a time, so a stop loses little."""
    studies = {row.game: Study.read(row.study) for row in rows if row.study}
    new = [row.game for row in reversed(rows) if not row.study]
    for first in range(0, len(new), _BATCH):
        records = {}
        for game in new[first : first + _BATCH]:
            with suppress(InputError):  # One that this release can't read teaches nothing.
                records[game] = store.load(game)
        games, found = list(records.values()), []
        with closing(
            shared_out(study, games) if len(games) >= _WORTH_WORKERS else (study(g) for g in games)
        ) as results:
            for done, (game, result) in enumerate(zip(records, results, strict=True), first + 1):
                if result:  # One whose worker died is tried again the next time.
                    studies[game] = result
                    found.append((game, result.written()))
                progress(done / len(new))
        keep_studies(store, METHOD, found)
    return [StudyRow(*row[:-1], studies[row.game]) for row in rows if row.game in studies]

"""Progress: the rank, a few figures, and the ways to drills, skills, records and past games."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper.drills.course import LESSONS
from minesweeper.engine.level import levels_of
from minesweeper.phrases import counted, listed, seconds
from minesweeper.play.background import Job
from minesweeper.play.start import last_choice
from minesweeper.records import ranks
from minesweeper.records.scoring import GameRow, boards_name
from minesweeper.storage.browsing import best_time, count_wins
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.tui.drawing.frame import Frame, Piece, len_of
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, bar, rank_bar
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import IDLE_WAIT, POLL, Host, MenuItem, Route, Train

_FEW_GAMES = 5000  # So many are counted within a frame.
_NAME_WIDTH = 20
_ENTRIES: tuple[tuple[str, Route, str, str], ...] = (
    (
        "Train",
        Train(),
        "ten drills",
        "Ten drills: your own mistakes first, then your weakest techniques.",
    ),
    (
        "Rush",
        Train(rush=True),
        "drills against the clock",
        "Three minutes of drills that get harder. A miss costs ten seconds.",
    ),
    (
        "Skills",
        MenuItem.SKILLS,
        "what costs you most",
        "Where you lose time and games, and drills for one technique.",
    ),
    ("Records", MenuItem.STATISTICS, "best times and charts", "Win rates, streaks and best times."),
    ("History", MenuItem.HISTORY, "past games", "Replay a game, or continue any that you left."),
)


class Headlines(NamedTuple):
    wins: int
    streak: int
    best: list[GameRow]  # At each level of the chosen shape that has a best time.


def _headlines(store: Store) -> Headlines:
    level, _ = last_choice(store)
    best = [row for one in levels_of(level.shape).values() if (row := best_time(store, one))]
    return Headlines(count_wins(store), store.daily_streak(), best)


def _headlines_in_worker(folder: str) -> Headlines:
    return _headlines(Store(folder))


class ProgressScreen(ListScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._xp = 0
        self._passed = 0
        self._headlines: Headlines | None = None
        self._job: Job[Headlines] | None = None
        self.items = [
            Item(label, partial(host.open, route), detail, note)
            for label, route, detail, note in _ENTRIES
        ]

    def refresh(self) -> None:
        store = self.host.store
        self.close()
        self._passed = len({lesson.title for lesson in LESSONS} & set(store.lessons()))
        self._xp = store.xp()
        if store.recent(1, _FEW_GAMES):
            self._job = Job(_headlines_in_worker, store.folder, inline=False)
        else:
            self._headlines = _headlines(store)

    def tick(self) -> float:
        if (job := self._job) and job.done:
            self._job = None
            with suppress(StorageError):  # Records and History tell of it.
                self._headlines = job.result or _headlines(self.host.store)
        return POLL if self._job else IDLE_WAIT

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def _figures(self) -> list[list[Piece]]:
        lessons = f" {self._passed} of {len(LESSONS)}", PLAIN
        lines = [_figure("Lessons passed", *bar(self._passed / len(LESSONS), 12), lessons)]
        if not self._headlines:
            return lines
        wins, streak, best = self._headlines
        if not wins:
            return [*lines, [("Your wins and best times will show here.", DIM)]]
        lines.append(_figure("Games won", (f"{wins:,}", STRONG)))
        if streak:
            lines.append(_figure("Daily streak", (counted(streak, "day"), STRONG)))
        for row in best:
            boards = f"  {boards_name(row.kind, row.guesses)}", DIM
            name = f"Best {row.level.name.capitalize()}"
            lines.append(_figure(name, (seconds(row.ms), STRONG), boards))
        return lines

    def heading(self, frame: Frame) -> list[Paragraph]:
        gap = "", PLAIN
        lines: list[Paragraph] = [("Progress", ACCENT), gap, rank_bar(self._xp), gap]
        if self.shows_panels or frame.height < 20:
            return lines
        figures = self._figures()
        width = max(map(len_of, figures))
        return [*lines, *([*line, (" " * (width - len_of(line)), PLAIN)] for line in figures), gap]

    def panels(self) -> list[Panel]:
        return [Panel("So far", self._figures()), Panel("Ranks and power-ups", self._ladder())]

    def _ladder(self) -> list[Paragraph]:
        lines: list[Paragraph] = []
        for rank in ranks.RANKS:
            sign, style = ("✓", GOOD) if self._xp >= rank.xp else (" ", DIM)
            if rank == ranks.rank_of(self._xp):
                sign, style = "★", ACCENT
            grants = listed([power.capitalize() for power in rank.grants]) if rank.grants else ""
            lines.append([(f"{sign} {rank.name:<11}{rank.xp:>8,} XP   {grants}", style)])
        note = "Wins earn XP. A rank gives one more use in each game of the power-ups beside it."
        return [*lines, [], (note, DIM)]


def _figure(name: str, *pieces: Piece) -> list[Piece]:
    return [(name.ljust(_NAME_WIDTH), DIM), *pieces]

"""Progress: a picture of getting better, a few figures, and the ways to drills and past games."""

from functools import partial

from minesweeper.drills.course import LESSONS
from minesweeper.engine.level import levels_of
from minesweeper.phrases import counted, listed, seconds
from minesweeper.play.background import StoreJob
from minesweeper.play.start import last_choice
from minesweeper.records import ranks
from minesweeper.records.scoring import boards_name
from minesweeper.school.outlook import FEWEST_FOR_A_PICTURE, Outlook, outlook_of
from minesweeper.skills.findings import short_seconds
from minesweeper.storage.browsing import best_time, count_wins
from minesweeper.storage.store import Store
from minesweeper.tui.drawing.frame import Frame, Piece, len_of
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.rank_bar import rank_bar
from minesweeper.tui.drawing.themes import ACCENT, DIM, GOOD, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, bar, chart
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.places import Place, Train
from minesweeper.tui.screen import Host, MenuItem

Lines = list[list[Piece]]

_FEW_GAMES = 5000  # So many are counted within a frame.
_NAME_WIDTH = 21
_OTHER_ROWS = 14  # All but the figures.
_ENTRIES: dict[str, tuple[Place | MenuItem, str]] = {
    "Train": (Train(), "ten drills"),
    "Rush": (Train(rush=True), "drills against the clock"),
    "Skills": (MenuItem.SKILLS, "what costs you most"),
    "Records": (MenuItem.STATISTICS, "best times and charts"),
    "History": (MenuItem.HISTORY, "past games"),
}
_NOTES = {
    "Train": "Ten drills: your own mistakes first, then your weakest techniques.",
    "Rush": "Three minutes of drills that get harder. A miss costs ten seconds.",
    "Skills": "Where you lose time and games, and drills for one technique.",
    "Records": "Best times, and how often you win.",
    "History": "Watch a replay, or continue a game.",
}


def _wins(store: Store) -> Lines:
    if not (wins := count_wins(store)):
        return [[("Your wins and best times will show here.", DIM)]]
    lines = [_figure("Wins in all", (f"{wins:,}", STRONG))]
    if streak := store.daily_streak():
        lines.append(_figure("Streak", (counted(streak, "day"), STRONG)))
    for name, level in levels_of(last_choice(store)[0].shape).items():
        if row := best_time(store, level):
            boards = f"  {boards_name(row.kind, row.guesses)}", DIM
            lines.append(_figure(f"Best {name.capitalize()}", (seconds(row.ms), STRONG), boards))
    return lines


def _read_in_worker(store: Store) -> tuple[Lines, Outlook]:
    return _wins(store), outlook_of(store)


class ProgressScreen(ListScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._xp = self._passed = 0
        self._wins: Lines = []
        self._outlook: Outlook | None = None
        self.items = [
            Item(label, partial(host.open, route), detail, _NOTES[label])
            for label, (route, detail) in _ENTRIES.items()
        ]

    def refresh(self) -> None:
        store = self.host.store
        self.cancel_jobs()
        self._passed = len({lesson.title for lesson in LESSONS} & set(store.lessons()))
        self._xp = store.xp()
        if not store.recent(1, _FEW_GAMES):
            self._wins = _wins(store)
        if store.recent(1, FEWEST_FOR_A_PICTURE - 1):
            self.when_done(StoreJob(_read_in_worker, store), self._take)

    def _take(self, found: tuple[Lines, Outlook] | None) -> None:
        if found:
            self._wins, self._outlook = found

    def _picture(self, rows: int) -> Lines:
        """With charts of so many rows."""
        if not (outlook := self._outlook) or not (outlook.win_rates or outlook.times):
            return []
        lines = [[(f"Your last {counted(outlook.games, outlook.level.title + ' game')}", STRONG)]]
        if rates := outlook.win_rates:
            lines += _chart("Games won", rates, rows, f"from {rates[0]:.0%} to {rates[-1]:.0%}")
        if times := outlook.times:
            first, last = short_seconds(times[0]), short_seconds(times[-1])
            lines += _chart("Time of a win", times, rows, f"from {first} to {last}")
        if outlook.cured:
            lines.append(_figure("Costs no more games", (listed(outlook.cured, 3), GOOD)))
        return [*lines, []]

    def _figures(self) -> Lines:
        lessons = f" {self._passed} of {len(LESSONS)}", PLAIN
        share = bar(self._passed / len(LESSONS), 12)
        return [_figure("Lessons passed", *share, lessons), *self._wins]

    def heading(self, frame: Frame) -> list[Paragraph]:
        gap = "", PLAIN
        lines: list[Paragraph] = [("Progress", ACCENT), gap]
        figures = [] if self.shows_panels else [*self._picture(rows=1), *self._figures()]
        figures = figures[: max(0, frame.height - _OTHER_ROWS)]
        width = max(map(len_of, figures), default=0)
        lines += [[*line, (" " * (width - len_of(line)), PLAIN)] for line in figures]
        return [*lines, *([gap] if figures else []), rank_bar(self._xp), gap]

    def panels(self) -> list[Panel]:
        so_far = Panel("So far", [*self._picture(rows=2), *self._figures()])
        return [so_far, Panel("Ranks and power-ups", self._ladder())]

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


def _chart(name: str, values: list[float], rows: int, words: str) -> Lines:
    *upper, last = ("".join(2 * sign for sign in row) for row in chart(values, rows))
    lines = [_figure("", (row, ACCENT)) for row in upper]
    return [*lines, _figure(name, (last, ACCENT), (f"  {words}", PLAIN))]

"""Results per level, with the best times and the charts of the selected one."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from minesweeper.phrases import seconds
from minesweeper.play.background import StoreJob
from minesweeper.records.statistics import BEST_TIMES, LevelStats, Trends, Week, main_table, tables
from minesweeper.records.tables import best_times, level_table, other_records
from minesweeper.storage.store import Store
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, chart, is_roomy
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, UP_OR, Host, MenuItem
from minesweeper.tui.settings.keymap import Command

_WIDTH = 37  # Of a chart.
_FEW_GAMES = 1000  # So many are summed up within a frame.

Figures = tuple[list[tuple[LevelStats, Trends]], int]  # With the row to open on.


def _figures(store: Store) -> Figures:
    groups = tables(store.games())
    levels = [(LevelStats(table, rows), Trends(rows)) for table, rows in groups.items()]
    return levels, main_table(groups)


class StatisticsScreen(ListScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "History"
        self.on(Command.LEFT, partial(self._turn_chart, -1), "Change the chart")
        self.on(Command.RIGHT, partial(self._turn_chart, 1), "Change the chart")
        self._levels: list[tuple[LevelStats, Trends]] = []
        self._chart = 0
        self._news = "Adding up your games..."
        if host.store.recent(1, _FEW_GAMES):
            self.when_done(StoreJob(_figures, host.store), self._show)
        else:
            self._show(_figures(host.store))

    def _show(self, figures: Figures | None) -> None:
        if not figures:
            self._news = "Your games could not be added up."
            return
        levels, self.selected = figures
        head, *rows = level_table([stats for stats, _ in levels])
        self._levels = levels
        self.head = head if levels else ""
        self._news = "" if levels else "No game has ended yet."
        history = partial(self.host.open, MenuItem.HISTORY)
        self.items = [Item(row, history) for row in rows]

    def click(self, number: int, step: int) -> None:
        """The first click on a row shows its charts."""
        if number == self.selected:
            super().click(number, step)
        self.selected = number

    def _turn_chart(self, step: int) -> None:
        self._chart += step

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [("Records", ACCENT), (self._news, DIM)]

    def footing(self, frame: Frame) -> list[Paragraph]:
        if not self._levels or self.host.notices:
            return super().footing(frame)
        stats, over_time = self._levels[self.selected]
        across = 2
        down = 1
        height = BEST_TIMES
        if is_roomy(frame):
            across, down = min(3, frame.width // (_WIDTH + 3)), 2
            height = max(BEST_TIMES, frame.height // 7)
        charts = _charts(stats, over_time, height)
        first = self._chart % len(charts)
        panels = [_best_times(stats, height), *charts[first:], *charts[:first]]
        lines: list[Paragraph] = []
        for start in range(0, across * down, across):
            lines.append(("", PLAIN))
            for line in zip(*panels[start : start + across], strict=True):
                lines.append([(text.ljust(_WIDTH + 2), style) for text, style in line])
        return [*lines, ("", PLAIN)]

    def keys(self) -> list[Reminder]:
        turn = (Command.LEFT, ""), (Command.RIGHT, "chart")
        return self.reminders(UP_OR, (Command.DOWN, "level"), *turn, (Command.DIG, "history"), BACK)


def _best_times(stats: LevelStats, height: int) -> list[Piece]:
    none_yet = ["None yet. Win a new board with", "no help and no pause."]
    best = best_times(stats.fastest) or none_yet
    flagless = [seconds(game.ms) for game in stats.best_without_flags]
    rows = [(f"{a:<24}{b}", PLAIN) for a, b in zip_longest(best, flagless, fillvalue="")]
    title = "Best times".ljust(24)
    if flagless:
        title += "No flags"
    rows.append((". ".join(words for words, _ in other_records(stats)), PLAIN))
    return [(title, STRONG), *rows, *[("", PLAIN)] * (height + 1 - len(rows))]


def _charts(stats: LevelStats, over_time: Trends, height: int) -> list[list[Piece]]:
    weeks = over_time.weeks[-_WIDTH:]
    won = [week for week in weeks if week.median_ms]

    def weekly(title: str, shown: list[Week], values: list[float], unit: str) -> list[Piece]:
        ends = (shown[0].monday, shown[-1].monday) if shown else ("", "")
        return _chart(title, values, unit, ends, height)

    spread_ends = seconds(over_time.quickest_ms), f"{seconds(over_time.slow_ms)} or more"
    recent = [ms / 1000 for ms in stats.recent_ms]
    win_rate = weekly("Win rate by week", weeks, [week.win_rate for week in weeks], "{:.0%}")
    return [
        _chart("Recent wins", recent, "{:.1f} s", ("older", "newer"), height),
        weekly("Time by week", won, [week.median_ms / 1000 for week in won], "{:.1f} s"),
        weekly("3BV/s by week", won, [week.speed for week in won], "{:.2f}"),
        *([win_rate] if stats.has_win_rate else []),
        _chart("Spread of times", over_time.spread, "", spread_ends, height),
    ]


def _chart(
    title: str, values: Sequence[float], unit: str, ends: tuple[str, str], height: int
) -> list[Piece]:
    """A title with the range of the values, the bars, and a word for each end."""
    if not (values := values[-_WIDTH:]):
        return [(f"{title}: none yet", STRONG), *[("", PLAIN)] * (height + 1)]
    low, high = unit.format(min(values)), unit.format(max(values))
    if low != high:
        title += f": low {low}, high {high}"
    elif unit:
        title += f", {low}"
    wide = min(4, _WIDTH // len(values))
    gap = " " if wide > 1 else ""
    bars = [
        "".join(
            (bar if value else " ") * (wide - len(gap)) + gap
            for bar, value in zip(row, values, strict=True)
        )
        for row in chart(values, height)
    ]
    below = f"{ends[0]} "
    if len(values) > 1:
        below += ends[1].rjust(len(bars[0]) - len(below))
    return [(title, STRONG), *((row, ACCENT) for row in bars), (below, DIM)]

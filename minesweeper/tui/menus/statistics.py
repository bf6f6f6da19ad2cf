"""Results per level, with the best times and a chart of the selected one."""

from functools import partial

from minesweeper.app.tables import best_times, level_table
from minesweeper.history.statistics import BEST_TIMES, RECENT_TIMES, LevelStats, by_level
from minesweeper.phrases import seconds
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, chart, rank_bar
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, UP_OR, Door, Host
from minesweeper.tui.settings.keymap import Command

_BEST_WIDTH = 28


class StatisticsScreen(ListScreen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._xp, self.meanings[Command.DIG] = host.store.xp(), "History"
        self._levels = by_level(host.store.games())
        self._head, *rows = level_table(self._levels)
        self.items = [Item(row, partial(host.open, Door.HISTORY)) for row in rows]

    def heading(self, frame: Frame) -> list[Paragraph]:
        head: Paragraph = [(self._head, DIM)] if self._levels else ("No game has ended yet.", DIM)
        return [("Statistics", ACCENT), rank_bar(self._xp), ("", PLAIN), head]

    def footing(self, frame: Frame) -> list[Paragraph]:
        if not self._levels or self.host.notices:
            return super().footing(frame)
        return [("", PLAIN), *_details(self._levels[self.selected]), ("", PLAIN)]

    def keys(self) -> list[Reminder]:
        return self.reminders(UP_OR, (Command.DOWN, "level"), (Command.DIG, "history"), BACK)


def _details(stats: LevelStats) -> list[Paragraph]:
    times = stats.recent_ms
    best = best_times(stats) or ["None yet: it takes a win on", "a dealt board, unassisted."]
    best += [""] * (BEST_TIMES - len(best))
    if times:
        bar_width = min(4, RECENT_TIMES // len(times))
        columns, gap = chart(times, BEST_TIMES), " " * (bar_width > 1)
        rows = ["".join(bar * (bar_width - len(gap)) + gap for bar in row) for row in columns]
        caption = f"Recent wins, {seconds(min(times))} to {seconds(max(times))}"
    else:
        rows, caption = [""] * BEST_TIMES, "No wins yet"
    head = "Best times".ljust(_BEST_WIDTH) + caption.ljust(RECENT_TIMES)
    lines: list[Paragraph] = [[(head, STRONG)]]
    for text, row in zip(best, rows, strict=True):
        lines.append([(text.ljust(_BEST_WIDTH), PLAIN), (row.ljust(RECENT_TIMES), ACCENT)])
    return lines

"""Results per level, with the best times and a chart of the selected one."""

from functools import partial

from minesweeper.app.background import Job
from minesweeper.app.tables import best_times, level_table
from minesweeper.history.scoring import GameRow
from minesweeper.history.statistics import BEST_TIMES, RECENT_TIMES, LevelStats, by_level
from minesweeper.phrases import seconds, sentence
from minesweeper.storage.faults import StorageError
from minesweeper.storage.rows import select_games
from minesweeper.storage.store import Store, in_order
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.styles import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, chart, is_roomy, rank_bar
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, IDLE_WAIT, POLL, UP_OR, Door, Host
from minesweeper.tui.settings.keymap import Command

_BEST_WIDTH = 28
_FEW_GAMES = 1000  # So many are summed up within a frame.


def _sum_up(folder: str) -> list[LevelStats]:
    """In a worker, which leaves any mending to the window that can tell of it."""
    none: list[GameRow] = []
    rows = Store(folder).database.read(lambda db: list(select_games(db, "")), none, hurry=True)
    return by_level(in_order(rows))


class StatisticsScreen(ListScreen):
    boxed = False

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._xp, self.meanings[Command.DIG] = host.store.xp(), "History"
        self._levels: list[LevelStats] = []
        self._head = "Adding up your games..."
        self._job: Job[list[LevelStats]] | None = None
        if host.store.recent(1, _FEW_GAMES):
            self._job = Job(_sum_up, host.store.database.folder, inline=False)
        else:
            self._show(by_level(host.store.games()))

    def _show(self, levels: list[LevelStats]) -> None:
        head, *rows = level_table(levels)
        self._levels, self._head = levels, head if levels else "No game has ended yet."
        self.items = [Item(row, partial(self.host.open, Door.HISTORY)) for row in rows]

    def tick(self) -> float:
        if (job := self._job) and job.done:
            self._job = None
            try:
                self._show(by_level(self.host.store.games()) if job.result is None else job.result)
            except StorageError as error:
                self.host.warn(sentence(error))
        return POLL if self._job else IDLE_WAIT

    def close(self) -> None:
        if self._job:
            self._job.cancel()

    def heading(self, frame: Frame) -> list[Paragraph]:
        return [("Statistics", ACCENT), rank_bar(self._xp), ("", PLAIN), [(self._head, DIM)]]

    def footing(self, frame: Frame) -> list[Paragraph]:
        if not self._levels or self.host.notices:
            return super().footing(frame)
        size = RECENT_TIMES, BEST_TIMES
        if is_roomy(frame):
            size = min(120, frame.width - _BEST_WIDTH - 6), frame.height // 3
        return [("", PLAIN), *_details(self._levels[self.selected], *size), ("", PLAIN)]

    def keys(self) -> list[Reminder]:
        return self.reminders(UP_OR, (Command.DOWN, "level"), (Command.DIG, "history"), BACK)


def _details(stats: LevelStats, width: int, height: int) -> list[Paragraph]:
    times = stats.recent_ms
    best = best_times(stats) or ["None yet: it takes a win on", "a dealt board, unassisted."]
    best += [""] * (height - len(best))
    if times:
        bar_width = min(width // 10, width // len(times))
        columns, gap = chart(times, height), " " * (bar_width > 1)
        rows = ["".join(bar * (bar_width - len(gap)) + gap for bar in row) for row in columns]
        caption = f"Recent wins, {seconds(min(times))} to {seconds(max(times))}"
    else:
        rows, caption = [""] * height, "No wins yet"
    width = max(RECENT_TIMES, len(rows[0]))
    lines: list[Paragraph] = [[("Best times".ljust(_BEST_WIDTH) + caption.ljust(width), STRONG)]]
    for text, row in zip(best, rows, strict=True):
        lines.append([(text.ljust(_BEST_WIDTH), PLAIN), (row.ljust(width), ACCENT)])
    return lines

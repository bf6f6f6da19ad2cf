"""How the player does at each technique, and the ways into the trainer."""

from collections.abc import Sequence
from functools import partial

from minesweeper.app.background import Job
from minesweeper.app.studies import study_in_worker
from minesweeper.app.trainer import Trainer, finding, skill_table
from minesweeper.training.course import LESSONS
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, DIM, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, Reminder, chart, is_roomy
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.screen import BACK, IDLE_WAIT, POLL, UP_OR, Host, Train
from minesweeper.tui.settings.keymap import Command

_IDEAS = {lesson.technique: lesson.idea for lesson in reversed(LESSONS)}
_MOST_BARS = 60


def _bars(ratings: Sequence[float], width: int, height: int) -> list[str]:
    count = max(1, min(width, len(ratings)))
    shown = [ratings[(n + 1) * len(ratings) // count - 1] for n in range(count)]
    floor = min(shown) - (max(shown) - min(shown)) / 8 - 1
    return chart([rating - floor for rating in shown], max(1, height))


def rating_chart(ratings: Sequence[float], width: int, height: int) -> list[Paragraph]:
    caption = f"Your rating's course, {min(ratings):.0f} to {max(ratings):.0f}", DIM
    return [*([(row, ACCENT)] for row in _bars(ratings, min(width, _MOST_BARS), height)), caption]


class SkillsScreen(ListScreen):
    boxed = False
    about = (
        "Secs is the median time of thought. Trend compares the latest third with the rest, so "
        "below zero is quicker."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.meanings[Command.DIG] = "Drill it"
        self._trainer: Trainer | None = None
        self._studying = Job(study_in_worker, host.store.folder, inline=False)
        self._head = ""

    def refresh(self) -> None:
        if not self._studying.done:
            return
        store, found = self.host.store, self._studying.result
        trainer = self._trainer = Trainer(store, found.handed_to(store) if found else [])
        self._head, *rows = skill_table(trainer.diagnosis)
        names = [skill.technique for skill in trainer.diagnosis.skills]
        self.items = [
            Item(row, partial(self.host.open, Train(name)), note=_IDEAS[name])
            for name, row in zip(names, rows, strict=True)
        ]
        note = "Three minutes of rising difficulty. A miss costs ten seconds."
        rush = partial(self.host.open, Train(rush=True))
        self.items.append(Item(f"Rush, best {trainer.progress.best_rush}", rush, note=note))
        if (weakest := trainer.diagnosis.weakest) and not self.selected:
            self.selected = names.index(weakest.technique)

    def tick(self) -> float:
        if not self._trainer:
            self.refresh()
        return IDLE_WAIT if self._trainer else POLL

    def close(self) -> None:
        self._studying.cancel()

    def heading(self, frame: Frame) -> list[Paragraph]:
        if not self._trainer:
            studying = f"Studying your games: {self._studying.progress:.0%}"
            return [("Skills", ACCENT), (studying, DIM)]
        progress = self._trainer.progress
        title = [("Skills  ", ACCENT), (f"Drill rating {progress.rating} ", STRONG)]
        lines: list[Paragraph] = [title]
        if is_roomy(frame):
            lines.append(("", PLAIN))
        if len(progress.ratings) > 1:
            title.append((_bars(progress.ratings, 30, 1)[0], ACCENT))
            if is_roomy(frame):
                lines += rating_chart(progress.ratings, frame.width, 6)
        return [*lines, (finding(self._trainer.diagnosis), PLAIN), ("", PLAIN), [(self._head, DIM)]]

    def keys(self) -> list[Reminder]:
        return self.reminders(
            UP_OR, (Command.DOWN, "move"), (Command.DIG, "drill it"), (Command.HELP, "help"), BACK
        )

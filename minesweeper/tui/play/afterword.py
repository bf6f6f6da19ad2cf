"""After a win: the moment that cost the most."""

from minesweeper.app.background import Job
from minesweeper.app.skill_words import costliest_line
from minesweeper.records.record import Record
from minesweeper.training.study import study

_QUICK = 100  # Cells, and entries. Such a game is studied within a frame.


class Afterword:
    def __init__(self, record: Record) -> None:
        self.job = Job(study, record, inline=max(record.level.cells, len(record.entries)) <= _QUICK)

    @property
    def line(self) -> str:
        """Empty until the game is studied, and where no move took any thought."""
        moment = self.job.result.costliest if self.job.result else None
        return costliest_line(moment) if moment else ""

"""After a win: where the clicks went, and the moment that cost the most."""

from minesweeper.coach.waste_words import click_report
from minesweeper.play.background import Job
from minesweeper.records.record import Record
from minesweeper.school.skill_words import costliest_line
from minesweeper.skills.study import study

_QUICK = 50  # Cells, and entries. Such a game is worked out within a frame.


class Afterword:
    def __init__(self, record: Record) -> None:
        inline = max(record.level.cells, len(record.entries)) <= _QUICK
        self._study = Job(study, record, inline)
        self.clicks = Job(click_report, record, inline)

    @property
    def is_done(self) -> bool:
        return self._study.done and self.clicks.done

    @property
    def costliest(self) -> str:
        """Empty until the game is studied, and where no move took any thought."""
        moment = self._study.result.costliest if self._study.result else None
        return costliest_line(moment) if moment else ""

    def cancel(self) -> None:
        self._study.cancel()
        self.clicks.cancel()

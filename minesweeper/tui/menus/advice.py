"""The start menu's line on what to work on now."""

from minesweeper.play.background import Job
from minesweeper.school.outlook import Outlook, note_told, outlook_in_worker
from minesweeper.school.today import Pick
from minesweeper.tui.drawing.themes import GOOD
from minesweeper.tui.screen import Host


class Advice:
    """A worker looks at the games. News that no win has brought yet is told here."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._job: Job[Outlook] | None = Job(outlook_in_worker, host.store.folder, inline=False)
        self.focus: Pick | None = None

    def collect(self) -> bool:
        """Returns whether the worker is still at it."""
        if self._job and self._job.done:
            outlook, self._job = self._job.result, None
            self.focus = outlook.focus if outlook else None
            if outlook and outlook.news:
                self._host.notices.append((outlook.news.words, GOOD))
                note_told(self._host.store, outlook.news)
        return bool(self._job)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

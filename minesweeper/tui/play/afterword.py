"""After a win: where the clicks went, the moment that cost the most, and how it compares."""

from functools import partial

from minesweeper.coach.waste import click_report
from minesweeper.play.background import Job, StoreJob
from minesweeper.play.session import Session
from minesweeper.school.outlook import News, beside_the_usual, note_told, outlook_of
from minesweeper.school.skills_report import costliest_line
from minesweeper.skills.diagnosis import FEWEST_GAMES
from minesweeper.skills.study import study
from minesweeper.storage.store import Store
from minesweeper.tui.screen import Screen

_QUICK = 50  # Cells, and entries. Such a game is worked out within a frame.


def _compare_in_worker(game: int, store: Store) -> tuple[str, News | None]:
    return beside_the_usual(store, game), outlook_of(store).news


class Afterword:
    def __init__(self, screen: Screen, session: Session) -> None:
        record, self._store = session.record, session.store
        inline = max(record.level.cells, len(record.entries)) <= _QUICK
        self._study = screen.own(Job(study, record, inline))
        self.clicks = screen.own(Job(click_report, record, inline))
        self._comparing: Job[tuple[str, News | None]] | None = None
        self.usual = self.news = ""
        game = session.saver.game
        if game and game > FEWEST_GAMES and not session.practice:
            self._comparing = screen.own(StoreJob(partial(_compare_in_worker, game), self._store))

    def collect(self) -> bool:
        """Returns whether work is still under way."""
        if self._comparing and self._comparing.done:
            self.usual, news = self._comparing.result or ("", None)
            self._comparing = None
            if news:
                self.news = news.words
                note_told(self._store, news)
        return bool(self._comparing) or not (self._study.done and self.clicks.done)

    @property
    def costliest(self) -> str:
        """Empty until the game is studied, and where no moment mattered."""
        moment = self._study.result.costliest if self._study.result else None
        return costliest_line(moment) if moment else ""

"""The hint for a game in play. Each request about one position tells more than the last."""

from functools import partial

from minesweeper.app.background import Job, ask
from minesweeper.app.session import Session
from minesweeper.coach.remarks import Remark, hint_remarks
from minesweeper.history.record import Move
from minesweeper.notation.cell import Cell

_FIRST_DIG = Remark("The first dig is always safe. Pick any cell.")
_THINKING = Remark("Thinking...")
NO_ANSWER = Remark("The solver gave no answer.")


class Hints:
    def __init__(self, session: Session) -> None:
        self._session, self._requests = session, 0
        self.job: Job[list[Remark]] | None = None

    def request(self, cursor: Cell, wait: bool = False) -> None:
        game = self._session.game
        self._session.note_help(Move.HINT)
        self._requests += 1
        if not self.job and game.opened:
            self.job = ask(game.position, partial(hint_remarks, cursor=cursor), wait)

    def forget(self) -> None:
        if self.job:
            self.job.cancel()
        self.job, self._requests = None, 0

    def current(self) -> tuple[Remark | None, bool]:
        """What to say now, and whether another request tells more."""
        if not self.job:
            return _FIRST_DIG if self._requests else None, False
        remarks = (self.job.result or [NO_ANSWER]) if self.job.done else [_THINKING]
        return remarks[: self._requests][-1], self._requests < len(remarks)

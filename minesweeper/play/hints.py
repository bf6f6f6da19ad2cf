"""What the coach has to say of one position. Each request tells more than the last."""

from functools import partial
from typing import Protocol

from minesweeper.coach.hint import hint_remarks
from minesweeper.coach.remarks import Namer, Remark
from minesweeper.coach.verdict import loss_question
from minesweeper.engine.cell import Cell
from minesweeper.engine.level import GRADES
from minesweeper.play.background import Job, ask
from minesweeper.records.record import Move
from minesweeper.records.timeline import Timeline

_FIRST_DIG = Remark("The first dig is always safe. Pick any cell.")
NO_ANSWER = Remark("The solver gave no answer.")


class Coached(Protocol):
    """A game in play, or one that is being watched."""

    @property
    def timeline(self) -> Timeline: ...
    def note_help(self, move: Move) -> None: ...


class Hints:
    def __init__(self, coached: Coached, name: Namer | None = None) -> None:
        self._coached = coached
        self._name = name
        self._requests = 0
        self.job: Job[list[Remark]] | None = None

    def request(self, cursor: Cell, wait: bool = False) -> None:
        """After a loss, the last remark leads back to the verdict."""
        timeline = self._coached.timeline
        game = timeline.game
        lost = game.status == "lost"
        if game.status == "won":
            return
        self._coached.note_help(Move.HINT)
        _, more_to_tell = self.current()
        if lost and not more_to_tell:
            self._requests = 0
        self._requests += 1
        if not self.job and lost:
            self.job = ask(*loss_question(timeline, self._name), wait)
        elif not self.job and game.opened:
            no_guess = timeline.record.kind in GRADES
            question = partial(hint_remarks, cursor=cursor, name=self._name, no_guess=no_guess)
            self.job = ask(game.position, question, wait)

    def back(self) -> None:
        if self._requests:
            shown = min(self._requests, len(self.remarks))
            self._requests = max(1, shown - 1)

    def forget(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None
        self._requests = 0

    @property
    def remarks(self) -> list[Remark]:
        if not self.job:
            return [_FIRST_DIG]
        if self.job.done:
            return self.job.result or [NO_ANSWER]
        lost = self._coached.timeline.game.status == "lost"
        return [Remark("Judging the move..." if lost else "Thinking...")]

    def current(self) -> tuple[Remark | None, bool]:
        """What to say now, and whether another request tells more."""
        if not self._requests:
            return None, False
        return self.remarks[: self._requests][-1], self._requests < len(self.remarks)

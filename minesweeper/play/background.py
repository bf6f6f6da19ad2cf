"""Questions for the solver, answered at once where that is quick and otherwise by a worker."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Generic, TypeVar

from minesweeper.engine.position import Position
from minesweeper.errors import UnavailableError
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.budget import OverBudgetError
from minesweeper.worker import Worker, worker

T = TypeVar("T")
A = TypeVar("A")

SMALL_BOARD = 1000  # Cells.
INLINE_BUDGET = 5000


class Job(Generic[T]):
    """`result` stays None if the work fails or is cancelled. Drop a job that has gone stale."""

    def __init__(self, work: Callable[[A], T], subject: A, inline: bool = False) -> None:
        self.result = work(subject) if inline else None
        self.done = inline
        self._cancelled = False
        self.progress = 0.0
        self._worker: Worker[T] | None = None
        if not inline:
            Thread(target=self._wait_for, args=(work, subject), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
        if self._worker:
            self._worker.kill()

    def _wait_for(self, work: Callable[[A], T], subject: A) -> None:
        with suppress(OSError, UnavailableError), worker(work, [subject]) as child:
            self._worker = child
            if not self._cancelled:
                self.result = child.take(progress=self._note_progress)
        self.done = True

    def _note_progress(self, share: float) -> None:
        self.progress = share


def ask(position: Position, question: Callable[[Survey], T], wait: bool = False) -> Job[T]:
    """With `wait`, the job is done on return, however long that takes."""
    if position.width * position.height <= SMALL_BOARD:
        view = survey(position, INLINE_BUDGET)
        with suppress(OverBudgetError):
            if view.solution.exact:
                return Job(question, view._replace(hurried=True), inline=True)
    return Job(partial(_answer, question), position, inline=wait)


def _answer(question: Callable[[Survey], T], position: Position) -> T:
    return question(survey(position))

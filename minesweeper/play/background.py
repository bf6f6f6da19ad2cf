"""Questions for the solver, answered at once where that is quick and otherwise by a worker."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from threading import Thread
from typing import Any, Generic, TypeVar

from minesweeper.engine.position import Position
from minesweeper.errors import UnavailableError
from minesweeper.phrases import sentence
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.budget import OverBudgetError
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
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
                self._keep(child.take(progress=self._note_progress))
        self.done = True

    def _keep(self, found: Any) -> None:
        self.result = found

    def _note_progress(self, share: float) -> None:
        self.progress = share


class StoreJob(Job[T]):
    """Work on the player's games. What the worker's own store has to tell, such as that it was
    mended, is passed on to this one."""

    def __init__(self, work: Callable[[Store], T], store: Store) -> None:
        self._store = store
        super().__init__(partial(_with_own_store, work), store.folder)

    def _keep(self, found: Any) -> None:
        if found:
            self.result, notices = found
            self._store.notices += notices


def _with_own_store(work: Callable[[Store], object], folder: str) -> Any:
    result = None
    with closing(Store(folder)) as store:
        try:
            result = work(store)
        except StorageError as error:
            store.notices.append(sentence(error))
    return result, store.take_notices()


def ask(position: Position, question: Callable[[Survey], T], wait: bool = False) -> Job[T]:
    """With `wait`, the job is done on return, however long that takes."""
    if position.width * position.height <= SMALL_BOARD:
        view = survey(position, INLINE_BUDGET)
        view.hurried = True
        with suppress(OverBudgetError):
            if view.solution.exact:
                return Job(question, view, inline=True)
    return Job(partial(_answer, question), position, inline=wait)


def _answer(question: Callable[[Survey], T], position: Position) -> T:
    return question(survey(position))

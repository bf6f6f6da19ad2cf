"""Work that may be slow runs in a process of its own: a busy thread would hold up keys."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from minesweeper.engine.position import Position
from minesweeper.solver.analysis import Survey, survey

if TYPE_CHECKING:
    from subprocess import Popen

T = TypeVar("T")

SMALL_BOARD = 1000  # Cells.
_INLINE_BUDGET = 40_000
_WORKER = """
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
sys.stdout.buffer.write(pickle.dumps(pickle.load(sys.stdin.buffer)()))
"""


class Job(Generic[T]):
    """`result` stays None if the work fails or is cancelled. Drop a job that has gone stale."""

    def __init__(self, work: Callable[[], T], inline: bool) -> None:
        self.result: T | None = None
        self.done = inline
        self._cancelled = False
        self._process: Popen[bytes] | None = None
        if inline:
            self.result = work()
        else:
            from threading import Thread

            Thread(target=self._wait_for, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled = True
        if self._process:
            self._process.kill()

    def _wait_for(self, work: Callable[[], T]) -> None:
        import pickle
        from subprocess import DEVNULL, PIPE, Popen

        request = pickle.dumps(sys.path) + pickle.dumps(work)
        command = [sys.executable, "-P", "-c", _WORKER]
        try:
            with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as self._process:
                if self._cancelled:
                    self._process.kill()
                answer, _ = self._process.communicate(request)
            if self._process.returncode == 0:
                self.result = pickle.loads(answer)
        except OSError:
            pass  # No process could be started, which the caller sees as a missing result.
        finally:
            self.done = True


def ask(position: Position, question: Callable[[Survey], T]) -> Job[T]:
    """Answer a question about a position: at once where that is quick."""
    if position.width * position.height <= SMALL_BOARD:
        view = survey(position, _INLINE_BUDGET)
        if view.solution.exact:
            return Job(partial(question, view), inline=True)
    return Job(partial(_answer, position, question), inline=False)


def _answer(position: Position, question: Callable[[Survey], T]) -> T:
    return question(survey(position))

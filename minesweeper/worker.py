"""A function run over some inputs in a process of its own: a busy thread would hold up keys."""

import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen
from threading import Timer
from typing import IO, Any, Generic, NamedTuple, TypeVar, cast

from minesweeper.errors import UnavailableError

T = TypeVar("T")

_MOST_WORKERS = 4
DEAD_WORKER = "a worker process was killed, or ran out of memory"

# Ctrl-C is for the parent alone. If the parent dies, the next write ends the child. What a
# library prints must not get among the results.
_PROGRAM = """
import os, pickle, signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.stdout = open(os.dup(1), "w")
os.dup2(2, 1)
sys.path[:] = pickle.load(sys.stdin.buffer)
for result in map(*pickle.load(sys.stdin.buffer)):
    sys.stdout.buffer.write(pickle.dumps(result))
    sys.stdout.buffer.flush()
"""


class _Share(NamedTuple):
    done: float


def report(share: float) -> None:
    """For work in a worker to say how far it has come."""
    sys.stdout.buffer.write(pickle.dumps(_Share(share)))
    sys.stdout.buffer.flush()


@contextmanager
def worker(work: Callable[[Any], T], inputs: Iterable[Any]) -> Iterator["Worker[T]"]:
    """The process ends with the block, whatever it is doing."""
    command = [sys.executable, "-P", "-c", _PROGRAM]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as process:
        try:
            assert process.stdin and process.stdout
            with suppress(OSError), process.stdin as request:  # `take` tells of a dead child.
                request.write(pickle.dumps(sys.path) + pickle.dumps((work, inputs)))
            yield Worker(process.stdout, process.kill)
        finally:
            process.kill()


def shared_out(
    work: Callable[[Any], T], inputs: Sequence[Any], seconds: float = 0, workers: int = 0
) -> Generator[T | None, None, None]:
    """The results in order, with None where an input ended its worker.

    The workers are by default one for each core. They are asked in turn, as Windows can't wait on
    more than 61 at once, and each runs ahead in its pipe.
    """
    count = min(len(inputs), workers or min(os.cpu_count() or 1, _MOST_WORKERS))
    with ExitStack() as stack:
        team = [stack.enter_context(worker(work, inputs[n::count])) for n in range(count)]
        for place in range(len(inputs)):
            turn = place % count
            try:
                yield team[turn].take(seconds)
            except UnavailableError:
                team[turn].kill()
                team[turn] = stack.enter_context(worker(work, inputs[place + count :: count]))
                yield None


class Worker(NamedTuple, Generic[T]):
    results: IO[bytes]
    kill: Callable[[], None]

    def take(self, seconds: float = 0, progress: Callable[[float], None] | None = None) -> T:
        """Wait for the next result: as long as it takes, or else for so many seconds."""
        limit = Timer(seconds, self.kill)
        try:
            if seconds:
                limit.start()
            while isinstance(result := pickle.load(self.results), _Share):
                if progress:
                    progress(result.done)
        except (EOFError, pickle.UnpicklingError):
            raise UnavailableError(DEAD_WORKER) from None
        finally:
            limit.cancel()
        return cast(T, result)

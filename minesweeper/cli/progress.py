"""How far a long job has come, on standard error."""

import sys
from collections.abc import Callable

from minesweeper.clock import Stopwatch
from minesweeper.errors import OwnCodes

_WIDTH = 30
_TERMINAL_MS, _LOG_MS = 100, 1000


class ProgressBar:
    """A terminal gets one line that changes, and a pipe one each second. Quick work shows none."""

    def __init__(self, in_pipes: bool = True) -> None:
        self._terminal = bool(sys.stderr and sys.stderr.isatty())
        self._in_pipes = in_pipes
        self._since: Stopwatch | None = None
        self._length = 0

    def show(self, share: float, words: str) -> None:
        self._since = self._since or Stopwatch()
        if self._since.ms < (_TERMINAL_MS if self._terminal else _LOG_MS):
            return
        self._since = Stopwatch()
        if self._terminal:
            line = f"[{'#' * int(_WIDTH * share):-<{_WIDTH}}] {words}"
            self._length = max(self._length, len(line))
            _from_the_left(f"{line:{self._length}}")
        elif self._in_pipes:
            print(words, file=sys.stderr, flush=True)

    def of(self, work: str) -> Callable[[float], None]:
        return lambda share: (
            self.clear() if share >= 1 else self.show(share, f"{work}: {share:.0%}")
        )

    def clear(self) -> None:
        if self._length:
            _from_the_left(" " * self._length)
            _from_the_left("")
        self._length = 0


def _from_the_left(text: str) -> None:
    sys.stderr.write(OwnCodes("\r"))
    print(text, end="", file=sys.stderr, flush=True)

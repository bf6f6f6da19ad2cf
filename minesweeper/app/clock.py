"""A stopwatch in whole milliseconds."""

from time import monotonic


class Clock:
    def __init__(self, ms: int = 0) -> None:
        self._banked = ms
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        return self._banked + (
            0 if self._since is None else int(1000 * (monotonic() - self._since))
        )

    def set_running(self, running: bool) -> None:
        if running != self.running:
            self._banked, self._since = self.ms, monotonic() if running else None

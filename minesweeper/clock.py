"""The only module that reads the time. Tests drive it by replacing `monotonic` and `time`."""

from time import gmtime, monotonic, strftime, time

_FORM = "%Y-%m-%dT%H:%M:%SZ"


def seconds_since_1970() -> float:
    return time()


def age(moment: float) -> float:
    return time() - moment


def stamp(form: str = _FORM) -> str:
    """The date and time, in UTC."""
    return strftime(form, gmtime(time()))


def stamp_of(moment: float) -> str:
    """Empty for a time that no game can have."""
    return strftime(_FORM, gmtime(moment)) if 86_400 < moment < 2**32 else ""


def moment_of(started: str) -> int:
    """Seconds since 1970, or 0 for what is no date."""
    from datetime import UTC, datetime

    try:
        parsed = datetime.fromisoformat(started)
    except ValueError:
        return 0
    return max(0, int(parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()))


def today() -> str:
    return stamp("%Y-%m-%d")


class Stopwatch:
    def __init__(self, ms: int = 0, running: bool = True) -> None:
        self._banked = ms
        self._since = monotonic()
        self.running = running
        self.speed = 1.0

    @property
    def ms(self) -> int:
        if not self.running:
            return self._banked
        return self._banked + int(1000 * self.speed * (monotonic() - self._since))

    def set_running(self, running: bool) -> None:
        if running != self.running:
            self._banked = self.ms
            self._since = monotonic()
            self.running = running

    def stop_at(self, ms: int) -> None:
        self._banked = ms
        self.running = False

    def set_speed(self, speed: float) -> None:
        self._banked = self.ms
        self._since = monotonic()
        self.speed = speed

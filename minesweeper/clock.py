"""The only module that reads the time. Tests drive it by replacing `monotonic` and `time`.

A moment is seconds since 1970. A stamp is one as it is stored, in UTC. A day is the player's own
date, such as 2027-01-31.
"""

from time import gmtime, localtime, monotonic, strftime, time

_FORM = "%Y-%m-%dT%H:%M:%SZ"
_DAY_FORM = "%Y-%m-%d"
_EARLIEST, _LATEST = 86_400, 2**32  # No game is outside these, and Windows can name all between.
_LARGEST_CORRECTION = 5  # Seconds. A longer leap of the wall clock is taken for a sleep.


def seconds_since_1970() -> float:
    return time()


def age(moment: float) -> float:
    return time() - moment


def stamp(form: str = _FORM) -> str:
    """The date and time, in UTC."""
    return strftime(form, gmtime(time()))


def stamp_of(moment: float) -> str:
    """Empty for a time that no game can have."""
    return strftime(_FORM, gmtime(moment)) if _EARLIEST < moment < _LATEST else ""


def moment_of(started: str) -> int:
    """0 for what is no date. A released migration rests on its results."""
    from datetime import UTC, datetime

    try:
        parsed = datetime.fromisoformat(started)
    except ValueError:
        return 0
    if not parsed.tzinfo:
        parsed = parsed.replace(tzinfo=UTC)
    return max(0, int(parsed.timestamp()))


def start_of(started: str) -> int:
    """The moment of a game's date in any zone, or 0 if no game can have that date."""
    moment = moment_of(started)
    return moment if _EARLIEST < moment < _LATEST else 0


def local_date(started: str, form: str = _DAY_FORM) -> str:
    """A game's date in the player's zone. Empty if it has none."""
    moment = start_of(started)
    return strftime(form, localtime(moment)) if moment else ""


def day_of(moment: float) -> str:
    return strftime(_DAY_FORM, localtime(max(_EARLIEST, min(moment, _LATEST))))


def today() -> str:
    return day_of(time())


def midnight_of(day: str, days_later: int = 0) -> int:
    """The moment at which that day begins. Not every day has 24 hours."""
    from datetime import datetime, timedelta

    return int((datetime.fromisoformat(day) + timedelta(days_later)).timestamp())


class Stopwatch:
    def __init__(self, ms: int = 0, running: bool = True) -> None:
        self._banked = ms
        self._since = monotonic()
        self._wall_lead = time() - monotonic()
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
            self._wall_lead = time() - monotonic()
            self.running = running

    def has_slept(self) -> bool:
        """Whether it has missed a sleep of the machine since it was started or last asked.

        On Linux and macOS the monotonic clock stands still in sleep, and the wall clock goes on.
        """
        before, self._wall_lead = self._wall_lead, time() - monotonic()
        return self.running and self._wall_lead - before > _LARGEST_CORRECTION

    def stop_at(self, ms: int) -> None:
        self._banked = ms
        self.running = False

    def set_speed(self, speed: float) -> None:
        self._banked = self.ms
        self._since = monotonic()
        self.speed = speed

import ctypes
import os
import time as system_time
from contextlib import ExitStack
from datetime import datetime
from importlib.util import find_spec
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from minesweeper import clock
from minesweeper.school import trainer
from minesweeper.storage.store import Store
from tests.support.fake_display import FakePlayer

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", "100")),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

if not (find_spec("numpy") and find_spec("PIL")):  # The `screenshots` extra.
    collect_ignore_glob = ["formats/screenshots", "*/test_pictures.py"]


def set_zone(name):
    """For this process and its children."""
    os.environ["TZ"] = name
    if os.name == "nt":
        ctypes.cdll.ucrtbase._tzset()
    else:
        system_time.tzset()


set_zone("UTC0")


@pytest.fixture
def zone():
    """Moves the player from UTC: by so many hours east, or to a zone in the form of TZ."""

    def move(to):
        if isinstance(to, str):
            if os.name == "nt":
                pytest.skip("Windows takes no rules for summer time from TZ")
            set_zone(to)
        else:
            set_zone(f"OWN{-int(to)}:{round(abs(to) % 1 * 60):02}")

    yield move
    set_zone("UTC0")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own data folder, and the same terminal settings."""
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "TERM_PROGRAM", "LC_TERMINAL", "STY", "TMUX", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def same_drills(monkeypatch):
    """A test meets the same new drills in every run."""
    seeds = count()
    monkeypatch.setattr(trainer, "Random", lambda: Random(next(seeds)))


class FakeTime:
    """It stands still between calls of `wait`. It begins on 2027-01-01 at 08:00 UTC."""

    seconds = 0
    wall_lead = 1_798_790_400

    def wait(self, seconds):
        self.seconds += seconds

    def leap(self, seconds):
        """Only the wall clock moves, as when the machine sleeps or its clock is set."""
        self.wall_lead += seconds

    def go_to(self, local):
        """A date and time in the player's zone, unless it names another."""
        self.seconds = int(datetime.fromisoformat(local).timestamp()) - self.wall_lead


@pytest.fixture
def time(monkeypatch):
    fake = FakeTime()
    monkeypatch.setattr(clock, "monotonic", lambda: fake.seconds)
    monkeypatch.setattr(clock, "time", lambda: fake.wall_lead + fake.seconds)
    return fake


@pytest.fixture
def store():
    store = Store()
    yield store
    store.close()


@pytest.fixture
def file_with(tmp_path):
    def write(content, name="input"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture
def terminal():
    """Starts the real program on a pseudo-terminal."""
    if os.name == "nt":
        pytest.skip("needs a pseudo-terminal")
    from tests.support.pseudo_terminal import PseudoTerminal

    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(PseudoTerminal(*args, **options))


@pytest.fixture
def player():
    """Starts the application on a fake display, in this process."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(FakePlayer(*args, **options))


@pytest.fixture
def same_drills_each_run(monkeypatch):
    seeds = count()
    for module in ("trainer", "pupil"):
        monkeypatch.setattr(f"minesweeper.school.{module}.Random", lambda: Random(next(seeds)))

from itertools import count
from random import Random

import pytest

from minesweeper.app import pupil, trainer


@pytest.fixture(autouse=True)
def same_drills_each_run(monkeypatch):
    seeds = count()
    for module in (trainer, pupil):
        monkeypatch.setattr(module, "Random", lambda: Random(next(seeds)))

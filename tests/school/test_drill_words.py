from itertools import count
from random import Random
from time import time as real_time

import pytest

from minesweeper.clock import seconds_since_1970
from minesweeper.drills import requests
from minesweeper.drills.ratings import Card, TrainingProgress
from minesweeper.drills.round_results import gains
from minesweeper.records.tries import Try
from minesweeper.school.round import origin_of, round_changes
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from tests.support.commands import run, run_json
from tests.support.pupils import moves_of, played
from tests.support.stores import import_records

DAY = 86_400
TOKENS = count()

pytestmark = pytest.mark.usefixtures("time")


def tried(solved=True, ms=4000, ago=0, position=None, technique="1-2", source="", rating=950):
    token, at = next(TOKENS), int(seconds_since_1970() - ago)
    return Try(token, at, position or str(token), technique, rating, solved, ms, source, 0)


def changes(earlier, tries, first=1000):
    return round_changes(TrainingProgress(earlier + tries, first), earlier, tries)


def back(last, started=None):
    return origin_of(requests.again(Card(last, 0, 1), started))


@pytest.mark.parametrize(
    ("ago", "words"),
    [
        (5, "just now"),
        (900, "15 minutes ago"),
        (3590, "1 hour ago"),
        (DAY - 60, "1 day ago"),
        (3 * DAY, "3 days ago"),
        (-DAY, "before"),
    ],
)
def test_a_miss_says_when_it_was(ago, words):
    assert back(tried(False, ago=ago)) == f"You missed this one {words}."


@pytest.mark.parametrize(
    ("started", "words"),
    [
        ("2027-01-01T00:00:00Z", "your game of 1 January"),
        ("2026-06-04T23:00:00Z", "your game of 4 June 2026"),
        ("", "an imported game"),
        (None, "one of your games"),
    ],
)
def test_an_own_drill_names_its_game(started, words):
    last = tried(ago=DAY, source="own 1 2")
    assert back(last, started) == f"From {words}. You solved this one 1 day ago."


def test_a_new_drill_says_so():
    assert origin_of(requests.StoredDrill("")) == "A new position."


def test_puzzle_own_names_the_game_also_when_the_drill_comes_back(store, time):
    record = played(moves_of(0), Random(1), slow="1-1")
    import_records(store, record._replace(started="2017-06-04T10:00:00Z"))
    game = "From your game of 4 June 2017."
    assert run_json("puzzle", "--own")[0]["origin"] == game
    time.wait(real_time() - 3 * DAY - seconds_since_1970())  # The command reads the real clock.
    trainer = Trainer(store, studied_games(store, float))
    request = next(trainer.own_due())
    trainer.note(request, request.fill(), False, 1)
    store.catch_up(now=True)
    assert f"{game} You missed this one 3 days ago." in run("puzzle", "--own").out
    assert "origin" not in run_json("puzzle", "1-1")[0]


def test_a_round_tells_the_rating_and_the_schedule():
    earlier = [tried(False, ago=9 * DAY, position="due"), tried(ago=8 * DAY, position="due")]
    tries = [
        tried(ms=2000, position="due"),
        tried(ms=5000, source="own 1 2")._replace(xp=2),
        tried(False, ms=100, ago=120, position="missed"),
        tried(ms=3000, position="missed"),
        tried(False, ago=180, technique="hole"),
    ]
    before, after = (TrainingProgress(some, 1500).rating for some in (earlier, earlier + tries))
    assert changes(earlier, tries, first=1500) == [
        f"Rating {after} ({after - before:+}), +2 XP.",
        "2 drills come back in 1 and 3 days.",
        "2 missed drills will come back in 8 minutes.",
    ]


def test_a_clear_gain_is_told():
    shaky = [tried(n % 3 == 0) for n in range(30)]
    slow = [tried(ms=6000 + n) for n in range(30)]
    tries = [tried(ms=3000) for _ in range(10)]
    assert "better than in earlier drills, 10 of 10 against 10 of 30" in "".join(
        changes(shaky, tries)
    )
    assert "quicker than in earlier drills, 3.0 s against 6.0 s" in changes(slow, tries)[-1]


def test_known_or_easier_positions_a_rush_and_haste_make_no_gain():
    slow = [tried(ms=6000 + n) for n in range(30)]
    assert not gains(slow, [tried(ms=3000, position=one.position) for one in slow[:10]])
    assert not gains(slow, [tried(ms=3000, rating=850) for _ in range(10)])
    assert not gains(slow, [tried(n > 2, ms=3000) for n in range(10)])
    assert not gains([tried(False, source="rush 1") for _ in slow], slow[:10])


def test_an_unchanged_player_is_hardly_ever_told_of_a_gain():
    dice = Random(1)

    def some(number):
        return [
            tried(dice.random() < 0.6, int(4000 * dice.lognormvariate(0, 0.5)))
            for _ in range(number)
        ]

    assert sum(bool(gains(some(40), some(10))) for _ in range(500)) <= 5

import re

import pytest

from minesweeper.proofs.techniques import TAUGHT
from minesweeper.records.tries import Try
from minesweeper.school.round import Round
from minesweeper.school.trainer import Trainer
from minesweeper.tui.places import Train
from minesweeper.tui.train.results import ResultScreen
from tests.support.drills import miss, solve


def started(player, route):
    pupil = player()
    pupil.app.open(route)
    pupil.press("up")
    return pupil


def test_a_round_tells_where_each_drill_is_from_and_ends_with_its_results(player, time):
    pupil = started(player, Train("1-1"))
    assert "A new position." in pupil.text and "drill 1 of 10" in pupil.text
    first = pupil.screen.answer.drill
    miss(pupil)
    while "Round over" not in pupil.text:
        if pupil.screen.answer.over:
            pupil.press("space")
        else:
            last, task = pupil.screen.answer.drill, pupil.text
            time.wait(3)
            solve(pupil)
    assert "You missed this one just now. Once more, turned" in task
    assert last.position in [first.turned(turn).position for turn in range(1, 8)]
    assert "Your rating over time" in pupil.text and pupil.store.games() == []
    assert "1-1 pattern ✗✓✓✓✓✓✓✓✓✓✓ 10 of 11 median 3.0 s" in pupil.text
    assert "1 missed drill will come back in 10 minutes." in pupil.text


@pytest.mark.parametrize(("height", "has_table"), [(24, True), (20, True), (12, False)])
def test_the_longest_results_keep_their_notes(player, height, has_table):
    tries = [Try(0, 0, "", technique, 900, True, 1000, "", 0) for technique in TAUGHT[:10]]
    notes = [f"Note {n}." for n in range(7)]
    pupil = player(size=(80, height))
    drills = Round(Trainer(pupil.store, []), [])
    drills.tries = tries
    pupil.app.push(ResultScreen(pupil.app, drills, ["Over.", *notes], Train()))
    assert " ".join(notes) in pupil.press("up")
    assert ("Hole ✓ 1 of 1" in pupil.text) == has_table


def test_the_bar_of_a_rush_drops_at_a_miss(player, time):
    pupil = started(player, Train(rush=True))
    assert pupil.lines[-2].strip() == "━" * 78
    miss(pupil)
    assert pupil.lines[-2].strip() == "━" * 73 + "─" * 5
    time.wait(80)
    pupil.press("up")
    assert pupil.lines[-2].strip() == "━" * 39 + "─" * 39


def test_one_key_reviews_the_misses_of_a_rush_and_stores_nothing(player, time):
    pupil = started(player, Train("1-2", rush=True))
    solve(pupil)
    missed = []
    for _ in range(2):
        missed.append(pupil.screen.answer.drill)
        miss(pupil)
    time.wait(160)
    assert "1-2 pattern ✓✗✗ 1 of 3" in pupil.press("up")
    tries = pupil.store.tries()
    assert "You flagged a safe cell" in pupil.press("r")
    pages = {}
    while "Time is up" not in pupil.text:
        number = re.search(r"miss (\d) of 2", pupil.text)[1]
        pages.setdefault(number, []).append(pupil.screen.answer.drill)
        pupil.press("f r")
    assert [set(drills) for drills in pages.values()] == [{drill} for drill in missed]
    assert all(len(drills) > 1 for drills in pages.values())
    assert pupil.store.tries() == tries


def test_a_rush_without_a_miss_offers_no_review(player, time):
    pupil = started(player, Train(rush=True))
    solve(pupil)
    time.wait(180)
    assert "You missed none." in pupil.press("up r")
    assert "review" not in pupil.text

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest

from minesweeper.clock import seconds_since_1970
from minesweeper.drills import requests
from minesweeper.drills.generate import make_drill
from minesweeper.drills.ratings import TrainingProgress, rating_of, usual_rating
from minesweeper.generator.draw import source_of
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.tries import Try
from minesweeper.school import studies
from minesweeper.school.trainer import Trainer
from minesweeper.skills.diagnosis import diagnose
from minesweeper.skills.findings import costs_of
from minesweeper.skills.improvement import payoffs
from minesweeper.skills.study import Study, TechniqueStats, study
from minesweeper.tui.places import Train
from tests.support.commands import run, run_json
from tests.support.drills import miss, solve
from tests.support.pupils import moves_of, played
from tests.support.sessions import given
from tests.support.stores import PAGE, fill, import_records, made, with_page

pytestmark = pytest.mark.usefixtures("same_drills_each_run")

DAY = 86_400


def history(count=6, **fault):
    dice = Random(1)
    return [played(moves_of(seed), dice, **fault) for seed in range(count)]


def stored(store, records):
    import_records(store, *records)
    return Trainer(store, studies.studied_games(store, float))


def some_drill(seed=1):
    return make_drill(Technique.ONE_TWO, True, source_of(seed))


@pytest.mark.parametrize(
    ("fault", "temper", "style", "words"),
    [
        ("slow", "flat", "plain", "would match the rest"),
        ("slow", "steep", "flags first", "would match the rest"),
        ("careless", "steep", "plain", "You missed"),
        ("hinted", "usual", "gambles", "You needed a hint"),
    ],
)
@pytest.mark.parametrize("technique", [Technique.ONE_NUMBER, Technique.ONE_ONE])
def test_a_planted_weakness_is_named_with_its_evidence(technique, fault, temper, style, words):
    found = list(map(study, history(8, temper=temper, style=style, **{fault: technique})))
    diagnosis = diagnose(found)
    assert diagnosis.weakest.technique == technique
    costs = {cost.subject: cost for cost in costs_of(found, diagnosis.weaknesses)}
    assert words in costs[technique].evidence
    assert diagnosis.mastery[technique] < 0.75 or technique == Technique.ONE_NUMBER


def test_too_little_evidence_names_nothing(store):
    assert run_json("skills")["weakest"] is None
    stored(store, history(2, slow="1-1"))
    assert run("skills").out.startswith("Too little evidence yet: 2 Expert games")


def test_where_nothing_stands_out_it_says_so(store):
    stored(store, history(4))
    assert run("skills").out.startswith("Nothing stands out in your last 4 Expert games")


def test_a_gambler_is_told_of_the_gambles_and_of_no_technique(store):
    stored(store, history(12, style="gambles"))
    report = run_json("skills")
    assert (report["weakest"], report["costs"][0]["name"]) == (None, "gambles")
    assert "`minesweeper replay " in run("skills").out


def test_a_weakness_is_outgrown():
    slow, quick = list(map(study, history(slow="1-1"))), list(map(study, history()))
    assert diagnose(slow + quick).weakest and not diagnose(10 * slow + 9 * quick).weakest


def test_each_game_is_studied_once_and_hints_make_drills(store, monkeypatch):
    trainer = stored(store, history(4, hinted="1-1"))
    monkeypatch.setattr(studies, "study", None)
    assert (trainer.diagnosis.games, stored(store, []).diagnosis) == (4, trainer.diagnosis)
    report = run_json("skills")
    assert (report["weakest"], [t["name"] for t in report["techniques"]]) == ("1-1", list(TAUGHT))
    assert [t["name"] for t in report["techniques"] if t["hinted"] > 2] == ["1-1"]
    assert [one.fill().technique for one in islice(trainer.round(), 3)] == ["1-1"] * 3


def test_games_that_an_older_method_studied_are_studied_again(store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(studies, "METHOD", studies.METHOD - 1)
        patch.setattr(studies, "study", lambda _: Study({}, [], None, 0))
        assert not stored(store, history(3, slow="1-1")).diagnosis.weakest
    assert stored(store, []).diagnosis.weakest


@pytest.mark.parametrize(
    ("before", "since", "tries", "claim"),
    [
        ({"slow": "1-1"}, {}, 3, r"1-1 pattern: \d\.\d s before you drilled it, 1\.\d s since\."),
        ({"hinted": "1-1"}, {}, 3, r"1-1 pattern: you missed or needed a hint for .*, 0 of .*"),
        ({"slow": "1-1"}, {}, 2, ""),
        ({"slow": "1-1"}, {"slow": "1-1"}, 3, ""),
        ({}, {"slow": "1-1"}, 3, ""),
    ],
)
def test_a_payoff_is_claimed_only_where_drills_were_followed_by_a_clear_gain(
    before, since, tries, claim
):
    games = [(100, study(record)) for record in history(8, **before)]
    games += [(300, study(played(moves_of(seed), Random(seed), **since))) for seed in range(8)]
    found = payoffs(games, [Try(n, 200, "", "1-1", 0, True, 0, "", 0) for n in range(tries)])
    assert re.fullmatch(claim, "".join(found.values()))


def test_noise_is_not_taken_for_a_payoff():
    dice = Random(3)
    found = [study(played(moves_of(seed % 8), dice)) for seed in range(24)]
    tries = [Try(0, 200, "", name, 0, True, 0, "", 0) for name in 3 * TAUGHT]
    for _ in range(20):
        dice.shuffle(found)
        assert not payoffs([(100 if n < 12 else 300, s) for n, s in enumerate(found)], tries)


def test_a_lapse_is_due_until_it_is_solved_and_then_comes_back_turned(store, time):
    trainer = stored(store, history(1, slow="1-1"))
    drills = [request.fill() for request in trainer.own_due(Technique.ONE_ONE)]
    for request, drill in zip(list(trainer.own_due(Technique.ONE_ONE)), drills, strict=True):
        trainer.note(request, drill, True, 1000)
    assert not list(stored(store, []).own_due(Technique.ONE_ONE))
    time.wait(DAY)
    again = list(stored(store, []).own_due(Technique.ONE_ONE))
    assert [request.fill() for request in again if request.turn] == drills != []


def test_puzzle_own_prints_only_the_players_own(store):
    assert run_json("puzzle", "--own") == []
    stored(store, history(2, slow="1-1"))
    assert {puzzle["technique"] for puzzle in run_json("puzzle", "1-1", "--own")} == {"1-1"}


def test_over_months_a_success_comes_back_later_each_time_and_a_miss_soon(store, time):
    trainer, days = Trainer(store, []), []
    trainer.note(requests.StoredDrill(""), drill := some_drill(), False, 1)
    assert not trainer.progress.due(seconds_since_1970())
    time.wait(600)
    for day in range(200):
        if Trainer(store, []).progress.due(seconds_since_1970()):
            days.append(day)
            trainer.note(requests.StoredDrill(""), drill, day != 27, 1)
        time.wait(DAY)
    assert days == [0, 1, 4, 11, 27, 28, 29, 32, 39, 55, 90, 170]


def test_a_clock_that_jumps_back_strands_no_drill(store, time):
    trainer = Trainer(store, [])
    trainer.note(requests.StoredDrill(""), drill := some_drill(), False, 1)
    time.wait(-400 * DAY)
    assert trainer.progress.due(seconds_since_1970())
    trainer.note(requests.StoredDrill(""), drill, True, 1)
    assert not Trainer(store, []).progress.due(seconds_since_1970())
    time.wait(DAY)
    assert Trainer(store, []).progress.due(seconds_since_1970())


@pytest.mark.parametrize("strength", [950, 1300, 1650])
def test_about_three_drills_in_four_are_solved(strength):
    progress, dice, results = TrainingProgress(), Random(1), []
    for n in range(500):
        form = requests.at_level(progress, TAUGHT, dice)
        results.append(dice.random() < 1 / (1 + 10 ** ((usual_rating(*form) - strength) / 400)))
        progress.add(Try(n, 0, str(n), form[0], usual_rating(*form), results[-1], 1, "", 0))
    assert 0.67 < sum(results[100:]) / 400 < 0.83


def test_drills_earn_a_little_and_easy_or_early_ones_nothing(store):
    trainer, drill = Trainer(store, []), some_drill()
    earned = [trainer.note(requests.StoredDrill(""), drill, True, 1).xp for _ in range(60)]
    assert earned[0] in (1, 2) and earned[-1] == 0
    trainer.note(
        requests.StoredDrill(""), hard := make_drill(Technique.CHAIN, True, source_of(1)), False, 1
    )
    assert trainer.note(requests.StoredDrill(""), hard, True, 1).xp == 0
    assert (store.xp(), store.games()) == (sum(earned), [])


def test_a_lost_game_offers_its_own_drill(player):
    game = player(given)
    assert "X drill it" in game.dig(4, 3)
    assert "From your game of" in game.press("x")
    solve(game)
    assert "1 of 1 solved" in game.press("space")
    assert "You lost" in game.press("esc")


def test_a_rush_lasts_three_minutes_and_keeps_its_best_score(player, time):
    pupil = player()
    pupil.app.open(Train(rush=True))
    pupil.press("up")
    solve(pupil), solve(pupil)
    assert "Time 170" in miss(pupil)
    time.wait(170)
    assert "2 drills solved. A new best!" in pupil.press("up")
    assert "score 0, best 2" in pupil.press("n")
    pupil.press("esc")
    assert "Drill rating" not in pupil.click_on("Skills")  # Rush is not rated.


def test_an_answer_is_stored_before_it_is_shown(terminal, store):
    pupil = terminal("train", "1-1")
    pupil.wait_for("drill 1 of 10")
    pupil.press("i", then="A miss")
    pupil.process.kill()
    assert len(Trainer(store, []).progress.cards) == 1


def test_a_drill_that_only_a_search_solves_has_a_rating():
    drill = make_drill(Technique.SUPPOSE, True, source_of(1))
    assert rating_of(replace(drill, technique=Technique.SEARCH)) == rating_of(drill)


@pytest.mark.sweep
def test_a_mending_that_the_study_of_games_sets_off_is_told(home, player):
    path = made(home, partial(fill, games=60))
    with closing(sqlite3.connect(path)) as db:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'records'"
        (root,) = db.execute(query).fetchone()
    path.write_bytes(with_page(path.read_bytes(), root - 1, bytes(PAGE)))
    menu = player()
    assert not menu.app._told
    menu.click_on("Skills")
    menu.press("down")
    assert any("damaged" in notice for notice in menu.app._told)


def test_a_study_that_fails_is_tried_again(store, monkeypatch):
    fill(store, 30, ("beginner",))
    with monkeypatch.context() as patch:
        patch.setattr(studies, "shared_out", lambda work, games: (None for _ in games))
        assert studies.studied_games(store, int) == []
    assert any(one.study.techniques for one in studies.studied_games(store, int))


def test_only_a_success_that_was_due_moves_a_drill_on_or_changes_the_rating():
    def after(*tries):
        return TrainingProgress(
            Try(at, at, "p", "1-2", 950, solved, 1, "", 0) for at, solved in tries
        )

    missed, early = after((0, False)), after((0, False), (60, True), (120, True))
    assert (early.cards["p"].box, early.ratings) == (0, missed.ratings)
    assert (early.due(599), len(early.due(600))) == ([], 1)
    due = after((0, False), (60, True), (600, True))
    assert (due.cards["p"].box, due.rating > missed.rating) == (1, True)
    assert after((0, False), (600, True), (700, False)).cards["p"].box == 0


@pytest.mark.parametrize(
    ("found", "named"),
    [
        ({"1-2": (2, 1, 1)}, "1-2 pattern"),
        ({"1-2": (2, 2, 0)}, None),
        ({"1-2": (9, 1, 1)}, None),
        ({"1-2": (2, 0, 1), "1-2-1": (2, 0, 1), "1-2-2-1": (1, 1, 0)}, "1-2 pattern, with 1-2-1"),
    ],
)
def test_a_few_hints_are_enough_and_the_one_twos_count_together(found, named):
    stats = {(Technique(name), True): TechniqueStats([], *counts) for name, counts in found.items()}
    games = [Study(one, [], None, 60_000) for one in (stats, {}, {})]
    assert [cost.title[:23] for cost in costs_of(games, diagnose(games).weaknesses)] == (
        [named] if named else []
    )


def test_a_study_with_a_changed_digit_is_made_again(store, home):
    import_records(store, *history(1))
    sound = studies.studied_games(store, float)
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        assert db.execute("UPDATE studies SET found = replace(found, '1', '2')").rowcount == 1
    assert studies.studied_games(store, float) == sound

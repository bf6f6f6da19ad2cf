from collections import Counter
from dataclasses import replace

import pytest

from minesweeper.drills import requests
from minesweeper.drills.generate import drill_of
from minesweeper.drills.ratings import Card, TrainingProgress, rating_of, usual_rating
from minesweeper.generator.draw import source_of
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.tries import Try
from tests.support.positions import parsed

DRILL = "4x4x3 0000 1221 HHHH HHHH"


def tried(at, solved, position="p", source="", rating=1000):
    return Try(at, at, position, "1-2", rating, solved, 1, source, 0)


def test_an_even_drill_moves_the_rating_by_half_a_step_and_its_technique_the_other_way():
    won, lost = (TrainingProgress([tried(0, solved)]) for solved in (True, False))
    assert (won.ratings, lost.ratings) == ([1000, 1039], [1000, 961])
    assert won.chance("hole", 1039) == won.chance("1-2", 1051) == 0.5
    assert won.chance("hole", 1439) == pytest.approx(1 / 11)
    assert won.chance("hole", 10**9) == pytest.approx(1 - won.chance("hole", -(10**9)))


def test_the_rating_settles_to_small_steps():
    progress = TrainingProgress(tried(n, n % 2 == 0, str(n)) for n in range(40))
    before, chance = progress.ratings[-1], progress.chance("1-2", 1000)
    progress.add(tried(99, True, "new"))
    assert progress.ratings[-1] - before == pytest.approx(24 * (1 - chance))


@pytest.mark.parametrize("source", ["", "own 1 2"])
@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("solved", [False, True])
def test_an_early_repeat_changes_no_rating_whatever_its_result(source, first, solved):
    tries = [tried(0, False, source=source), tried(600, first, source=source)]
    before = TrainingProgress(tries)
    after = TrainingProgress([*tries, tried(660, solved, source=source)])
    assert len(before.ratings) == 3 and after.ratings == before.ratings
    assert after.chance("1-2", 1000) == before.chance("1-2", 1000)
    assert after.cards["p"].tries == 3


def test_drills_from_games_come_first_then_the_least_known_then_the_oldest():
    tries = [tried(0, False, "known"), tried(600, True, "known"), tried(800, False, "newer")]
    tries += [tried(700, False, "older"), tried(900, True, "game", "own 1 2"), tried(0, True)]
    progress = TrainingProgress(tries)
    assert [card.last.position for card in progress.due(10**6)] == [
        "game",
        "older",
        "newer",
        "known",
    ]
    assert progress.sources == {"", "own 1 2"}


def test_the_longest_wait_is_400_days():
    progress = TrainingProgress(tried(n * 10**8, True, source="own") for n in range(12))
    midnight = (11 * 10**8 // 86_400 + 400) * 86_400
    assert [len(progress.due(midnight + late)) for late in (-1, 0)] == [0, 1]


def test_a_rush_counts_only_towards_its_own_best():
    rushes = [("rush 1", True), ("rush 1", False), ("rush 1", True), ("rush 2", True)]
    progress = TrainingProgress(tried(0, solved, source=name) for name, solved in rushes)
    assert (progress.best_rush, progress.ratings, progress.cards) == (2, [1000], {})
    assert TrainingProgress([tried(0, True, source="rush")]).best_rush == 0


@pytest.mark.parametrize(("rating", "xp"), [(1049, 2), (1050, 1), (1351, 1), (1352, 0)])
def test_xp_follows_the_chance_of_solving(rating, xp):
    progress = TrainingProgress()
    progress.ratings.append(rating)
    assert progress.xp_for(drill_of(parsed(DRILL)), DRILL, 0) == xp


def test_a_rating_follows_technique_form_and_size():
    forms = [(t, r) for t in (Technique.ONE_NUMBER, Technique.ONE_TWO) for r in (False, True)]
    assert [usual_rating(*form) for form in forms] == [800, 700, 950, 1050]
    drill = drill_of(parsed(DRILL))
    large = replace(drill, safe=frozenset(range(100, 120)))
    assert [rating_of(one) for one in (drill, replace(drill, reduced=True), large)] == [
        1050,
        1150,
        1125,
    ]


def test_a_drill_comes_back_in_each_turn_but_its_first():
    last = tried(0, False, DRILL, "own 1 2")
    again = [requests.again(Card(last, 0, tries)) for tries in range(1, 8)]
    assert [request.turn for request in again] == [1, 4, 7, 3, 6, 2, 5]
    assert (requests.key_of(again[0].fill()), again[0].source) == (DRILL, "own 1 2")
    assert requests.StoredDrill("damaged").fill() is None


def test_a_rush_gets_harder_and_most_other_drills_are_reduced():
    source = source_of(1)

    def ratings(solved):
        return {usual_rating(*requests.in_rush(solved, source)) for _ in range(30)}

    assert (ratings(0), ratings(30)) == ({700, 800, 850}, {1700, 1800, 1900})
    forms = [requests.any_form(None, source) for _ in range(1000)]
    assert {technique for technique, _ in forms} == set(TAUGHT)
    assert 720 < Counter(reduced for _, reduced in forms)[True] < 780
    assert requests.any_form(Technique.HOLE, source)[0] == Technique.HOLE

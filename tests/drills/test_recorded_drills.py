"""A seed gives the same drills everywhere, and in every release."""

from pathlib import Path
from random import Random

import pytest

from minesweeper.drills.course import LESSONS, first_position, position_for
from minesweeper.drills.from_games import drill_from_game
from minesweeper.drills.generate import make_drill
from minesweeper.drills.guesses import make_guess
from minesweeper.drills.requests import key_of
from minesweeper.generator.draw import source_of
from minesweeper.proofs.techniques import TAUGHT, Technique
from tests.support.pupils import moves_of, played
from tests.support.recorded import check_recorded

RECORDS = Path(__file__).parent / "recorded"
SLOW_TO_FIND = (Technique.ONE_TWO_TWO_ONE, Technique.TRIANGLE, Technique.SUPPOSE)


def line(drill):
    form = "reduced" if drill.reduced else "plain"
    answer = f"{len(drill.safe)} safe, {len(drill.mines)} mines, {drill.steps} steps"
    return f"{drill.technique}, {form}, {answer}: {key_of(drill)}"


@pytest.mark.parametrize("technique", TAUGHT)
def test_new_drills(technique):
    forms = [True, True] if technique in SLOW_TO_FIND else [True, True, False]
    drills = [make_drill(technique, form, source_of(seed)) for seed, form in enumerate(forms)]
    check_recorded(RECORDS / f"{technique}.txt", list(map(line, drills)))


def test_guesses():
    check_recorded(RECORDS / "guesses.txt", [line(make_guess(source_of(n))) for n in (4, 7)])


def test_the_first_lessons():
    drills = [first_position(lesson) for lesson in LESSONS[:5]]
    drills += [position_for(lesson, 2, seed) for lesson in LESSONS[:5] for seed in range(3)]
    check_recorded(RECORDS / "lessons.txt", list(map(line, drills)))


def test_drills_cut_from_a_game():
    game = moves_of(1)
    record, (_, moves) = played(game, Random(1)), game
    steps = [n for n, move in enumerate(moves, 1) if move[1] != Technique.ONE_NUMBER or n % 40 == 0]
    check_recorded(RECORDS / "game.txt", [line(drill_from_game(record, step)) for step in steps])

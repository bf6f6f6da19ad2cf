from operator import itemgetter

import pytest

from minesweeper import Position
from minesweeper.coach.remarks import MINE, SAFE
from minesweeper.drills.answer import answer_for
from minesweeper.drills.course import (
    IN_A_ROW,
    LESSONS,
    first_position,
    position_for,
    walk_through,
)
from minesweeper.engine.show import HIDDEN
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.techniques import TAUGHT
from tests.support.drills import miss, solve

pytestmark = pytest.mark.usefixtures("same_drills_each_run")

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)


def take(player, title):
    """Open a lesson and read its example."""
    pupil = player()
    pupil.click_on("Learn")
    pupil.click_on(f" {title} ")
    while "Your turn" not in pupil.text:
        pupil.press("space")
    return pupil


def test_the_course_covers_each_technique():
    assert {lesson.technique for lesson in LESSONS} == {*TAUGHT, None}


@pytest.mark.parametrize(
    "lesson", [one for one in LESSONS if one.example and one.technique], ids=itemgetter(0)
)
def test_an_example_shows_its_own_technique_and_ends_on_its_whole_answer(lesson):
    drill = first_position(lesson)
    idea, *steps = walk_through(lesson, answer_for(drill))
    assert (idea.text, getattr(drill, "technique", None)) == (lesson.idea, lesson.technique)
    assert lesson.technique.label in next(step.title for step in steps if step.title)
    settled = {index for index, mark in steps[-1].marks.items() if mark in (SAFE, MINE)}
    assert settled == drill.safe | drill.mines


# The later lessons in logic differ from the 1-2-1 only in their technique.
@pytest.mark.sweep
@pytest.mark.parametrize("lesson", LESSONS[:8] + LESSONS[17:], ids=lambda lesson: lesson.title)
def test_each_kind_of_lesson_can_be_passed_on_screen_and_leads_on(lesson, player):
    pupil, seen = take(player, lesson.title), set()
    for _ in range(IN_A_ROW):
        assert lesson.title not in pupil.store.recall("lessons")
        seen.add(pupil.screen.game.position)
        assert "Right!" in solve(pupil, lesson.by_chord)
        pupil.press("space")
    assert len(seen) == IN_A_ROW
    if lesson.title == "The 1.5 click" or lesson.shape != "square":
        assert "The first dig is always safe" in pupil.text
        assert pupil.screen.game.grid.shape_name == lesson.shape
    else:
        assert LESSONS[LESSONS.index(lesson) + 1].idea in pupil.text
        assert f"✓ {lesson.title}" in pupil.press("esc")


@each_lesson
def test_the_cursor_is_on_what_each_sentence_of_an_example_is_about(lesson, player):
    pupil = player()
    pupil.click_on("Learn")
    pupil.click_on(f" {lesson.title} ")
    screen = pupil.screen
    for number, remark in enumerate(screen.remarks):
        if number:
            pupil.press("space")
        assert screen.game.grid.index(*screen.view.cursor) in remark.marks
    assert len(screen.remarks) > 1


@pytest.mark.parametrize("title", ["Numbers", "Flags", "Chording", "The 1-1 pattern"])
def test_the_first_exercise_is_new_and_its_cursor_gives_nothing_away(title, player):
    pupil = take(player, title)
    example = first_position(next(lesson for lesson in LESSONS if lesson.title == title))
    game, cursor = pupil.screen.game, pupil.screen.view.cursor
    assert game.position not in [example.turned(turn).position for turn in TURNS]
    assert game.at(*cursor) == 0


def test_an_exercise_is_no_earlier_position_turned_or_moved():
    lesson = LESSONS[0]
    drill = position_for(lesson, 0, seed=3)
    head, *rows = str(drill.turned(TURNS[3]).position).split()
    width, height, mines = head.split("x")
    moved = " ".join([f"{width}x{int(height) + 1}x{mines}", "F" * int(width), *rows])
    assert position_for(lesson, 0, seed=3, seen=[Position.parse(moved)]) != drill


def test_released_titles_stay_as_passed_lessons_are_stored_by_them():
    assert [lesson.title for lesson in LESSONS[:18]] == [
        *("Numbers", "Flags", "Corners", "Chording", "The 1-1 pattern", "The 1-2 pattern"),
        *("Reduction", "The 1-2-1 pattern", "The 1-2-2-1 pattern", "Holes", "Triangles"),
        *("Overlaps", "The 1-3-1 corner", "The 2-2-2 corner", "Chains", "Counting mines"),
        *("Supposing", "Guessing well"),
    ]


def test_a_lucky_guess_is_a_miss_that_starts_the_row_again(player):
    pupil = take(player, "The 1-2 pattern")
    solve(pupil)
    assert "1 of 3" in pupil.press("space")
    drill, grid = pupil.screen.answer.drill, pupil.screen.game.grid
    unproven = next(
        i
        for i, v in enumerate(drill.position.show)
        if v == HIDDEN and i not in drill.safe | drill.mines
    )
    assert "A miss. That was a guess: the cell has a" in pupil.click_cell(*grid.cell(unproven))
    assert "Safe: 1-2 pattern" in pupil.press("space")
    while "Your turn" not in pupil.text:
        pupil.press("space")
    assert "0 of 3" in pupil.text


def test_feedback_speaks_of_the_move_that_was_made(player):
    assert "You flagged a safe cell." in miss(take(player, "Numbers"))
    pupil = take(player, "Flags")
    mine = pupil.screen.game.grid.cell(min(pupil.screen.answer.drill.mines))
    assert "You dug a provable mine." in pupil.click_cell(*mine)
    assert "A mine: one number" in pupil.press("i")


def test_the_chording_lesson_takes_only_chords(player):
    pupil = take(player, "Chording")
    safe = pupil.screen.game.grid.cell(min(pupil.screen.answer.drill.safe))
    assert "try it with a chord" in pupil.click_cell(*safe)
    assert "a chord on a" not in pupil.click_cell(*safe, "middle")
    assert not pupil.screen.answer.found

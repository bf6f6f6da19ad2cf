import pytest

from minesweeper.coach.lessons import LESSONS, is_solved, objection, set_up
from tests.support import naive

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)


@each_lesson
def test_the_answer_follows_by_logic(lesson):
    game = set_up(lesson)
    opened = [cell for cell, letter in naive.letters(game.position).items() if letter.isdigit()]
    assert opened == lesson.cells("o")
    assert not is_solved(lesson, game)
    layouts = naive.layouts(game.position)
    assert game.board.mines in layouts
    for mines in layouts:
        assert mines.issuperset(lesson.cells("mF"))
        assert mines.isdisjoint(lesson.cells("s"))


@each_lesson
def test_a_wrong_move_is_explained(lesson):
    game = set_up(lesson)
    for move, letters in (("dig", "m*"), ("flag", "s")):
        for cell in lesson.cells(letters):
            assert lesson.reason in objection(lesson, game, move, cell)


@each_lesson
def test_each_lesson_can_be_finished_on_screen(lesson, player):
    pupil = player()
    pupil.click_on("Learn")
    pupil.click_on(lesson.title)
    if lesson.cells("m*"):
        assert "Try again" in pupil.click_cell(*lesson.cells("m*")[0])
    for cell in lesson.cells("m"):
        pupil.click_cell(*cell, "right")
    for cell in [(3, 3)] if lesson.by_chord else lesson.cells("s"):
        if "Well done" not in pupil.text:
            pupil.click_cell(*cell)
    assert "Well done" in pupil.text
    assert f"{lesson.title} done" in pupil.press("esc")


@each_lesson
def test_a_mine_can_be_flagged_again(lesson):
    game = set_up(lesson)
    for cell in lesson.cells("F"):
        game.flag(*cell)
    assert not any(objection(lesson, game, "flag", cell) for cell in lesson.cells("mF"))

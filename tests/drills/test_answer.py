from dataclasses import replace

import pytest

from minesweeper.drills.answer import ChordAnswer, GuessAnswer, answer_for
from minesweeper.drills.drill import Aim, GuessDrill
from minesweeper.drills.generate import drill_of
from minesweeper.errors import InputError
from tests.support.positions import parsed

ONE_TWO_TWO_ONE = "4x4x3 0000 1221 HHHH HHHH"


def answer(text=ONE_TWO_TWO_ONE, by_chord=False):
    return (ChordAnswer if by_chord else answer_for)(drill_of(parsed(text)))


def guessing():
    position = parsed("7x1x2 H1HHHHH")
    far = frozenset(position.grid.index(x, 1) for x in range(4, 8))
    return GuessAnswer(GuessDrill(position, far, frozenset(), Aim.SAFEST))


def test_a_drill_counts_down_until_it_is_solved():
    one, left = answer(), []
    for x, flag in [(1, False), (2, True), (3, True), (4, False)]:
        assert not one.over
        left.append(one.to_go())
        one.play((x, 3), flag)
    assert left == [
        "2 safe cells and 2 mines",
        "1 safe cell and 2 mines",
        "1 safe cell and 1 mine",
        "1 safe cell",
    ]
    assert one.solved and set(one.marks) == one.drill.safe and one.game.mines_left == 1


def test_a_large_answer_needs_only_nine_cells():
    one = answer("12x2x1 1H1HHHHHHHHH HHHHHHHHHHHH")
    for x in range(5, 13):
        one.play((x, 1), False)
    assert (one.to_go(), one.solved) == ("any 1 more", False)
    one.play((12, 2), False)
    assert one.solved


@pytest.mark.parametrize(
    ("make", "cell", "flag", "text"),
    [
        (answer, (2, 3), False, "You dug a provable mine."),
        (answer, (1, 3), True, "You flagged a safe cell."),
        (answer, (1, 4), False, "That was a guess: the cell has a 25% chance of a mine."),
        (answer, (1, 4), True, "That flag was a guess: the cell has a 25% chance of a mine."),
        (guessing, (1, 1), False, "That cell has a 50% chance of a mine, and others have less."),
    ],
)
def test_a_miss_says_what_was_wrong_and_marks_the_cell(make, cell, flag, text):
    one = make()
    one.play(cell, flag)
    first, *steps = one.explanation()
    assert (one.over, one.solved, first.text) == (True, False, text)
    assert list(first.marks) == [one.game.grid.index(*cell)]
    assert steps[-1].position == one.drill.position and not any(step.safe for step in steps)


def test_the_proof_after_a_miss_is_of_the_cell_that_was_played():
    one = answer()
    one.play((3, 3), False)
    last = one.explanation()[-1]
    assert last.title.startswith("A mine") and one.game.grid.index(3, 3) in last.marks


def test_giving_up_shows_the_proof_of_what_is_left():
    one = answer()
    one.play((1, 3), False)
    one.play((4, 3), False)
    one.give_up()
    first, *steps = one.explanation()
    assert (first.text, first.marks) == ("You gave up, so here is the proof.", one.marks)
    assert steps[0].title.startswith("A mine")


def test_a_press_on_a_number_acts_only_when_its_count_is_met():
    one = answer()
    for flag in (False, True):
        one.play((1, 2), flag)
    assert not one.found and not one.miss
    one.play((1, 3), False)
    one.play((1, 2), True)
    one.play((2, 2), True)
    with pytest.raises(InputError, match=r"^that flag is right; move to another cell$"):
        one.play((2, 3), True)
    one.play((3, 2), False)
    assert one.solved


def test_a_move_that_is_not_asked_for_is_no_miss():
    one = answer()
    one = answer_for(replace(one.drill, safe=frozenset()))
    with pytest.raises(InputError, match=r"^that is right, but this drill does not ask for it$"):
        one.play((1, 3), False)
    with pytest.raises(InputError, match=r"^dig a cell here$"):
        guessing().play((1, 1), True)
    assert not one.miss


def test_a_guessing_drill_takes_one_of_the_safest_cells_and_shows_the_odds():
    one = guessing()
    one.play((5, 1), False)
    *_, odds, safest = one.explanation()
    assert one.solved and safest.text == "The lowest risk is 25%, so dig one of the cells marked ?."
    assert [odds.marks[i].sign for i in sorted(odds.marks)] == ["50", "", "50", *["25"] * 4]

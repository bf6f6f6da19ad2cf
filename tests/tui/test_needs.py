"""Boards that need a technique, from the command line to the end of a lesson."""

import pytest

from minesweeper.coach.remarks import Role
from minesweeper.drills.answer import answer_for
from minesweeper.drills.course import LESSONS, first_position, walk_through
from minesweeper.drills.round_results import most_missed
from minesweeper.engine.level import LEVELS
from minesweeper.play import start
from minesweeper.play.dealing import Dealer
from minesweeper.proofs.techniques import Technique
from minesweeper.records.tries import Try
from minesweeper.school.pupil import level_needing
from minesweeper.tui.places import Train
from minesweeper.tui.train.lessons import LessonScreen
from tests.support.commands import run
from tests.support.drills import solve


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate --needs search", "'search' is no technique that a board can need"),
        ("generate --needs hole --random", "--needs does not go with --random"),
        ("play --needs hole --daily", "--needs does not go with --daily"),
        ("play --needs hole --first safe", "does not go with --needs"),
        ("play --needs hole --shape hex", "no hex board can be dealt to need hole"),
        ("generate --needs chain --shape hex", "no hex board can be dealt to need chain"),
        ("text --needs hole --resume", "--needs does not go with --resume"),
    ],
)
def test_what_clashes_is_refused(line, cause):
    assert cause in run(*line.split(), status=2).err


def test_text_play_deals_the_board_that_generate_prints():
    options = "beginner", "--needs", "1-2-1", "--seed", "3"
    code = run("generate", *options, "--start", "2,2", "--format", "code").out.strip()
    told = run("text", *options, "--style", "spoken", stdin="2 2\nboard\n").out
    given = run("text", "--board", code, "--style", "spoken", stdin="board\n").out
    assert "The hardest step that this board needs: 1-2-1 pattern." in told
    rows = [[line for line in out.splitlines() if "Row " in line] for out in (told, given)]
    assert rows[0] and rows[0] == rows[1]


def test_a_win_earns_xp_and_sets_the_level_but_no_best_time(store, time):
    level = LEVELS["intermediate"]
    session = start.needing_game(store, level, Technique.ONE_TWO)
    session.attend(True)
    Dealer(session, (5, 5)).work()
    board = session.record.board
    for cell in sorted({(x, y) for x in range(1, 17) for y in range(1, 17)} - set(board.mines)):
        time.wait(1)
        session.dig(cell)
    session.close()
    assert session.saver.award.xp > 0 and not session.saver.award.sets_record
    assert level_needing(store, Technique.HOLE, "square") == level


def test_a_round_offers_what_was_missed_most():
    results = [("1-1", True), ("1-1", True), ("hole", False), ("count", True)]
    tries = [Try(0, 0, "", Technique(name), 900, ok, 1000, "", 0) for name, ok in results]
    assert most_missed(tries) == Technique.HOLE
    assert most_missed([one for one in tries if one.solved]) == Technique.ONE_ONE


def play_until(pupil, words):
    while words not in pupil.text:
        if pupil.screen.answer.over or pupil.screen.remarks:
            pupil.press("space")
        else:
            solve(pupil)


@pytest.mark.parametrize("is_lesson", [True, False])
def test_a_lesson_and_a_round_end_with_a_key_for_a_board(player, is_lesson):
    pupil = player()
    if is_lesson:
        pupil.app.push(LessonScreen(pupil.app, None, 4))
    else:
        pupil.app.open(Train("1-1"))
    pupil.press("up")
    play_until(pupil, "Press P for a board of Beginner that needs it: 1-1 pattern.")
    assert "The hardest step that this board needs: 1-1 pattern." in pupil.press("p space")
    assert "this board needs: 1-1 pattern." in pupil.press("n space")


def test_the_first_lesson_shows_what_a_number_counts_and_what_a_flag_is():
    drill = first_position(LESSONS[0])
    _, counted, flag, proof = walk_through(LESSONS[0], answer_for(drill))
    [number] = (index for index, mark in proof.marks.items() if mark.role == Role.CLUE)
    assert set(counted.marks) == {number, *drill.position.grid.neighbours(number)}
    assert len(counted.marks) == 9 and drill.position.show[number] == 1
    assert flag.text.startswith("A flag marks a mine") and len(flag.marks) == 1

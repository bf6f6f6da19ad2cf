"""Hints and background work, as both front ends use them."""

import os
import sys
import time as real_time

import pytest

from minesweeper import Position
from minesweeper.coach.remarks import Remark
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.play import start
from minesweeper.play.background import Job, ask
from minesweeper.play.hints import Hints
from minesweeper.solver.analysis import Survey
from tests.support.positions import lattice
from tests.support.processes import children_of, is_running, wait_until
from tests.support.sessions import dealt, given

linux = pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")


def test_each_request_tells_more_until_the_position_changes(store):
    session = given(store)
    session.timeline.record = session.record._replace(kind=Kind.RANDOM)
    hints, said = Hints(session), []
    assert (hints.current(), session.timeline.assisted) == ((None, False), False)
    for _ in range(5):
        hints.request((5, 4))
        remark, more = hints.current()
        said.append((remark.text[:13], remark.safe, more))
    assert said[:2] == [("A safe move e", None, True), ("Look at the n", None, True)]
    assert said[2:] == [("The lit corne", (5, 3), True), *[("The lit 1 alr", (5, 3), False)] * 2]
    for expected in ("The lit corne", "Look at the n", "A safe move e", "A safe move e"):
        hints.back()
        assert hints.current()[0].text[:13] == expected
    assert [entry.move for entry in session.record.entries] == ["start", "hint"]
    hints.forget()
    assert hints.current() == (None, False)
    hints.request((1, 1))
    assert hints.current()[0].text == "A safe move exists."


def test_on_a_no_guess_board_the_first_hint_says_where_to_look(store):
    session = given(store)
    session.mark((5, 3))
    hints = Hints(session)
    hints.request((5, 4))
    text = "Look at the number at (3,2) first. One of your flags is wrong."
    assert hints.current()[0].text == text


def test_a_hint_is_for_the_cell_nearest_the_cursor(store):
    session = given(store, "...S...\n.......\n*.*.*.*\n.......\n")

    def answer(cursor):
        hints = Hints(session)
        for _ in range(3):
            hints.request(cursor)
        return hints.current()[0].safe

    assert (answer((1, 4)), answer((7, 4))) == ((2, 3), (6, 3))


def test_a_hint_before_the_first_dig_is_no_assistance(store):
    session = start.new_game(store, LEVELS["expert"], Kind.NORMAL)
    hints = Hints(session)
    hints.request((1, 1))
    assert hints.current() == (Remark("The first dig is always safe. Pick any cell."), False)
    assert not session.timeline.assisted


def test_a_hint_on_a_large_board_comes_later_unless_it_is_waited_for(store):
    session = dealt(store, "60x40", seed=1)
    patient, hasty = Hints(session), Hints(session)
    patient.request((1, 1), wait=True)
    assert patient.current()[0].text == "Look at the number at (2,1) first."
    hasty.request((1, 1))
    assert hasty.current() == (Remark("Thinking..."), False)
    job = hasty.job
    hasty.forget()
    wait_until(lambda: job.done)
    assert job.result is None


def test_a_quick_question_is_answered_at_once_and_a_tangled_one_exactly():
    assert ask(Position.parse("2x2x1\nH1\nH1"), Survey.odds).result.chances[5] == 0.5
    tangled = ask(lattice(17, 17, 60, 1), Survey.odds)
    assert not tangled.done
    wait_until(lambda: tangled.done)
    assert tangled.result.exact


def test_work_that_fails_gives_no_result():
    job = Job(int, "no number", inline=False)
    wait_until(lambda: job.done)
    assert job.result is None


@linux
def test_cancelling_ends_the_worker():
    others = set(children_of(os.getpid()))
    job = Job(real_time.sleep, 90, inline=False)
    wait_until(lambda: job._worker)
    (pid,) = set(children_of(os.getpid())) - others
    job.cancel()
    wait_until(lambda: job.done and not is_running(pid))


@linux
def test_a_job_that_is_cancelled_at_once_leaves_no_worker():
    others = set(children_of(os.getpid()))
    job = Job(real_time.sleep, 90, inline=False)
    job.cancel()
    wait_until(lambda: job.done)
    assert set(children_of(os.getpid())) <= others

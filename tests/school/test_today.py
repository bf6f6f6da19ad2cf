"""Today's rules, with no screen. The clock begins on Friday 2027-01-01, at 08:00 UTC."""

from itertools import count

import pytest

from minesweeper import generate
from minesweeper.clock import midnight_of
from minesweeper.drills.requests import FORMS, NewDrill, key_of
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.play import start
from minesweeper.records.record import Result
from minesweeper.records.tries import Try
from minesweeper.school.planning import level_for, plan_for
from minesweeper.school.today import (
    Activity,
    DayMark,
    Pick,
    Plan,
    Step,
    Today,
    keep_plan,
    kept_plan,
    note_pick_begun,
)
from tests.support.sessions import game_row, lose, win
from tests.support.stores import rewrite_game

pytestmark = pytest.mark.usefixtures("time")

YESTERDAY, DAY, TOMORROW = "2026-12-31", "2027-01-01", "2027-01-02"
BEGINNER, INTERMEDIATE, EXPERT = LEVELS.values()
TOKENS = count()


def plan(due="", activity=Activity.ROUND, subject="1-2"):
    """Each letter of `due` stands for a position."""
    return Plan(DAY, "beginner", "square", dict.fromkeys(due, ""), Pick(activity, subject, "", ""))


def drill(store, position, solved=True, technique="1-2", source="", day=DAY):
    token = next(TOKENS)
    store.add(Try(token, midnight_of(day) + token, position, technique, 900, solved, 1, source, 0))


def test_with_no_drill_due_the_day_has_a_step_fewer(store):
    assert Today(store, DAY, plan()).steps == [Step.DAILY, Step.PICK]
    assert Today(store, DAY, plan("a")).to_do == Today(store, DAY, None).to_do == list(Step)


@pytest.mark.parametrize("other", [{"source": "rush"}, {"source": "rush 7"}, {"day": YESTERDAY}])
def test_tries_in_a_rush_or_on_another_day_do_not_count(store, other):
    for position in "abcdef":
        drill(store, position, **other)
    today = Today(store, DAY, plan("a"))
    assert (today.to_do, today.due_results, today.round_left) == (list(Step), [], 5)


@pytest.mark.parametrize("first", [False, True])
def test_the_first_try_at_a_drill_is_its_score(store, first):
    drill(store, "a", solved=first)
    drill(store, "a", solved=not first)
    today = Today(store, DAY, plan("a"))
    assert (today.due_results, today.status()) == ([first], "1 of 3 done")


def test_a_round_counts_each_position_of_its_technique_once_and_none_that_was_due(store):
    for position in "abbc":
        drill(store, position)
    drill(store, "d", technique="1-1")
    assert Today(store, DAY, plan("a")).round_left == 3
    for position in "efgh":
        drill(store, position, solved=False)
    assert Today(store, DAY, plan("a")).to_do == [Step.DAILY]


def test_only_the_lesson_that_was_picked_will_do(store):
    picked = plan(activity=Activity.LESSON, subject="Flags")
    store.pass_lesson("Numbers")
    assert Step.PICK in Today(store, DAY, picked).to_do
    store.pass_lesson("Flags")
    assert Step.PICK not in Today(store, DAY, picked).to_do


@pytest.mark.parametrize(("day", "left"), [(YESTERDAY, True), (DAY, False)])
def test_a_replay_counts_on_the_day_that_it_was_watched(store, day, left):
    picked = plan(activity=Activity.REPLAY)
    note_pick_begun(store, day, picked.pick)
    note_pick_begun(store, DAY, plan(activity=Activity.PART).pick)
    assert (Step.PICK in Today(store, DAY, picked).to_do) == left


def test_the_first_try_at_a_daily_board_is_its_result(store, time):
    session = start.daily_game(store, BEGINNER)
    session.dig(session.game.board.start)
    assert Step.DAILY in Today(store, DAY, None).to_do
    lose(session)
    session.close()
    time.wait(60)
    win(start.daily_game(store, BEGINNER))
    today = Today(store, DAY, None)
    assert (today.daily.result, today.to_do) == (Result.LOST, [Step.DRILLS, Step.PICK])
    assert list(today.week.values())[-2:] == [DayMark.FREE, DayMark.PLAYED]
    assert Today(store, TOMORROW, None).daily is None


def test_a_plan_is_kept_only_for_its_day(store):
    keep_plan(store, plan("a"))
    assert (kept_plan(store, DAY), kept_plan(store, TOMORROW)) == (plan("a"), None)


def test_a_miss_is_planned_for_the_next_day_even_if_it_is_solved_before_the_plan_is_made(store):
    position = key_of(NewDrill(FORMS[2], 0).fill())
    drill(store, position, solved=False)
    drill(store, position, day=TOMORROW)
    assert [list(plan_for(store, day, []).due) for day in (DAY, TOMORROW)] == [[], [position]]


@pytest.mark.parametrize(
    ("second", "level"),
    [
        ({}, INTERMEDIATE),
        ({"level": EXPERT}, BEGINNER),
        ({"ms": 300_002}, BEGINNER),
    ],
)
def test_two_quick_unaided_wins_raise_the_daily_level(store, monkeypatch, second, level):
    first = game_row(level=INTERMEDIATE, ms=300_000)
    monkeypatch.setattr(store, "latest_wins", lambda *_: [first, first._replace(**second)])
    assert level_for(store) == level


@pytest.mark.parametrize(
    ("changes", "level"),
    [
        ({}, INTERMEDIATE),
        ({"origin": "imported"}, INTERMEDIATE),
        ({"assisted": 1}, BEGINNER),
        ({"repeated": 1}, BEGINNER),
        ({"result": "lost"}, BEGINNER),
    ],
)
def test_wins_raise_the_level_at_once_unless_they_had_help(store, changes, level):
    for _ in range(2):
        session = start.new_game(store, INTERMEDIATE, Kind.NORMAL)
        session.first_dig(generate("intermediate", seed=next(TOKENS)), Kind.NORMAL)
        win(session)
    store.backup.finish()
    rewrite_game(2, **changes)
    assert level_for(store) == level


def test_a_new_plan_changes_only_the_steps_that_are_not_begun(store):
    old, new = plan("a"), plan("bc", Activity.LESSON, "Flags")
    assert Today(store, DAY, old).with_begun_steps(new) == new
    drill(store, "a")
    assert Today(store, DAY, old).with_begun_steps(new) == new._replace(due=old.due)
    drill(store, "z")
    assert Today(store, DAY, old).with_begun_steps(new) == old


def test_a_lesson_that_was_opened_stays_put(store):
    old = plan(activity=Activity.LESSON, subject="Flags")
    note_pick_begun(store, DAY, old.pick)
    assert Today(store, DAY, old).with_begun_steps(plan()).pick == old.pick


def test_a_win_at_any_level_is_the_day_s_daily_board(store):
    lose(start.daily_game(store, BEGINNER))
    win(start.daily_game(store, INTERMEDIATE))
    assert Today(store, DAY, plan()).daily.level == INTERMEDIATE

"""Each millisecond of a win goes to one part."""

from functools import cache
from itertools import accumulate
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.engine.level import Kind
from minesweeper.records.record import Device
from minesweeper.records.timeline import Timeline
from minesweeper.skills.account import Click, Part, account_of
from tests.support.pupils import moves_of, played

BEFORE_A_MOVE = (Part.READING, Part.SEARCHING, Part.PATTERNS, Part.GUESSING)


@cache
def a_win(**changes):
    return Timeline(played(moves_of(1, "beginner"), Random(1))._replace(**changes))


def clicks_of(waits_and_parts):
    waits, parts = zip(*waits_and_parts, strict=True)
    return list(map(Click, range(len(waits)), accumulate(waits), parts))


@given(st.lists(st.tuples(st.integers(0, 5000), st.sampled_from([Part.IDLE, *BEFORE_A_MOVE]))))
def test_the_parts_add_up_to_the_time(earlier):
    clicks = clicks_of([*earlier, (100, Part.READING)])
    assert account_of(a_win(), clicks).total_ms == clicks[-1].ms


def test_an_idle_click_costs_two_beats_at_most_and_the_rest_goes_to_the_next_move():
    plain = [(100, Part.READING)] * 4
    clicks = clicks_of([*plain, (150, Part.IDLE), (900, Part.IDLE), (100, Part.PATTERNS)])
    account = account_of(a_win(), clicks)
    assert (account.ms[Part.IDLE], account.ms[Part.PATTERNS]) == (350, 700)
    assert (account.clicks[Part.IDLE], account.worst_steps[Part.IDLE]) == (2, 4)


@pytest.mark.parametrize(
    ("device", "kind", "is_alike"),
    [
        (Device.MOUSE, Kind.NORMAL, True),
        (Device.MOUSE, Kind.EASY, False),
        (Device.USUAL, Kind.NORMAL, False),
    ],
)
def test_only_the_mouse_on_a_usual_board_is_like_the_field(device, kind, is_alike):
    account = account_of(a_win(device=device, kind=kind), clicks_of([(100, Part.READING)]))
    assert account.is_like_the_field == is_alike

"""The machine sleeps in mid-game, or its clock is put right."""

import pytest

from minesweeper.records.record import Flaw
from minesweeper.text.round import Round
from minesweeper.text.styles import STYLES
from tests.support.sessions import given, unfinished, win

LEAPS = [(3600, Flaw.BREAK), (6, Flaw.BREAK), (3, Flaw.NONE), (-3600, Flaw.NONE)]


@pytest.mark.parametrize(("leap", "flaw"), LEAPS)
def test_the_winning_key_comes_straight_after_a_leap(player, time, leap, flaw):
    game = player(given)
    game.dig(5, 3)
    time.wait(2)
    time.leap(leap)
    game.screen.session.dig((5, 4))
    (row,) = game.store.games()
    assert (row.result, row.ms, row.flaw) == ("won", 2000, flaw)


@pytest.mark.parametrize(("leap", "flaw"), LEAPS)
def test_the_winning_line_comes_straight_after_a_leap(store, time, monkeypatch, leap, flaw):
    def lines():
        yield ["3", "5"]
        time.leap(leap)
        yield ["4", "5"]

    typed = lines()
    monkeypatch.setattr("minesweeper.text.round.prompt", lambda _: next(typed))
    Round(given(store), STYLES["classic"]).play()
    assert [(row.result, row.flaw) for row in store.games()] == [("won", flaw)]


@pytest.mark.parametrize(
    ("leaps", "is_best"), [([3600], False), ([-3600, 600], False), ([3, 3, 3], True)]
)
def test_each_leap_is_judged_alone(player, time, leaps, is_best):
    game = player(unfinished)
    for leap in leaps:
        time.leap(leap)
        game.press("left")
    assert win(game.screen.session, 9000).saver.award.best == is_best


def test_a_sleep_before_the_clock_runs_is_no_break(store, time):
    session = given(store)
    time.leap(3600)
    session.tick()
    time.leap(3600)
    session.attend(True)
    session.dig((5, 3))
    assert session.record.flaw == Flaw.NONE


def test_a_stopped_process_is_timed_in_full(store, time):
    """Under SIGSTOP both clocks go on."""
    session = given(store)
    session.attend(True)
    time.wait(3600)
    session.dig((5, 3))
    assert (session.record.entries[-1].ms, session.record.flaw) == (3_600_000, Flaw.NONE)

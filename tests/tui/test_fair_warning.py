"""A player who stops the clock is told at once what that costs."""

import pytest

from minesweeper.play.hints import Hints
from minesweeper.tui.terminal.events import Signal
from tests.support.sessions import given, unfinished

NEWS = "No best time for this game"


@pytest.mark.parametrize("key", ["?", "p", "esc"])
def test_stopping_the_clock_says_that_the_best_time_is_gone(player, key):
    assert NEWS in player(unfinished).press(key)


def test_it_is_said_once(player):
    game = player(unfinished)
    assert NEWS not in game.press("p p")
    assert NEWS not in game.press("?")


def test_it_is_said_after_the_program_was_suspended(player):
    game = player(unfinished)
    game.display.suspend = lambda: None
    assert NEWS in game.send(Signal.SUSPEND)


def hinted(store):
    session = unfinished(store)
    Hints(session).request((1, 1), wait=True)
    return session


@pytest.mark.parametrize("session_from", [given, hinted])
def test_it_is_not_said_where_no_best_time_was_possible(player, session_from):
    assert NEWS not in player(session_from).press("p")

"""The player sets the game up as they are used to: no flags, no left chord, their own zoom."""

from functools import partial

import pytest

from minesweeper.engine.show import FLAG, HIDDEN, OPEN
from minesweeper.play import start
from minesweeper.tui.application import Application
from minesweeper.tui.places import Play
from minesweeper.tui.settings.preferences import Preferences
from minesweeper.tui.terminal.events import Signal
from tests.support.sessions import given
from tests.tui.test_mouse import MINE, NUMBER, SAFE, do, pressed


def test_with_no_flags_nothing_flags_and_the_game_says_why_once(player):
    grid = "S....\n.....\n...*.\n...*.\n.....\n....*\n"
    game = player(partial(given, grid=grid), no_flags=True, auto_flag=True)
    assert "flag" not in game.lines[-1]
    assert "Flags are off" in game.click_cell(*MINE, "right")
    assert "Flags are off" not in game.press("f") + game.press("m")
    game.app.preferences.flag_mode = True
    assert do(game, "+l -l", SAFE) == ["dig"]


def test_with_no_flags_an_earlier_flag_still_comes_off(player, store):
    session = given(store)
    session.mark(SAFE)
    session.close()
    game = player(start.resumed_game, no_flags=True, question_marks=True)
    assert game.screen.game.at(*SAFE) == FLAG
    game.click_cell(*SAFE, "right")
    assert game.screen.game.at(*SAFE) == HIDDEN


@pytest.mark.parametrize("chord", ["+m -m", "+l +r -l -r", "space"])
def test_a_left_click_that_never_chords_is_wasted_and_the_other_ways_chord(player, chord):
    game = player(given, left_click_chords=False)
    game.click_cell(*MINE, "right")
    do(game, "+l", NUMBER)
    assert pressed(game) == set()
    do(game, "-l", NUMBER)
    assert (game.screen.game.at(*SAFE), game.screen.session.timeline.clicks.left) == (HIDDEN, 2)
    if chord == "space":
        game.press(chord)
    else:
        do(game, chord, NUMBER)
    assert game.screen.game.at(*SAFE) in OPEN


def test_the_zoom_is_remembered_in_the_next_run(player, store):
    game = player(given, size=(200, 55))
    game.press("- - n")
    game.display.read = lambda wait: Signal.HANG_UP
    Application(game.display, Preferences({})).run(store, Play(given(store)))
    assert game.display.frame.look.zoom == -2


def test_a_flag_that_no_flags_refuses_is_no_click(player):
    game = player(given, no_flags=True)
    game.click_cell(*MINE, "right")
    game.press("f")
    assert game.screen.session.timeline.clicks[:3] == (1, 0, 0)


def test_a_loss_in_competition_still_shows_why(player):
    game = player(given, competition=True)
    assert "off in competition" in game.press("i")
    assert "Press I to see why" in game.dig(4, 3)
    assert "step 1" in game.press("i")

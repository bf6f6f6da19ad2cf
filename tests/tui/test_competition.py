"""The player turns competition on, and every aid is off."""

import pytest

from minesweeper.records.timeline import Timeline
from tests.support.sessions import given, grant_xp


def test_competition_is_a_flag_for_one_run(terminal, home):
    game = terminal("play", "--competition")
    game.wait_for("competition")
    game.press("i", then="off in competition")
    assert not (home / "settings.toml").exists()


def test_no_stray_key_spoils_a_game_in_competition(player, store):
    grant_xp(store, 5000)
    game = player(given, competition=True, auto_flag=True)
    game.dig(5, 3)
    for key in "ioupe":
        assert "off in competition" in game.press(key)
    assert [entry.move for entry in game.screen.session.record.entries] == ["start", "dig"]
    assert game.screen.session.stopwatch.running
    assert "hint" not in game.press("left")


@pytest.mark.parametrize("competition", [True, False])
def test_competition_offers_nothing_that_is_off(player, competition):
    game = player(given, size=(120, 50), competition=competition)
    assert ("Tab next" in game.text) != competition
    menu = player(size=(120, 50), competition=competition)
    menu.click_on("Help")
    for text in (game.press("? tab"), menu.press("tab")):
        assert "f * Flag" in text
        for words in ("unfinished", "flag around", "click flags", "Hint", "Odds", "Undo", "Pause"):
            assert (words in text) != competition, words


@pytest.mark.parametrize("key", ["tab", "shift-tab", "m"])
def test_competition_has_no_jumps_and_no_flag_mode(player, key):
    game = player(given, competition=True)
    cursor = game.screen.view.cursor
    assert "off in competition" in game.press(key)
    assert (game.screen.view.cursor, game.app.preferences.flag_mode) == (cursor, False)


def test_a_click_digs_in_competition_whatever_mode_was_left_on(player):
    game = player(given, competition=True)
    assert "click digs" not in game.click_on("Mines")
    assert not game.app.preferences.flag_mode
    game.app.preferences.flag_mode = True
    assert "click flags" not in game.click_cell(5, 3)
    assert game.screen.game.at(5, 3) == 2


def test_flagging_a_number_in_competition_is_a_wasted_click(player, store):
    game = player(given, competition=True)
    game.click_cell(3, 3, "right")
    assert "Mines 2" in game.press("f")
    assert Timeline(game.store.load(1)).clicks.right == 2
    assert "Mines 1" in game.click_cell(4, 3, "right")


def test_a_chord_that_begins_with_the_right_button_wastes_no_click_in_competition(player):
    game = player(given, competition=True)
    for phase in ("press", "release"):
        game.send(game.mouse(3, 3, "right", phase), game.mouse(3, 3, "left", phase))
    assert [entry.move for entry in game.screen.moves()] == ["start", "chord"]

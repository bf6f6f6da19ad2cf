"""The player picks a game or a setting from the menus."""

from unittest.mock import Mock

import pytest

from minesweeper.tui.drawing.themes import THEMES
from tests.scripts import stress
from tests.support.commands import SMALL
from tests.support.sessions import given, unfinished, win


def test_the_menu_remembers_the_last_choice(player):
    assert "Beginner · no guess" in player().press("enter")
    menu = player()
    menu.click_on("Options")
    assert "Expert · random" in menu.press("right right down left left enter")
    assert "Expert · random" in player().press("enter")


def test_leaving_a_screen_cancels_each_of_its_jobs(player):
    menu = player()
    menu.click_on("Options")
    screen, jobs, take = menu.screen, [Mock(done=False), Mock(done=False)], Mock()
    screen.own(jobs[0])
    screen.when_done(jobs[1], take)
    menu.press("esc")
    jobs[1].done = True
    screen.tick()
    assert not take.called
    assert [job.cancel.call_count for job in jobs] == [1, 1]


def test_a_custom_level_is_checked_as_it_is_typed(player):
    menu = player()
    menu.click_on("Custom")
    assert "1 to 11 mines" in menu.type("4x3/12")
    assert "Custom board" in menu.press("enter")
    assert "4 wide, 3 high, 1 mine" in menu.press("backspace")
    assert "4x3/1" in menu.press("enter")


def test_a_code_may_be_pasted_over_two_lines(player):
    menu = player()
    menu.click_on("Board code")
    menu.send(*"5x4:0,0,u000", "enter", *"42", "enter")
    assert str(menu.screen.game.board) == SMALL.strip()


def test_a_game_left_by_a_slip_can_be_continued(player):
    game = player(given)
    game.click_cell(4, 3, "right")
    assert "is kept" in game.press("n")
    game.press("f esc")
    assert "Mines 1" in game.click_on("Earlier game")
    assert game.screen.game.at(1, 1) == 0


def test_settings_change_in_the_game_and_help_shows_the_keys_as_bound(player):
    menu = player()
    menu.click_on("Theme")
    menu.click_on("Keys")
    assert "only key" in menu.press("down enter u")
    menu.press("enter x + w")
    later = player(given)
    assert later.display.frame.look.palette == THEMES["light"]
    assert "X flag" in later.text
    assert "x w Flag" in later.press("? tab")
    assert "Up k 8 Move up" in later.text


def test_a_broken_settings_file_does_not_stop_play(player, home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "\\u001b[2J"')
    game = player(given)
    assert "'\\x1b[2J' is no theme" in game.text
    assert "Mines 1" in game.click_cell(4, 3, "right")


def test_a_key_is_not_taken_from_a_command_in_silence(player, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys]\nflag = "q"\n')
    assert "no key is left for quit" in player().text


def test_every_glyph_has_an_ascii_stand_in(player, store):
    win(unfinished(store), 1000)
    for item in ("Records", "History", "Theme", "Today", "Custom", "Expert"):
        menu = player(unicode=False, theme="classic")
        assert "?" not in (menu.text + menu.click_on(item)).replace("? help", "")


@pytest.mark.sweep
def test_random_input_reaches_the_screens_and_harms_nothing():
    seen, _ = stress.stress(8000)
    assert len(stress.SCREENS - set(seen)) <= 2
    assert stress.check_database() > 5

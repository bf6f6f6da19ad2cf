"""Skills, and the line after a win."""

from itertools import product
from random import Random

import pytest

from minesweeper.tui.screen import MenuItem
from tests.support.drills import solve
from tests.support.pupils import moves_of, played
from tests.support.sessions import given
from tests.support.stores import fill, import_records


@pytest.fixture
def skills(player):
    def open_for(size=(80, 24), level="intermediate", **faults):
        menu, dice = player(), Random(1)
        import_records(menu.store, *(played(moves_of(n, level), dice, **faults) for n in range(7)))
        menu.click_on("Skills")
        menu.resize(*size)
        return menu

    return open_for


def test_it_opens_with_the_cost_whose_keys_show_it_and_drill_it(skills):
    screen = skills(level="expert", hinted="1-1")
    assert (
        "What costs you most, in your last 7 Expert games › 1-1 pattern It came up" in screen.text
    )
    assert "Costliest: a hint for the " in screen.press("r") and "paused" in screen.text
    assert "Technique Plain Miss Hint" in screen.press("esc tab")
    assert "drill 1 of" in screen.press("tab enter")
    assert screen.screen.answer.drill.technique == "1-1"


def test_a_gamble_is_shown_in_a_replay(skills):
    screen = skills(level="expert", style="gambles")
    assert "› Gambles You guess" in screen.text
    assert "a guess while other cells were provably safe" in screen.press("enter")


def test_each_item_can_be_reached_and_seen_at_any_size(skills):
    screen = skills(level="expert", slow="1-1")
    for size, item in product([(80, 24), (40, 12), (20, 7), (200, 55)], screen.screen.items):
        assert f"› {item.label}"[:17] in screen.resize(*size)
        screen.press("down")


def test_with_no_games_there_is_no_case_to_show(player):
    menu = player()
    assert "› one-number" in menu.click_on("Skills") and "not met yet" in menu.text
    assert "cost you nothing" in menu.press("r")


def test_each_part_of_the_time_has_a_key_that_practises_it_and_leads_back(skills):
    screen = skills((120, 40))
    ways = {
        "Extra moves": "3BV",
        "Idle clicks": "Clicks that did nothing",
        "Reading": "Rush",
        "Searching": "You had to search here",
        "Patterns": "drill 1 of",
        "Guessing": "Guessing well",
    }
    for part, words in ways.items():
        assert words in screen.click_on(f" {part} ")
        assert "In your best wins you spend" in screen.press("esc")
    assert "The race starts" in screen.click_on(" Tempo ")


def test_a_player_who_flags_has_drills_in_clicking_and_a_case_of_extra_moves(skills):
    screen = skills((120, 40), style="flags first")
    assert "Dig every safe cell in" in screen.click_on(" Extra moves ")
    assert "on moves that the board does not need." in screen.press("esc r")


def test_a_part_is_shown_in_a_replay_and_the_arrows_change_the_level(skills):
    screen, dice = skills(), Random(1)
    assert "Here you spent time on the moves that the board needs." in screen.press("home r")
    import_records(screen.store, played(moves_of(1, "beginner"), dice))
    screen.press("esc esc")
    assert "‹ Intermediate ›" in screen.click_on("Skills")
    assert "1 Beginner game so far" in screen.press("right")


def test_the_advice_comes_from_the_latest_games_before_the_older_are_studied(player):
    menu = player()
    fill(menu.store, 90, ("beginner",))
    menu.patient = False
    menu.app.open(MenuItem.SKILLS)
    menu.wait_for("in your last 50 Beginner games")
    assert len(menu.screen._report.games) == 50 and "Studying your games" in menu.text
    menu.press("end")
    menu.patient = True
    assert "Studying" not in menu.press("up") and "› count" in menu.text
    assert len(menu.screen._report.games) > 50


def test_a_win_names_its_costliest_moment_and_one_key_drills_it(player, time):
    game = player(lambda store: given(store, "S....\n.....\n.*.*.\n"))
    for seconds, x in ((6, 3), (1, 1), (1, 5)):
        time.wait(seconds)
        game.dig(x, 3)
    assert "Costliest: 6.0 s on the 1-1 pattern at (3,3). X drills it." in game.text
    assert "drill 1 of 1" in game.press("x")
    assert "Right!" in solve(game)

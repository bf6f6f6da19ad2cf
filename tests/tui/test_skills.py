"""Skills, and the line after a win."""

from functools import cache
from random import Random

import pytest

from tests.support.drills import solve
from tests.support.pupils import moves_of, played
from tests.support.sessions import given
from tests.support.stores import import_records

game_of = cache(moves_of)


@pytest.fixture
def skills(player):
    def open_for(size=(80, 24), **faults):
        menu, dice = player(), Random(1)
        import_records(menu.store, *(played(game_of(n), dice, **faults) for n in range(7)))
        menu.click_on("Skills")
        menu.resize(*size)
        return menu

    return open_for


def test_it_opens_with_the_cost_whose_keys_show_it_and_drill_it(skills):
    screen = skills(hinted="1-1")
    assert "What costs you most, in your last 7 games › 1-1 pattern It came up" in screen.text
    assert "Rush, best 0" in screen.text
    assert ": hint." in screen.press("r") and "paused" in screen.text
    assert "Technique Plain Miss Hint" in screen.press("esc tab")
    assert "drill 1 of" in screen.press("tab enter")
    assert screen.screen.answer.drill.technique == "1-1"


def test_a_habit_is_shown_in_a_replay(skills):
    screen = skills(style="gambles")
    assert "› Gambles You guess" in screen.text
    assert "A gamble for speed" in screen.press("enter")


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (20, 7), (200, 55)])
def test_each_item_can_be_reached_and_seen_at_any_size(skills, size):
    screen = skills(size, slow="1-1")
    for item in screen.screen.items:
        assert f"› {item.label}"[:17] in screen.text
        screen.press("down")


def test_an_arrow_crosses_to_the_other_column(player):
    menu = player()
    assert "› one-number" in menu.click_on("Skills") and "not met yet" in menu.text
    assert "› overlap" in menu.press("right right") and "› one-number" in menu.press("left")
    assert "cost you nothing" in menu.press("r")


def test_a_win_names_its_costliest_moment_and_one_key_drills_it(player, time):
    game = player(lambda store: given(store, "S....\n.....\n.*.*.\n"))
    for seconds, x in ((6, 3), (1, 1), (1, 5)):
        time.wait(seconds)
        game.dig(x, 3)
    assert "Costliest: 6.0 s on the 1-1 pattern at (3,3). X drills it." in game.text
    assert "drill 1 of 1" in game.press("x")
    assert "Right!" in solve(game)

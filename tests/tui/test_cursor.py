"""The player moves about the board: by steps, by Tab, and to a typed cell."""

from functools import partial

import pytest

from minesweeper.tui.terminal.events import Paste
from tests.support.sessions import given


@pytest.mark.parametrize(
    ("keys", "cell"),
    [
        ("left up", (1, 1)),
        ("l d right j s", (4, 3)),
        ("end pagedown right down", (5, 4)),
        ("$ } ^", (1, 4)),
        ("j j shift-right", (4, 3)),
        ("j j L L H", (3, 3)),
        ("tab", (3, 2)),
        ("shift-tab", (5, 2)),
        ("shift-tab tab", (3, 2)),
        ("g 5 , 2 enter", (5, 2)),
        ("g 9 , 9 enter esc", (1, 1)),
        ("3 3 9 6 2 1 7 4 8", (2, 2)),
        ("9 1 1 1 1 5 0", (1, 4)),
        ("ы в σ δ і", (3, 4)),
        ("Ы", (1, 4)),
    ],
)
def test_travel(player, keys, cell):
    assert "({},{})".format(*cell) in player(given).press(keys)


def test_wrapping(player):
    assert "(5,4)" in player(given, wrap=True).press("left up")


def test_with_the_caps_lock_setting_a_capital_takes_one_step(player):
    assert "(5,1)" in player(given).press("D")
    assert "(2,2)" in player(given, caps_lock=True).press("D Ы")


def tabs(game, count):
    return [(game.press("tab"), game.screen.view.cursor)[1] for _ in range(count)]


def test_tab_works_outwards_from_the_last_move(player):
    game = player(partial(given, grid="S......\n.......\n*.*.*.*\n.*.*.*.\n"))
    game.go_to(7, 3)
    game.press("f")
    assert tabs(game, 4) == [(7, 2), (6, 2), (5, 2), (4, 2)]


def test_without_flags_tab_passes_only_the_numbers_that_the_player_has_worked_out(player):
    grid = "S......\n.......\n*.*.*.*\n.*.*.*.\n"
    game = player(partial(given, grid=grid))
    game.dig(2, 3)
    assert {(1, 2), (2, 2)}.isdisjoint(tabs(game, 9))
    assert {(3, 2), (3, 3), (3, 4)} <= set(tabs(player(given), 5))  # Full, but not by their doing.


def test_a_paste_goes_into_a_field_or_nowhere(player):
    game = player(given)
    assert "(1,1)" in game.send(Paste("jjlq"))
    assert "(4,2)" in game.send("g", Paste("4,2\n"), "enter")

"""The rule of the board at hand, how far a lost game came, and a keyboard that does nothing."""

import re
from functools import partial

import pytest

from minesweeper import generate
from minesweeper.engine.level import levels_of
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.play import start
from minesweeper.tui.places import Edit, Replay, Train
from minesweeper.tui.screen import MenuItem
from tests.support.sessions import given

ADVICE = "Switch your keyboard to English."


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if shape != SQUARE])
def test_each_help_gives_the_rule_of_the_shape_at_hand(player, shape):
    board = generate(levels_of(shape)["beginner"], seed=1)
    game = player(partial(start.given_game, board=board), size=(80, 30))
    session = game.screen.session
    texts = [game.press("?")]
    session.dig(min(board.mines))
    for route in (
        Replay(session.record),
        Edit(session.game.previous_position()),
        Train(shape=shape),
    ):
        game.app.open(route)
        texts.append(game.press("up ?"))
    game.store.remember(shape=shape)
    game.app.open(MenuItem.START)
    texts.append(game.press("?"))
    game.press("esc")
    texts.append(game.click_on("Help"))
    for text in texts:
        assert SHAPES[shape].about in text
        assert "mines around it" not in text


def test_the_menu_gives_the_rule_of_the_shape_that_is_chosen(player, store):
    assert "mines around it" in player().text
    store.remember(shape="knight")
    menu = player()
    assert "knight's move away" in menu.text
    menu.resize(200, 55)
    assert "mines around it" not in menu.click_on("More")
    assert "knight's move away" in menu.text


def test_help_in_a_square_game_keeps_its_rule_whatever_is_chosen(player, store):
    store.remember(shape="knight")
    assert "mines around it" in player(given).press("?")


def test_a_loss_and_its_lines_to_share_give_one_percentage(player):
    game = player(given, counters=False)
    assert re.search(r"You dug (\d+)%", game.dig(4, 3))[1] == "88"
    assert "88% cleared" in game.press("y")
    game.press("esc u")
    assert "You won, as practice" in game.dig(5, 3) + game.dig(5, 4)
    assert "88% cleared" in game.press("y")


@pytest.mark.parametrize(
    ("letter", "keys"), list(zip("ㄹ한כبดัｆ", ["", "", "p", "?", "e", "esc", ""], strict=True))
)
def test_a_letter_of_an_unknown_layout_is_explained_once(player, letter, keys):
    game = player(given)
    game.press(keys)
    assert ADVICE in game.send(letter, letter)
    assert ADVICE not in game.press("up")
    assert ADVICE not in game.send(letter)


def test_a_letter_that_is_known_or_bound_or_typed_into_a_field_gets_no_advice(player):
    game = player(given, **{"keys.pause": ["ㄹ"]})
    assert not any(ADVICE in game.send(letter) for letter in "zéжφㄹ")
    menu = player()
    menu.click_on("Board code")
    assert ADVICE not in menu.send("כ")

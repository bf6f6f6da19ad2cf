"""The odds on the board, and their legend."""

import pytest

from minesweeper import Position
from minesweeper.tui.places import Edit
from tests.support.naive import all_cells
from tests.support.sessions import given

CORNER = "S*......\n........\n........\n.....*..\n.*....*.\n....*...\n"


@pytest.fixture(params=["game", "editor"])
def odds(request, player):
    """A 1 in the corner: a mine in three cells, and four in the other 44."""
    game = player(lambda store: given(store, CORNER))
    if request.param == "game":
        game.press("o")
    else:
        game.app.open(Edit(game.screen.game.position))
        game.press("up")
    return game


def test_the_figure_of_the_cells_away_from_numbers_is_said_once(odds):
    heated = {cell for cell in all_cells(8, 6) if odds.cell(*cell)[1][1].startswith("heat")}
    assert heated == {(2, 1), (1, 2), (2, 2)}
    assert "Cells that touch no number have 9.1%" in odds.text
    text = odds.press("right right right")
    assert "like all that touch no number" in text and "Cells that" not in text


def test_the_legend_lists_only_what_is_on_the_board(odds):
    assert "25-39%" in [line.strip() for line in odds.lines]


def test_a_band_leaves_the_legend_once_flags_cover_it(player):
    game = player(lambda store: given(store, CORNER))
    assert "25-39%" in game.press("o right f down f")
    assert "25-39%" not in game.press("left f")


def test_far_cells_that_are_certain_keep_their_sign(player):
    game = player()
    game.app.open(Edit(Position.parse("9x2x1\n1HHHHHHHH\nHHHHHHHHH")))
    assert "plain cell" not in game.press("up")
    assert game.cell(9, 2)[0] == "✓"

"""The public types are one family, whichever way a value was made."""

import copy
import pickle

import pytest
from hypothesis import given

from minesweeper import Board, Game, InputError, Position, generate
from minesweeper.engine import position
from tests.support.strategies import shaped_positions


def test_each_value_that_the_interface_gives_has_the_public_type():
    board = generate(seed=1)
    game = Game(board)
    game.reveal(*board.start)
    for one in (board, game.board, Board.parse(board.code), pickle.loads(pickle.dumps(board))):
        assert isinstance(one, Board) and one == board and hash(one) == hash(board)
    for one in (game.position, copy.copy(game).position, Position.parse(str(game.position))):
        assert isinstance(one, Position) and one == game.position


@given(shaped_positions())
def test_a_stored_position_is_read_back_strictly(shown):
    for one in (shown, shown._replace(mines=0)):
        assert position.Position.from_text(str(one)) == one
        assert position.Position.from_text(str(one).replace("\n", " ")) == one


@pytest.mark.parametrize(
    "text", ["2x1x1 H", "2x1x1 HH HH", "2x1x1 H.", "Mine: 2x1x1 HH", "2x1x2 HH"]
)
def test_the_strict_reader_guesses_nothing(text):
    with pytest.raises(InputError):
        position.Position.from_text(text)

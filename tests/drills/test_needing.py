import pytest

from minesweeper.drills.needing import deal_needing
from minesweeper.engine.game import Game
from minesweeper.engine.level import LEVELS, parse_level
from minesweeper.errors import InputError, NoBoardError
from minesweeper.generator.deal import finish
from minesweeper.generator.draw import source_of
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.solver.analysis import survey


def dealt(level, technique, seed, start=None):
    return finish(deal_needing(level, technique, start, source_of(seed)))


def hardest_step(board):
    """Of a game that digs one cell at a time, by the easiest proof."""
    game = Game(board)
    game.reveal(*board.start)
    used = set()
    while game.status == "playing":
        view = survey(game.position)
        proof = Prover(view).prove(view.safe, 0)
        used.add(proof.technique)
        game.reveal(*board.grid.cell(proof.cell))
    assert game.status == "won"
    return max(used, key=list(Technique).index)


@pytest.mark.parametrize("technique", TAUGHT)
def test_the_hardest_step_is_the_one_that_was_asked_for(technique):
    board = dealt(LEVELS["intermediate"], technique, 1, (3, 4))
    assert (board.level, board.start) == (LEVELS["intermediate"], (3, 4))
    assert hardest_step(board) == technique


@pytest.mark.parametrize("shape", ["hex", "torus", "knight"])
def test_other_shapes_can_need_a_technique(shape):
    board = dealt(parse_level("beginner", shape), Technique.OVERLAP, 1)
    assert hardest_step(board) == Technique.OVERLAP


def test_a_seed_repeats_its_board():
    first, again, other = (dealt(LEVELS["beginner"], Technique.ONE_TWO, n).bits for n in (1, 1, 2))
    assert first == again != other


def test_a_named_pattern_is_refused_on_hexagons():
    with pytest.raises(InputError, match="no hex board can be dealt to need 1-1; use one-number"):
        dealt(parse_level("beginner", "hex"), Technique.ONE_ONE, 1)


def test_the_search_ends_where_there_is_no_such_board():
    with pytest.raises(NoBoardError, match="that needs hole; try another size"):
        dealt(parse_level("4x4/1"), Technique.HOLE, 1)

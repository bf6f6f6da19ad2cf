import pickle

import pytest

from minesweeper import Board, Game, InputError, analyze, generate
from minesweeper.cli.hint_json import steps_json
from minesweeper.clicks.fewest import fewest_clicks
from minesweeper.engine.grid import grid_of
from minesweeper.engine.level import parse_level
from minesweeper.engine.position import Position
from minesweeper.engine.shapes import SHAPES, Shape
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.play.start import given_game, resumed_game
from minesweeper.proofs.prover import Prover
from minesweeper.records.stored import fingerprint
from minesweeper.solver.analysis import survey
from minesweeper.storage.store import Store
from tests.support import naive
from tests.support.proof_check import check_proof

CROSS = Shape("A cell touches four.", ((0, -1), (-1, 0), (1, 0), (0, 1)), (10, 30, 60), wraps=True)


@pytest.fixture
def cross(monkeypatch):
    monkeypatch.setitem(SHAPES, "cross", CROSS)


def proven_moves(game):
    """Each safe cell that the prover finds, with its proof checked by the naive model."""
    while game.status == "playing":
        position = game.position
        view = survey(position)
        proof = Prover(view).prove(view.safe, position.grid.index(1, 1))
        cell = position.grid.cell(proof.cell)
        assert not check_proof(position, steps_json(proof, position), cell, False)
        yield cell, proof


@pytest.mark.parametrize("shape", [*naive.SHAPES[1:], "cross"])
def test_a_shape_deals_solves_proves_and_is_stored(cross, shape):
    board = generate("beginner", seed=3, logic="hard", shape=shape)
    assert not naive.clears(board, pairs=True)
    assert board.three_bv == naive.three_bv(board) >= fewest_clicks(board).clicks
    store = Store()
    given_game(store, board)
    store.close()
    session = resumed_game(store := Store())
    assert session.game.board == board
    for cell, _ in proven_moves(session.game):
        session.dig(cell)
    store.close()
    (row,) = store.games()
    assert (str(row.level), row.result) == (f"{shape} beginner", "won")
    assert read_record(write_record(store.load(row.id))).board == board


@pytest.mark.parametrize("shape", naive.SHAPES)
def test_each_step_of_a_shape_has_its_step_back(shape):
    steps = SHAPES[shape].steps
    assert {(-dx, -dy) for dx, dy in steps} == set(steps)


@pytest.mark.parametrize("shape", naive.SHAPES[1:])
@pytest.mark.parametrize("size", [(30, 16), (13, 11)])
def test_a_large_grid_has_the_neighbours_of_the_model(shape, size):
    grid = pickle.loads(pickle.dumps(grid_of(*size, shape)))
    for cell in naive.all_cells(*size):
        index = grid.index(*cell)
        assert set(map(grid.cell, grid.neighbours(index))) == naive.neighbours(cell, *size, shape)
        for step in grid.shape.steps:
            moved = grid.mover(step)(1 << index)
            assert moved == (1 << grid.step_from(index, step)) & grid.all_bits


def test_the_same_mines_on_another_shape_are_another_board():
    boards = [Board(5, 4, [(2, 2)], shape=shape) for shape in naive.SHAPES]
    assert len(set(boards)) == len(set(map(fingerprint, boards))) == 4
    assert [Board.from_code(board.code) for board in boards] == boards
    assert boards[1].code == f"hex:{boards[0].code}"
    assert str(boards[1]) == f"shape: hex\n{boards[0]}"


def test_a_named_level_has_its_shapes_own_mines_and_a_size_keeps_its_own():
    assert parse_level("expert", "torus").mines == 128
    assert parse_level("30x16/99", "torus").mines == 99
    assert parse_level(str(parse_level("b", "KNIGHT"))) == (9, 9, 14, "knight")


@pytest.mark.parametrize(
    ("size", "shape", "cause"),
    [
        ((2, 9), "torus", "3 or more"),
        ((9, 2), "torus", "3 or more"),
        ((1, 9), "knight", "no cell touches another"),
        ((2, 2), "knight", "no cell touches another"),
        ((9, 9), "round", "not a shape; use square, hex, torus, knight"),
    ],
)
def test_what_makes_no_sense_is_refused(size, shape, cause):
    with pytest.raises(InputError, match=cause):
        Board(*size, [(1, 1)], shape=shape)
    with pytest.raises(InputError, match=cause):
        generate("{}x{}/1".format(*size), shape=shape)


@pytest.mark.parametrize("shift", range(9))
def test_a_pattern_is_named_across_a_seam(shift):
    rows = ["HHHHHHHHH", "HHHHHHHHH", "???555???", "?????????"]  # They still need 1, 2 and 1.
    slid = [row[shift:] + row[:shift] for row in rows]
    view = survey(Position.from_rows(slid, None, "torus"))
    assert Prover(view).prove(view.safe, view.safe[0]).technique == "1-2-1"


@pytest.mark.parametrize("shape", ["hex", "knight"])
def test_no_square_pattern_is_named_where_it_is_not_true(shape):
    techniques = set()
    for seed in range(12):
        game = Game(generate("beginner", seed=seed, logic="hard", shape=shape))
        game.reveal(*game.board.start)
        for cell, proof in proven_moves(game):
            techniques.update(deduction.technique for deduction in proof.deductions)
            game.reveal(*cell)
    assert "overlap" in techniques
    assert not any(technique.pictures for technique in techniques)


def test_the_odds_on_a_torus_are_the_same_wherever_its_seam_lies():
    game = Game(generate("9x9/20", seed=2, no_guess=False, shape="torus"))
    game.reveal(5, 5)
    rows = str(game.position).split()[-9:]
    slid = Position.from_rows([row[4:] + row[:4] for row in rows[4:] + rows[:4]], 20, "torus")
    odds = analyze(game.position).probabilities
    moved = {((x - 5) % 9 + 1, (y - 5) % 9 + 1): chance for (x, y), chance in odds.items()}
    assert analyze(slid).probabilities == pytest.approx(moved)

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, Game, generate
from minesweeper.clicks import fewest, sweep
from minesweeper.clicks.fewest import fewest_clicks
from minesweeper.clicks.model import Model
from minesweeper.clicks.moves import moves_for
from minesweeper.clicks.order import sweep_order
from minesweeper.records.record import Move
from minesweeper.records.zini import zini
from minesweeper.solver.budget import Budget, OverBudgetError
from tests.support.commands import reference_table, run, run_json
from tests.support.naive import all_cells
from tests.support.strategies import shaped_boards

PLAY = {Move.DIG: Game.reveal, Move.FLAG: Game.flag, Move.CHORD: Game.chord}


def assert_clears(board, moves):
    game = Game(board)
    for move, cell in moves:
        assert PLAY[move](game, *cell)
    assert game.status == "won"


def brute_force(board):
    """Breadth first over the engine's own moves. A flag goes only on a mine, and stays."""
    moves = [(Game.flag, cell) for cell in board.mines]
    for cell in set(all_cells(board.width, board.height)) - board.mines:
        moves += [(Game.reveal, cell), (Game.chord, cell)]
    games, seen, clicks = [Game(board)], set(), 0
    while True:
        clicks += 1
        reached = []
        for game in games:
            flags = game.mines_left
            for play, cell in moves:
                if not play(game, *cell):
                    continue
                if game.status == "won":
                    return clicks
                if game.mines_left <= flags and bytes(game.show) not in seen:
                    seen.add(bytes(game.show))
                    reached.append(copy.copy(game))
                game.undo()
        games = reached


def random_board(level, seed):
    return generate(level, seed=seed, no_guess=False)


def plain_sweep(board, order=sorted):
    """With no reduction, no parts and no chosen order."""
    model = Model(board)
    candidates = model.candidates(model.numbers, set())
    return len(moves_for(board, sweep.best_chords(candidates, order(candidates), Budget(None))))


@given(shaped_boards(max_side=5, max_cells=12))
def test_the_count_is_that_of_brute_force(board):
    solution = fewest_clicks(board)
    assert solution.exact
    assert solution.clicks == brute_force(board)
    assert_clears(board, solution.moves)


@pytest.mark.parametrize("level", ["4x4/2", "4x4/3", "5x4/3", "7x3/3"])
def test_so_it_is_where_chords_pay(level):
    tried = [random_board(level, seed) for seed in range(40)]
    chorded = [board for board in tried if zini(board) < board.three_bv <= 9][:3]
    assert chorded
    for board in chorded:
        assert fewest_clicks(board).clicks == brute_force(board)


@pytest.mark.parametrize("level", ["4x12/6", "4x12/10", "5x9/7", "5x8/12"])
def test_reducing_and_pruning_lose_nothing(level, monkeypatch):
    tried = [random_board(level, seed) for seed in range(25)]
    monkeypatch.setattr(sweep, "_FEW_STATES", 0)
    monkeypatch.setattr(sweep, "_PRUNE_AT_GROWTH", 0)
    found = [fewest_clicks(board).clicks for board in tried]
    pruned = list(map(plain_sweep, tried))
    monkeypatch.setattr(sweep, "prune", lambda states, *_: states)
    assert found == pruned == list(map(plain_sweep, tried))


@pytest.mark.parametrize("level", ["9x9/10", "9x9/16", "8x20/20"])
def test_the_reductions_lose_nothing_on_larger_boards(level):
    for seed in range(15):
        board = random_board(level, seed)
        assert fewest_clicks(board).clicks == plain_sweep(board)


@given(shaped_boards(max_side=6, max_cells=20), st.randoms(use_true_random=False))
def test_any_order_gives_the_same_count(board, source):
    def shuffled(candidates):
        return source.sample(sorted(candidates), len(candidates))

    assert plain_sweep(board, shuffled) == fewest_clicks(board).clicks


def test_the_reference_boards_are_proven():
    for row in reference_table("fewest-clicks.tsv"):
        board = Board.parse(row["board"])
        solution = fewest_clicks(board)
        assert (solution.clicks, solution.exact) == (int(row["fewest"]), True)
        assert_clears(board, solution.moves)


def test_with_no_steps_for_a_proof_the_strips_still_beat_zini(monkeypatch):
    board = random_board("30x16/99", 1)
    proven = fewest_clicks(board)
    monkeypatch.setattr(fewest, "_PROOF_STEPS", 0)
    solution = fewest_clicks(board)
    assert proven.exact and not solution.exact
    assert proven.clicks <= solution.clicks < zini(board)
    assert_clears(board, solution.moves)


@given(shaped_boards(max_side=14, max_cells=140), st.integers(0, 2000))
def test_a_search_cut_short_anywhere_is_no_worse_than_zini(board, steps):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fewest, "_PROOF_STEPS", 0)
        patch.setattr(fewest, "_MOST_STRIP_STEPS", steps)
        solution = fewest_clicks(board)
    assert not solution.exact
    assert solution.clicks <= zini(board)
    assert_clears(board, solution.moves)


def test_each_flag_comes_just_before_the_chord_that_needs_it():
    moves = fewest_clicks(random_board("16x16/40", 3)).moves
    flags = [at for at, (move, _) in enumerate(moves) if move is Move.FLAG]
    assert flags
    for at in flags:
        x, y = moves[at][1]
        move, (chord_x, chord_y) = next(later for later in moves[at:] if later[0] is not Move.FLAG)
        assert move is Move.CHORD
        assert max(abs(x - chord_x), abs(y - chord_y)) == 1


def test_a_chord_that_would_open_nothing_is_left_out_with_its_flags():
    board = Board.parse(".*.\n")
    assert moves_for(board, {board.grid.index(1, 1)}) == [(Move.DIG, (1, 1)), (Move.DIG, (3, 1))]


def test_the_command_prints_the_count_and_the_moves():
    ring = "...\n.*.\n...\n"
    report = run_json("clicks", "-", stdin=ring)
    moves = [(Move(move["move"]), move["cell"]) for move in report.pop("moves")]
    assert report == {"clicks": 5, "exact": True, "3bv": 8, "zini": 5}
    assert_clears(Board.parse(ring), moves)
    lines = run("clicks", "-", stdin=ring).out.splitlines()
    assert lines[:3] == ["Fewest clicks: 5 (proven)", "3BV 8, ZiNi 5", ""]
    assert lines[3:] == [f"{move} ({x},{y})" for move, (x, y) in moves]


def test_a_hopeless_sweep_is_not_begun():
    model = Model(random_board("60x60/900", 1))
    with pytest.raises(OverBudgetError):
        sweep_order(model.grid, model.candidates(model.numbers, set()), Budget(None))


@pytest.mark.sweep
def test_the_command_says_at_most_without_a_proof():
    code = random_board("40x40/360", 1).code
    assert run("clicks", code).out.startswith("Fewest clicks: at most ")

from collections import Counter
from itertools import combinations
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, InputError, analyze, generate
from minesweeper.engine.level import LEVELS, parse_level
from minesweeper.errors import NoBoardError
from minesweeper.generator import deal
from minesweeper.generator.deal import daily_board
from minesweeper.generator.draw import choose
from minesweeper.play.start import given_game, new_game
from tests.support import naive
from tests.support.positions import stalls
from tests.support.strategies import played_positions, shaped_boards


def full_logic_clears(board):
    for position in played_positions(board, lambda position: analyze(position).safe):
        if not analyze(position).safe:
            return False
    return True


def assert_grade(board, grade):
    if grade == "hard":
        assert full_logic_clears(board)
        assert not naive.clears(board, pairs=True)
    else:
        assert naive.clears(board, pairs=grade == "normal")


@settings(max_examples=300)
@given(shaped_boards(max_side=9))
def test_the_bit_set_logic_agrees_with_the_naive_one(board):
    board = board.with_start()
    kind = "hard" if full_logic_clears(board) else "random"
    found = deal.certify(board).replace("evil", "hard")
    assert found == ("normal" if naive.clears(board, pairs=True) else kind)


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
@pytest.mark.parametrize("shape", naive.SHAPES)
def test_an_evil_board_from_its_code_is_evil(store, shape, level):
    board = generate(level, seed=1, start=(1, 2), logic="evil", shape=shape)
    assert given_game(store, Board.parse(board.code)).record.kind == "evil"


def test_a_board_with_too_few_stalls_is_only_hard():
    boards = [generate("intermediate", seed=seed, logic="hard") for seed in range(8)]
    kinds = [deal.certify(board) for board in boards]
    assert kinds == ["evil" if len(stalls(board)) >= 2 else "hard" for board in boards]
    assert "hard" in kinds


@pytest.mark.parametrize("grade", ["easy", "normal", "hard"])
@pytest.mark.parametrize("level", [*LEVELS, "30x16/170", "9x9/30", "4x40/30"])
def test_boards_meet_their_grade(level, grade):
    for seed, start in enumerate([(1, 1), (3, 4), None]):
        board = generate(level, seed=seed, start=start, logic=grade)
        assert str(board.level) == level
        assert board.start == (start or board.start)
        assert naive.NaiveGame(board).number(board.start) == 0
        assert_grade(board, grade)


@pytest.mark.parametrize("grade", ["easy", "normal", "hard", "evil"])
@pytest.mark.parametrize("level", ["beginner", "expert"])
@pytest.mark.parametrize("shape", naive.SHAPES[1:])
def test_boards_of_other_shapes_meet_their_grade(shape, level, grade):
    board = generate(level, seed=1, start=(1, 2), logic=grade, shape=shape)
    assert str(board.level) == f"{shape} {level}"
    assert naive.NaiveGame(board).number(board.start) == 0
    assert_grade(board, grade.replace("evil", "hard"))
    if grade == "evil":
        assert len(stalls(board)) >= (1 if shape == "hex" else min(3, len(board.mines) // 20))


@given(st.integers(1, 6), st.integers(2, 6), st.data())
def test_the_first_dig_is_safe_and_opens_an_area_where_there_is_room(width, height, data):
    mines = data.draw(st.integers(1, width * height - 1))
    start = data.draw(st.sampled_from(naive.all_cells(width, height)))
    level, around = f"{width}x{height}/{mines}", naive.neighbours(start, width, height)
    board = generate(level, start=start, seed=mines, no_guess=False)
    assert len(board.mines) == mines
    assert start not in board.mines
    assert board.mines.isdisjoint(around) == (mines < width * height - len(around))


def chi_square(counts, kinds):
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_every_choice_of_cells_is_equally_likely():
    source = Random(1)
    assert chi_square(Counter(choose(0b1011011, 2, source) for _ in range(5000)), 10) < 28


def test_plain_draws_are_uniform_over_the_fair_boards():
    field = [(x, y) for x, y in naive.all_cells(5, 3) if x > 2 or y > 2]
    layouts = (Board(5, 3, mines, (1, 1)) for mines in combinations(field, 2))
    fair = [board for board in layouts if naive.clears(board, pairs=True)]
    counts = Counter(generate("5x3/2", start=(1, 1), seed=seed) for seed in range(4000))
    assert set(counts) == set(fair)
    assert chi_square(counts, len(fair)) < 2 * len(fair)


def test_repaired_boards_are_as_even_as_random_ones():
    fair, plain = (
        mean(generate("30x16/170", seed=seed, no_guess=no_guess).three_bv for seed in range(30))
        for no_guess in (True, False)
    )
    assert fair > 0.93 * plain


@pytest.mark.parametrize(("level", "grade"), [("9x9/70", "normal"), ("3x3/1", "hard")])
def test_failure_is_never_silent(level, grade):
    with pytest.raises(NoBoardError, match="or a random board"):
        generate(level, logic=grade, seed=1)


def test_a_board_with_one_safe_cell_is_fair():
    assert len(generate("9x9/80", start=(5, 5)).mines) == 80


@pytest.mark.parametrize(
    "options", [{"start": (10, 1)}, {"start": 3}, {"logic": "cruel"}, {"seed": "seven"}]
)
def test_bad_arguments(options):
    with pytest.raises(InputError):
        generate("beginner", **options)


def test_a_seed_gives_the_same_board_on_every_platform_and_python():
    assert generate("beginner", seed=7).code == "9x9:4,4,m972b5bd52e6821e3d9338"
    assert generate("9x9/30", seed=7, logic="hard").code == "9x9:4,4,mf09466ef8b753759bc060"
    assert generate("beginner", seed=-7) != generate("beginner", seed=7)


def test_the_daily_board_is_the_same_for_everyone():
    level = LEVELS["beginner"]
    assert daily_board("2027-01-01", level).code == "9x9:4,4,md6c40f5411d10e8c20ed0"
    assert daily_board("2027-01-02", level) != daily_board("2027-01-01", level)


def test_a_seed_gives_the_same_evil_board_everywhere():
    assert generate(seed=1, logic="evil").code == "9x9:4,4,ma229675656066c0aaae00"


@pytest.mark.parametrize(
    ("level", "needed"), [("beginner", 1), ("intermediate", 2), ("expert", 3), ("30x20/130", 3)]
)
def test_evil_boards_stall_in_mid_game_and_need_no_guess(level, needed):
    boards = [
        generate(level, seed=n, start=cell, logic="evil")
        for n, cell in enumerate([(1, 1), (9, 4), None])
    ]
    assert all(len(stalls(board)) >= needed for board in boards)
    assert len({board.mines for board in boards}) == 3


def test_where_no_evil_board_is_found_the_next_grade_is_offered(player):
    game = player(lambda store: new_game(store, parse_level("3x3/1"), "evil"))
    assert "Play a hard board instead?" in game.press("space")
    assert "Play a random board instead?" in game.press("enter")

from collections import defaultdict
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board, Game
from minesweeper.solver.analysis import survey
from minesweeper.solver.unavoidable import can_never_be_settled
from tests.support.naive import all_cells
from tests.support.strategies import shaped_boards


def ever_settled(position):
    """The cells that come to be known on some layout, by opening all that is provably safe."""
    grid = position.grid
    cells = [grid.index(*cell) for cell in all_cells(position.width, position.height)]
    hidden = [index for index in cells if position.show[index] > 8]

    def numbers(mines, opened):
        return tuple(len(mines.intersection(grid.neighbours(index))) for index in opened)

    shown = [index for index in cells if index not in hidden]
    layouts = map(frozenset, combinations(hidden, position.mines))
    todo = [[m for m in layouts if numbers(m, shown) == tuple(position.show[i] for i in shown)]]
    settled = set()
    for alike in todo:
        safe = set(hidden).difference(*alike)
        settled |= safe | frozenset.intersection(*alike)
        sets = defaultdict(list)
        for mines in alike:
            sets[numbers(mines, safe)].append(mines)
        if len(sets) > 1:
            todo += sets.values()
    return settled


@settings(max_examples=3 * settings().max_examples)
@given(shaped_boards(max_side=6, max_cells=15), st.lists(st.integers(0, 14), max_size=6))
def test_no_play_settles_a_cell_that_is_called_unsettleable(board, digs):
    game, safe = Game(board), sorted(set(all_cells(board.width, board.height)) - board.mines)
    for number in digs:
        game.reveal(*safe[number % len(safe)])
    view = survey(game.position)
    never = {index for index in view.chances if can_never_be_settled(view, index)}
    assert not never & ever_settled(game.position)


@pytest.mark.parametrize(
    ("grid", "never"),
    [
        ("*..S.....\n.........\n**.....*.\n", [(1, 1), (1, 2)]),
        ("*..S.....\n.........\n.*.....*.\n", []),  # (1,3) will tell.
        ("*.*...S..\n.*.......\n*.*....*.\n", []),
    ],
)
def test_a_pair_that_nothing_tells_apart(grid, never):
    game = Game(board := Board.parse(grid))
    game.reveal(*board.start)
    view = survey(game.position)
    found = [board.grid.cell(i) for i in view.chances if can_never_be_settled(view, i)]
    assert (sorted(found), bool(view.safe)) == (never, True)


def test_a_box_of_four_in_a_corner():
    game = Game(board := Board.parse("*.....S..\n.*.......\n..*....*.\n.........\n.*.......\n"))
    for cell in set(all_cells(9, 5)) - board.mines - {(1, 2), (2, 1), (9, 3)}:
        game.reveal(*cell)
    view = survey(game.position)
    found = {board.grid.cell(i) for i in view.chances if can_never_be_settled(view, i)}
    assert (found, bool(view.safe)) == ({(1, 1), (1, 2), (2, 1), (2, 2)}, True)

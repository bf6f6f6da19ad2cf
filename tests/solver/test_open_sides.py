import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Game, InputError, Position, analyze, best_move
from minesweeper.coach.hint import best_move_remarks, what_a_wall_adds
from minesweeper.engine.sides import ALL_SIDES, Side
from minesweeper.solver.analysis import survey
from tests.support.strategies import boards


@st.composite
def windows(draw):
    """A part of a game, and the mines in it. Each cut side is open, and so may be any other."""
    board = draw(boards(max_side=9, max_cells=81))
    game, width, height = Game(board), board.width, board.height
    for cell in draw(st.lists(st.tuples(st.integers(1, width), st.integers(1, height)))):
        if cell not in board.mines:
            game.reveal(*cell)
    left, right = sorted(draw(st.tuples(st.integers(1, width), st.integers(1, width))))
    top, bottom = sorted(draw(st.tuples(st.integers(1, height), st.integers(1, height))))
    rows = [row[left - 1 : right] for row in str(game.position).split()[top : bottom + 1]]
    cut = {"left": left > 1, "right": right < width, "top": top > 1, "bottom": bottom < height}
    sides = [side for side in Side if cut[side] or draw(st.booleans())]
    part = Position.from_rows(rows, len(board.mines)).with_open_sides(sides)
    return part, {(x - left + 1, y - top + 1) for x, y in board.mines}


@settings(max_examples=400)
@given(windows())
def test_what_is_proven_in_a_window_is_true_on_the_board(window):
    part, mines = window
    found = analyze(part)
    assert found.safe.isdisjoint(mines) and found.mines <= mines
    assert all(part.grid.contains(*cell) for cell in found.probabilities)
    assert found.exact == (not part.open_sides)
    assert Position.parse(str(part)) == Position.from_text(str(part)) == part
    assert best_move_remarks(survey(part), (1, 1))


@given(windows())
def test_an_open_side_proves_just_what_a_line_of_hidden_cells_does(window):
    part = window[0].with_open_sides(ALL_SIDES)
    rows = str(part.cells_alone()).split()[1:]
    rim = "H" * (part.width + 2)
    padded = analyze(Position.from_rows([rim, *(f"H{row}H" for row in rows), rim], None))
    safe = {(x - 1, y - 1) for x, y in padded.safe if part.grid.contains(x - 1, y - 1)}
    assert analyze(part).safe == safe


def part_of(rows, sides):
    return Position.from_rows(rows.split(), None).with_open_sides(sides)


def test_a_guess_is_a_cell_that_was_given():
    assert best_move(part_of("1H", ALL_SIDES)) == (2, 1)


def test_the_fewest_walls_that_prove_more_are_named():
    def words(sides):
        return what_a_wall_adds(survey(part_of("HHHH 11HH", sides)))

    assert words(["top", "left"]) == "If the left is the board's edge, (3,1) and (3,2) are safe."
    corner = survey(part_of("1H 11", ALL_SIDES))
    assert what_a_wall_adds(corner) == ""
    two = survey(part_of("1H1 12H", ALL_SIDES))
    assert what_a_wall_adds(two) == "If the top and left are the board's edges, (3,2) is safe."
    assert words(["top", "right"]) == words([]) == ""


def test_other_shapes_have_no_open_sides():
    with pytest.raises(InputError, match="only square boards"):
        Position.parse("shape: hex\n3x2x1\nHHH\n1HH\nOpen sides: top")

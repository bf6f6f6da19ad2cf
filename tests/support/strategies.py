"""Boards, positions and damage, for Hypothesis."""

from functools import partial

from hypothesis import strategies as st

from minesweeper import Board, Game, Position
from tests.support.naive import SHAPES, NaiveGame, all_cells


@st.composite
def boards(draw, max_side=8, max_cells=64, shapes=("square",)):
    shape = draw(st.sampled_from(shapes))
    least = 1 if shape in ("square", "hex") else 3
    width = draw(st.integers(least, min(max_side, max_cells // least)))
    height = draw(st.integers(least + (width == 1), max(1, min(max_side, max_cells // width))))
    cells = draw(st.permutations(all_cells(width, height)))
    most = len(cells) - 1
    count = draw(st.integers(1, max(1, most // 3)) | st.integers(1, most))
    return Board(width, height, cells[:count], draw(st.sampled_from([None, cells[-1]])), shape)


@st.composite
def positions(draw, max_hidden=13, shapes=("square",)):
    """Any safe cells are open, with no flood, and flags stand anywhere."""
    board = draw(boards(6, 24, shapes).filter(lambda b: len(b.mines) < max_hidden))
    model, cells = NaiveGame(board), all_cells(board.width, board.height)
    safe = draw(st.permutations([cell for cell in cells if cell not in board.mines]))
    fewest = max(0, len(cells) - max_hidden)
    model.opened = set(safe[: draw(st.integers(fewest, max(fewest, len(safe) * 2 // 3)))])
    model.opened |= draw(st.sets(st.sampled_from(sorted(board.mines)), max_size=1))
    model.flags = draw(st.sets(st.sampled_from(cells), max_size=2))
    rows = ["".join(model.letter(c) for c in cells if c[1] == y + 1) for y in range(board.height)]
    return Position.from_rows(rows, len(board.mines), board.shape)


shaped_boards = partial(boards, shapes=SHAPES)
shaped_positions = partial(positions, shapes=SHAPES)


@st.composite
def damaged(draw, originals):
    data = bytearray(draw(originals))
    scraps = st.binary(max_size=3) | st.sampled_from([b"-1", b"9" * 30, b"null", b"[]", b"\x1b[2J"])
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        data[at : at + draw(st.integers(0, 4))] = draw(scraps)
    return bytes(data)


def played_positions(board, choose):
    """The positions of a game in which `choose(position)` gives the cells to dig."""
    game = Game(board)
    game.reveal(*board.start)
    while game.status == "playing":
        yield game.position
        for cell in choose(game.position):
            game.reveal(*cell)

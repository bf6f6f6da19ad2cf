"""Whatever is typed, in any style and under any guess rule, the game answers."""

import io
from contextlib import closing, redirect_stdout
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from minesweeper import Board
from minesweeper.engine.shapes import SHAPES, SQUARE
from minesweeper.play import start
from minesweeper.records.record import Guesses
from minesweeper.records.timeline import Timeline
from minesweeper.storage.store import Store
from minesweeper.text import loop
from minesweeper.text.school import School
from minesweeper.text.styles import STYLES
from tests.support.commands import run
from tests.support.sessions import grant_xp
from tests.support.strategies import boards

WALL = "..*...\nS.*...\n..*...\n..*...\n"
MARKED_MINE = ["1 3 Y", "1 3", "hint", "undo", "hint"]
FORMS = [
    *("{}", "{}", "{} Y", "m {}", "{} Y\n{}", "m {}\n{}", "chord {}", "around {}", "numbers"),
    *("hint", "hint\nhint\nhint", "undo", "1", "board", "row 1", "help", "power", "?!"),
    *("power probe {}", "power x-ray {}", "power sweep", "power shield"),
]
cells = st.builds("{} {}".format, st.integers(1, 5), st.integers(1, 5))
lines = st.builds(lambda form, cell: form.replace("{}", cell), st.sampled_from(FORMS), cells)


@settings(max_examples=2 * settings().max_examples)
@given(
    st.sampled_from(list(STYLES)),
    st.sampled_from(Guesses),
    st.sampled_from(list(SHAPES)),
    boards(max_side=6),
    st.lists(lines, min_size=5, max_size=30),
)
@example("classic", Guesses.FAIR, SQUARE, Board.parse(WALL), MARKED_MINE)
@example("classic", Guesses.STRICT, SQUARE, Board.parse(WALL), MARKED_MINE)
def test_any_lines_leave_the_games_that_were_shown(name, guesses, shape, board, typed):
    if min(board.width, board.height) > 2:  # No torus is smaller.
        board = Board(board.width, board.height, board.mines, board.start, shape)
    style, sessions = STYLES[name], []
    with TemporaryDirectory() as folder, closing(Store(folder)) as store:
        grant_xp(store, 10**6)

        def new_session():
            sessions.append(start.given_game(store, board, style.rules, guesses=guesses))
            return sessions[-1]

        with (
            patch("sys.stdin", io.StringIO("\n".join(["1", *typed]))),
            redirect_stdout(io.StringIO()) as out,
        ):
            loop.run(School(store, style), new_session, None)
        stored = [Timeline(store.load(row.id)).game.show for row in store.games()]
    assert stored == [session.game.show for session in sessions]
    if sessions[-1].game.status == "lost":
        assert "You lost" in out.getvalue()


def test_digging_a_marked_mine_in_the_classic_style_loses(file_with):
    typed = "1\n1 3 Y\n1 3\n"
    out = run("text", "--style", "classic", "--board", file_with(WALL), stdin=typed).out
    assert "You lost. Avoidable" in out

"""Text that holds no grid is told so, and none of its letters is blamed."""

import pytest

from minesweeper import InputError
from minesweeper.clock import today
from minesweeper.formats.load import read_paste
from minesweeper.play import messages, start
from minesweeper.school.today import Today
from minesweeper.tui.terminal.events import Paste
from tests.support.sessions import win

RESULT = "result, and holds no board; after a game, the key c gives its board code"


def test_what_the_game_gives_to_share_is_called_a_result(store):
    session = start.daily_game(store, start.FIRST_LEVEL)
    shared = [messages.chat_lines(session.timeline), Today(store, today(), None).lines_to_share()]
    win(session)
    shared += [messages.chat_lines(session.timeline), Today(store, today(), None).lines_to_share()]
    for lines in shared:
        with pytest.raises(InputError, match=RESULT):
            read_paste("\n".join(lines))


def test_the_marks_of_a_week_are_no_cells(player):
    assert "is a result" in player().send(Paste("Minesweeper 2027-01-02\nWeek: ■ ■ · · · · ·"))


@pytest.mark.parametrize("board", ["3x2:u20", "..*\n..."])
def test_a_board_beside_a_result_is_read(board):
    assert str(read_paste(f"Minesweeper Custom\nWon in 1.00 s\n{board}")) == "..*\n..."


@pytest.mark.parametrize(
    "text", ["ok", "hi\nok", "Wow... 100%!\nWell done", "I won 2 games\n110 clicks (100 left)"]
)
def test_prose_holds_no_board(text):
    with pytest.raises(InputError, match=r"^found no board") as refusal:
        read_paste(text)
    assert "--signs" not in str(refusal.value)

"""The real program on a real pseudo-terminal."""

import re
import shlex
import signal

import pytest

from minesweeper import Game, generate
from minesweeper.engine.show import HIDDEN
from tests.scripts import stress
from tests.support.commands import PROGRAM, SMALL, run_json
from tests.support.naive import all_cells


@pytest.fixture
def small(terminal, file_with):
    def start(**options):
        game = terminal("play", "--board", file_with(SMALL), **options)
        game.wait_for("Mines 2")
        return game

    return start


def test_from_the_menu_to_a_loss_and_a_new_game(terminal):
    game = terminal()
    game.wait_for("Beginner")
    game.press("enter", then="Mines 10 Time 0 (5,5)")
    game.press("space", then="Time 1")
    game.send(("^" + " l" * 9 + "j") * 5 + "{" + ("^" + " l" * 9 + "j") * 4)
    game.wait_for("You lost")
    game.press("n", then="Mines 10 Time 0")
    game.press("esc", then="Intermediate")
    game.press("q")
    assert game.finish() == 0


def test_a_whole_expert_game_is_won(terminal):
    board = generate("expert", seed=7, start=(15, 8))
    game, model = terminal("play", "expert", "--seed", "7"), Game(board)
    game.wait_for("Mines 99")
    for cell in [board.start, *all_cells(30, 16)]:
        if cell not in board.mines and model.at(*cell) == HIDDEN:
            model.reveal(*cell)
            game.dig(*cell)
            game.pump(0)
    game.wait_for("You won in")
    game.press("c q")
    assert game.finish() == 0
    assert f"{board.code}\r\n".encode() in game.output


def test_no_key_of_a_paste_is_dropped(terminal):
    game = terminal("play", "255x255/100")
    game.wait_for("(128,128)")
    game.press("^ { " + "right down " * 250, then="(251,251)")


@pytest.mark.parametrize(("size", "most"), [((80, 24), 200), ((200, 55), 600)])
def test_a_cursor_step_sends_few_bytes(terminal, size, most):
    game = terminal("play", "expert", size=size)
    game.wait_for("Q quit")
    game.press("up", then="(15,7)")
    before = len(game.output)
    for y in (8, 9, 10, 11, 10, 9):
        game.press("down" if f"(15,{y - 1})" in game.text else "up", then=f"(15,{y})")
    assert len(game.output) - before < 6 * most


@pytest.mark.parametrize("level", ["expert", "60x40"])
def test_the_cursor_leaves_no_trace(terminal, level):
    game = terminal("play", level)
    game.wait_for("Q quit")
    game.press("^ {", then="(1,1)")
    for step in range(2, 17):
        game.press("right", then=f"({step},{step - 1})")
        game.press("down", then=f"({step},{step})")
    game.press("^ {")
    assert game.wait_for(re.compile(r"\(1,1\) .*┌─+┐ │\[∙\]∙( [∙│▸])+ └")).count("[") == 1


def test_clicks_in_a_burst_and_unknown_sequences(small):
    game = small()
    column, row = game.find("[")
    game.send("\x1b[99;5u\x1b[3q")
    game.click(column + 3 * 3, row + 2, button=2)
    game.click(column + 4 * 3, row + 1)
    game.click(column + 4 * 3, row + 3)
    game.wait_for("You won")


def test_an_arrow_in_slow_pieces_is_one_key(small):
    game = small()
    for byte in "\x1b[B":
        game.send(byte)
        game.pump(0.08)  # The pause is the input, and nothing waits on it.
    assert "Mines 2 Time" in game.wait_for("(1,2)")


def test_alt_and_a_paste_play_no_key_and_esc_alone_still_works(small):
    game = small()
    game.send("\x1bq\x1bn\x1b[200~jjjlllf q\x1b[201~\x1b\tφ")
    assert "Mines 2 Time" in game.wait_for("(5,2)")
    game.press("esc", then="Continue")
    game.press("$ enter enter", then="Paste a code")
    game.send("\x1b[200~5x4:0,0,\r\nu00042\n\x1b[201~")
    game.wait_for("5 wide, 4 high, 2 mines")


def test_a_slip_is_taken_back_by_releasing_off_the_board(small):
    game = small()
    column, row = game.find("[")
    game.send(f"\x1b[<0;{column + 11};{row + 3}M")
    game.wait_for("(4,3)")
    game.send(f"\x1b[<32;{column + 14};{row + 3}M")
    game.wait_for("(5,3)")
    game.send("\x1b[<32;1;10M\x1b[<0;1;10m")
    game.click(column + 10, row + 2, button=16)
    assert "You lost" not in game.wait_for("Mines 1")
    assert b"?1002h" in game.output


def test_a_theme_that_is_asked_for_overrides_no_color(terminal):
    game = terminal("--theme", "light", NO_COLOR="1", TERM="vte-256color")
    assert "█" in game.wait_for("Quit")
    assert b"48;5;255m" in game.output


@pytest.mark.parametrize("sign", ["TMUX", "STY"])
def test_in_tmux_and_screen_the_background_is_written_and_never_left_to_an_erase(small, sign):
    """tmux and screen lose the colour of erased cells, though TERM may say that they keep it."""
    game = small(**{sign: "1"})
    game.resize(120, 40)
    game.press("down", then="(1,2)")
    game.wait_for("Q quit")
    colours = rb"\x1b\[48;5;\d+m(?:(?!\x1b\[(?:0?|39;49|49)m).)*?"
    assert not re.search(colours + rb"\x1b\[\d*[JKX]", game.output, re.DOTALL)


def test_any_resize_recovers(small):
    game = small()
    for size in [(1, 1), (200, 60), (5, 3), (19, 30)]:
        game.resize(*size)
        game.press("right left")
    game.wait_for("too small")
    game.resize(80, 24)
    game.press("down", then="(1,2)")
    game.wait_for("Q quit")


@pytest.mark.parametrize(
    "variables",
    [{"TERM": term} for term in (None, "no-such", "vt100", "linux", "xterm", "xterm-direct")]
    + [{"TERM": "screen-256color"}, {"LC_ALL": "C"}, {"LC_ALL": "xx_XX.UTF-8"}, {"NO_COLOR": "1"}],
    ids=str,
)
def test_odd_terminals(small, variables):
    game = small(**variables)
    game.press("down down right right right f", then="Mines 1")
    game.press("right space down space", then="You won")
    game.press("q")
    assert game.finish() == 0
    if "LC_ALL" in variables or variables.get("TERM") in ("vt100", "linux"):
        assert game.output.isascii()
    if "NO_COLOR" in variables:
        assert not re.search(rb"\x1b\[(\d+;)*[34][0-8][;m]", game.output)


def test_a_dumb_terminal_is_sent_to_the_text_game(terminal):
    game = terminal(TERM="dumb")
    assert game.finish() != 0
    assert "minesweeper text" in game.text


@pytest.mark.parametrize("ending", ["q", "ctrl-c", "SIGTERM", "SIGHUP", "SIGKILL", "closed"])
def test_however_it_ends_the_game_comes_back(small, terminal, ending):
    game = small()
    game.dig(4, 3, "f")
    game.wait_for(re.compile("Mines 1 Time [1-9]"))
    if ending == "closed":
        game.hang_up()
    elif ending.startswith("SIG"):
        game.process.send_signal(getattr(signal, ending))
    else:
        game.send("q" if ending == "q" else "\x03")
    if ending == "SIGKILL":
        game.process.wait()
    else:
        assert game.finish() == 0
    assert run_json("stats")["games"][0]["seconds"] >= 1
    terminal("resume").wait_for(re.compile(r"Mines 1 Time [1-9]\d* \(4,3\)"))


def test_the_parting_words_are_in_the_encoding_of_the_terminal(terminal, tmp_path):
    editor = terminal("edit", MINESWEEPER_HOME=str(tmp_path / "café"), PYTHONIOENCODING="cp1252")
    editor.wait_for("best guess")
    editor.press("0 q")
    assert editor.finish() == 0
    assert "café".encode("cp1252") in editor.output


def test_a_closed_terminal_with_parting_words_to_come_is_no_failure(small):
    game = small()
    game.dig(4, 3)
    game.press("c", then="Board code")
    game.hang_up()
    assert game.finish() == 0


def test_no_control_key_freezes_the_screen(small):
    game = small()
    assert game.has_control_keys
    game.press("\x13 \x0f \x19 down", then="(1,2)")
    game.press("q")
    assert game.finish() == 0


def test_a_file_that_is_dropped_as_keys_opens_in_the_menu_and_digs_nothing_in_a_game(
    terminal, file_with, store
):
    path = shlex.quote(file_with(SMALL, "a new\u202fboard.txt"))
    game = terminal()
    game.wait_for("Beginner")
    game.send(path)
    game.wait_for("Mines 2")
    game.send(f"{path} \r")
    assert "Mines 2" in game.press("down", then="(1,2)")
    game.press("q")
    assert game.finish() == 0
    (stored,) = store.games()
    assert stored.clicks == 1  # The first cell, which such a board opens by itself.


def test_ctrl_z_and_fg(terminal):
    shell = terminal("--norc", "-i", program=["bash"], PS1="ready> ", HISTFILE="")
    shell.send(f"{shlex.join(PROGRAM)} play beginner\n")
    shell.wait_for("(5,5)")
    shell.send("\x1a")
    shell.wait_for("Stopped")
    assert not shell.has_control_keys
    assert shell.output.rfind(b"?1000l") > shell.output.rfind(b"?1000h")
    shell.screen.reset()
    shell.send("fg\n")
    shell.wait_for("(5,5)")
    shell.press("up", then="(5,4)")
    assert shell.has_control_keys
    shell.screen.reset()
    shell.press("q", then="ready>")


def test_a_board_from_a_pipe_leaves_the_keyboard_working(terminal, file_with):
    line = f"cat {shlex.quote(file_with(SMALL))} | {shlex.join(PROGRAM)} play --board -"
    game = terminal("-c", line, program=["sh"])
    game.wait_for("Mines 2")
    game.press("down", then="(1,2)")
    game.press("q")
    assert game.finish() == 0


def test_watching_the_bot(terminal):
    game = terminal("bot", "beginner", "--watch", "--games", "1", "--seed", "1")
    game.wait_for("Won 0 of 0")
    game.press("+ + + +", then="of 1")
    game.press("q")
    assert game.finish() == 0


def test_random_bytes_and_resizes(terminal):
    stress.stress_terminal(1500)
    assert stress.check_database() > 0

"""The Windows build in a console, driven through tmux. `tests/run.py wine` sets it up."""

import os
import re
import shlex
import subprocess
import time

import pytest

from minesweeper import Board
from tests.support.commands import ROOT, SMALL

CODE = Board.parse(SMALL).code


class Console:
    def __init__(self, socket):
        self.socket = socket

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", self.socket, *arguments]
        return subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout

    def start(self, *arguments, term_program=""):
        self.name = f"run{time.monotonic_ns()}"
        program = shlex.join(
            ["wine", os.environ["WINDOWS_PYTHON"], "-m", "minesweeper", *arguments]
        )
        # tmux sets TERM_PROGRAM, which Windows' own console does not.
        line = f'trap : INT; TERM_PROGRAM={term_program} {program}; echo "ended with $?"; read line'
        self.tmux("new-session", "-d", "-s", self.name, "-x", "80", "-y", "24", "sh", "-c", line)

    def wait_for(self, pattern):
        deadline = time.monotonic() + 60
        while True:
            screen = self.tmux("capture-pane", "-p", "-t", self.name)
            if re.search(pattern, " ".join(screen.split())):
                return screen
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)

    def press(self, keys, then):
        self.tmux("send-keys", "-t", self.name, *keys.split())
        return self.wait_for(then)


@pytest.fixture
def console(tmp_path):
    console = Console(str(tmp_path / "tmux"))
    yield console
    console.tmux("kill-server")


def test_the_menu_and_a_dealt_game(console):
    console.start()
    console.wait_for("Quit")
    console.press("Down Down Enter", then="Mines 99")
    console.press("Space Left Up", then=r"Time [1-9]\d* \(14,7\)")
    console.press("i i", then="Safe: .* step 1")
    console.press("^ PageDown", then=r"\(1,16\)")
    console.press("Escape", then="Continue")
    console.press("q", then="ended with 0")


def test_a_lost_game_and_a_won_one(console):
    for keys, result in [("Right Space", "You lost"), ("$ Space Down Enter", "You won")]:
        console.start("play", "--board", CODE)
        console.wait_for("Mines 2")
        console.press(f"Down Down Right Right {keys}", then=result)
        console.press("q", then="ended with 0")


def test_the_old_console_gets_ascii_and_the_board_code_is_printed_at_the_end(console):
    console.start("play", "--board", CODE)
    console.wait_for("Mines 2")
    assert console.press("g 4 , 3 Enter f", then=r"Mines 1.*\[F\]").isascii()
    console.press("f Space", then="You lost")
    assert "clipboard" not in console.press("c", then="no harm")
    assert "Board code" not in console.press("q", then=f"{re.escape(CODE)} ended with 0")


def test_parting_words_keep_their_letters(console, monkeypatch, tmp_path):
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "żółw"))
    console.start("edit")
    console.wait_for("best guess")
    console.press("0", then="Best move")
    assert "żółw" in "".join(console.press("q", then="ended with 0").split())


def test_ctrl_c_saves_and_resume_continues(console):
    # With WT_SESSION, PDCurses would send escape sequences, which Wine prints as text.
    console.start("play", "--board", CODE, term_program="vscode")
    console.wait_for("Mines 2")
    assert "⚑" in console.press("g 4 , 3 Enter f", then="Mines 1.*⚑")
    console.press("C-c", then="ended with")
    console.start("resume")
    console.wait_for(r"Mines 1 .*\(4,3\)")


def test_odds_on_a_huge_board_come_from_a_second_process(console):
    console.start("play", "255x255", "--seed", "1")
    console.wait_for("Mines")
    console.press("Space o", then="Odds:")


def test_a_drill_and_the_editor(console):
    console.start("train", "1-2")
    console.wait_for("drill 1 of 10")
    console.press("i", then="A miss")
    console.press("q", then="ended with 0")
    console.start("edit")
    console.wait_for("best guess")
    console.press("0", then="Best move")


def test_text_play(console):
    console.start("text", "--board", CODE)
    console.wait_for("X Y>")
    console.press("5 , 3 Enter", then=r"2 \. 2 \|")
    console.press("5 , 4 Enter", then="You won.*ended with 0")


def test_the_bot_on_two_processes(console):
    console.start("bot", "beginner", "--games", "40", "--seed", "1", "--jobs", "2")
    console.wait_for("of 40.*Win rate.*ended with 0")


def test_two_windows_programs_play_together(console, monkeypatch, tmp_path):
    options = "--mode", "coop", "--board", CODE, "--bind", "127.0.0.1", "--port", "0"
    console.start("host", *options, "--name", "Ann")
    line = re.search(r"join (\S+)", console.wait_for("Players, 1"))[1]
    friend = Console(str(tmp_path / "friend"))
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "bo"))
    try:
        friend.start("join", line, "--name", "Bo")
        console.wait_for("Ann, Bo")
        console.press("Enter", then="Lives 3")
        friend.wait_for("Lives 3")
        friend.press("g 5 , 3 Enter Space", then=r"\[2\]")
        console.press("g 5 , 4 Enter Space", then="cleared it together")
        console.press("q", then="ended with 0")
        friend.wait_for("The host has left")
        friend.press("q", then="ended with 0")
    finally:
        friend.tmux("kill-server")

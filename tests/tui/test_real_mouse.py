"""A real pointer in a real xterm, with tmux between."""

import os
import shlex
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from minesweeper import Board
from minesweeper.tui.board.viewport import place
from tests.support.commands import PROGRAM, environment
from tests.support.processes import wait_until

TOOLS = ("Xvfb", "xterm", "xdotool", "tmux")
pytestmark = pytest.mark.skipif(
    os.name == "nt" or not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}"
)
WIDTH, HEIGHT = 6, 13  # Of a character in the font `fixed`.
BOARD = Board.parse("S*" + "*" * 18 + "\n" + "*" * 20 + "\n" + "." * 20 + "\n" + "*" * 20)


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.mark.sweep
def test_no_click_is_lost_at_ten_a_second(store, tmp_path):
    game, socket = [*PROGRAM, "play", "--board", BOARD.code], str(tmp_path / "tmux")
    game = ["tmux", "-f", os.devnull, "-S", socket, "new", shlex.join(game)]
    game += [";", "set", "status", "off"]
    box = place(BOARD.grid, (80, 18), 1, (1, 1), None)

    def at(x, y):
        column, row = box.corner(x, y)
        return f"mousemove {(column + 1) * WIDTH + 3} {row * HEIGHT + 6}"

    def moves():
        return [entry[1:3] for row in store.recent(1) for entry in store.load(row.id).entries[1:]]

    with ExitStack() as stack:
        server = stack.enter_context(running("Xvfb", "-displayfd", "1", stdout=subprocess.PIPE))
        env = environment(DISPLAY=f":{int(server.stdout.readline())}", LC_ALL="C.UTF-8", TMUX=None)
        window = ["-fn", "fixed", "-b", "0", "-bw", "0", "-geometry", "80x24+0+0"]
        stack.enter_context(running("xterm", *window, "-e", *game, env=env))
        stack.callback(subprocess.run, ["tmux", "-S", socket, "kill-server"], capture_output=True)

        def point(script):
            subprocess.run(["xdotool", *script.split()], env=env, check=True)

        wait_until(lambda: point(f"{at(20, 1)} click 3 sleep 0.4") or moves())
        point(f"{at(19, 1)} click 3")
        wait_until(lambda: moves()[-1] == ("flag", ((19, 1),)))
        before, script, expected = len(moves()), "", []
        for x in range(1, 11):
            script += (
                f"{at(x, 3)} click --delay 1 1 sleep 0.1 {at(x, 4)} click --repeat 2 --delay 100 3 "
            )
            expected += [("dig", ((x, 3),)), *[("flag", ((x, 4),))] * 2]
        script += f"{at(15, 4)} sleep 0.4 mousedown 1 mousedown 3 mouseup 3 mouseup 1 sleep 0.4 "
        script += f"mousedown 1 {at(15, 3)} mouseup 1"
        point(script)
        expected += [("miss-chord", ((15, 4),)), ("dig", ((15, 3),))]
        wait_until(lambda: moves()[-1] == expected[-1])
        assert moves()[before:] == expected

"""The first frame comes before the store and the rest, and no key is lost meanwhile."""

import sys

import pytest

# It stops at the first frame, notes what is loaded, and goes on once the test has typed.
HELD = """
import os, select, sys
from minesweeper.tui.terminal.display import Terminal
draw = Terminal.draw
def first(*arguments):
    Terminal.draw = draw
    open({path!r}, "w").write(" ".join(sys.modules))
    draw(*arguments)
    select.select([0], [], [])
Terminal.draw = first
from minesweeper.cli import main
sys.exit(main({arguments!r}))
"""


@pytest.mark.parametrize(
    "arguments, shown, keys",
    [
        ([], "Expert 30x16, 99 mines", "down down enter f right"),
        (["play", "expert"], "Expert Mines 99", "f right"),
    ],
)
def test_a_launch_draws_first_and_keeps_the_keys(terminal, tmp_path, arguments, shown, keys):
    report = tmp_path / "modules"
    script = HELD.format(path=str(report), arguments=arguments)
    game = terminal("-c", script, program=[sys.executable])
    game.wait_for(shown)
    loaded = set(report.read_text().split())
    later = {f"minesweeper.{name}" for name in ("storage", "records", "play", "solver")}
    assert not loaded & {"argparse", "random", "json", "hashlib", *later}
    game.press(keys, then="Mines 98")
    game.wait_for("(16,8)")


def test_a_bad_option_after_the_first_frame_is_told_on_a_restored_terminal(terminal):
    game = terminal("play", "expert", "--daily", "--seed", "1")
    assert game.finish() == 2
    assert b"--daily does not go with --seed" in game.output.rpartition(b"\x1b[?1049l")[2]

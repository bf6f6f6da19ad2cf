"""Side by side on a pseudo-terminal of 80x24. Memory and idle time are read from Linux's /proc."""

import os
import re
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from minesweeper import generate
from tests.scripts.benchmarks.tools import compare, find_peer, report
from tests.support.commands import PROGRAM
from tests.support.pseudo_terminal import KEYS, PseudoTerminal

QUIET = 0.02  # Seconds without output, after which a frame is taken to be whole.
WALK = (["right"] * 25 + ["down"] * 12 + ["left"] * 25 + ["up"] * 12) * 3


def answer(game, since, marker=b"", quiet=QUIET):
    """The time to the last byte of the answer, and its length."""
    data, last = b"", since
    while chunk := game.read(quiet if data and marker in data else 10):
        data, last = data + chunk, time.perf_counter()
    assert data and marker in data, data[-200:]
    return last - since, len(data)


def launch_times(commands, rounds=25):
    """The median time until each marker is sent. The commands take turns, so that all meet the
    same conditions, and the first round warms up."""
    times = [[] for _ in commands]
    for _ in range(rounds + 1):
        for samples, (command, marker) in zip(times, commands, strict=True):
            program = [] if command and os.path.isabs(command[0]) else PROGRAM
            with PseudoTerminal(*command, program=program) as game:
                samples.append(answer(game, game.started, marker.encode(), quiet=0)[0])
    return [median(samples[1:]) for samples in times]


def press(game, text, marker=b"", quiet=QUIET):
    started = time.perf_counter()
    game.send(text)
    return answer(game, started, marker, quiet)


def step_times(players, quiet):
    """For each game, the median time of a cursor step and the bytes of each. They take turns."""
    samples = [[press(game, keys[key], quiet=quiet) for game, keys in players] for key in WALK]
    return [
        (median(seconds for seconds, _ in own), [size for _, size in own])
        for own in zip(*samples, strict=True)
    ]


def measure_steps():
    vi_keys = {"left": "h", "down": "j", "up": "k", "right": "l"}
    peers = {
        "terminal-mines": ("mines", "expert", KEYS),
        "freesweep": ("freesweep", "-f -w 30 -h 16 -m 99", vi_keys),
    }
    with ExitStack() as stack:
        players = {}
        for level in ("expert", "255x255"):
            game = stack.enter_context(PseudoTerminal("play", level, "--seed", "1"))
            game.wait_for("quit")
            game.press("space ^ {", then="(1,1)")
            players[level] = game, KEYS
        for name, (command, arguments, keys) in peers.items():
            if program := find_peer(command):
                options = {"program": [program], "HOME": os.environ["MINESWEEPER_HOME"]}
                players[name] = (
                    stack.enter_context(PseudoTerminal(*arguments.split(), **options)),
                    keys,
                )
        for game, _ in players.values():
            while game.read(0.5):
                pass
        for pace, quiet in (("a held key", 0.001), ("keys 80 ms apart", QUIET)):
            if quiet == QUIET:
                found = step_times(players.values(), quiet)
            else:  # One game at a time, so that each stays warm.
                found = [step_times([player], quiet)[0] for player in players.values()]
            times = {name: seconds for name, (seconds, _) in zip(players, found, strict=True)}
            for peer, limit in (("terminal-mines", 1), ("freesweep", None)):
                compare(
                    f"key to screen on Expert, {pace}",
                    times["expert"],
                    times.get(peer),
                    peer,
                    limit,
                )
            compare("  on 255x255", times["255x255"], times["expert"], "Expert", 2)
    sizes = sorted(found[0][1])
    report("bytes for a cursor step, median", median(sizes), "B")
    report("  most", sizes[-1], "B", 200)


def peak_megabytes(game):
    status = Path(f"/proc/{game.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def cpu_seconds(game):
    return int(Path(f"/proc/{game.process.pid}/schedstat").read_text().split()[0]) / 1e9


def measure():
    mines = find_peer("mines")
    launches = {
        "the first frame of `play expert`": (("play", "expert"), "quit"),
        "  until it takes keys": (("play", "expert"), "Recruit"),
        "the first frame of the menu": ((), "quit"),
        "  until that takes keys": ((), "Press Enter"),
    }
    peer = [((mines, "expert"), "┘")] if mines else []
    times = launch_times([*launches.values(), *peer])
    for name, ours in zip(launches, times, strict=False):
        limit = 0.8 if "first" in name else None
        compare(name, ours, times[-1] if mines else None, "terminal-mines", limit)

    measure_steps()
    with PseudoTerminal("play", "255x255/100", "--seed", "1") as game:
        game.wait_for("quit")
        report("the first dig on 255x255/100", press(game, " ", b"\x1b")[0], "s", 0.25)
    measure_memory()


def measure_memory():
    with PseudoTerminal("play", "expert", "--seed", "1") as game:
        game.wait_for("quit")
        game.press("space o i i i", then="Safe:")
        report("memory on Expert, with odds and a hint", peak_megabytes(game), "MB", 40)
        before = cpu_seconds(game)
        game.wait_for("Time 5")
        report("CPU while idle, the clock running", 100 * (cpu_seconds(game) - before) / 5, "%", 1)
    board = generate("255x255", seed=1)
    cells = [cell for cell in board.grid.cells if board.grid.contains(*cell)]
    with PseudoTerminal("play", "--board", board.code) as game:
        game.wait_for("quit")
        for cell in cells[::13][:5000]:
            game.dig(*cell, "f" if cell in board.mines else " ")
            game.read(0.0005)
        game.press("?", then="Help")
        report("memory after 5,000 moves on 255x255", peak_megabytes(game), "MB", 100)

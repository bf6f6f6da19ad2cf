"""Side by side on a pseudo-terminal of 80x24. Memory and idle time are read from Linux's /proc."""

import os
import re
import time
from pathlib import Path
from statistics import median

from minesweeper import generate
from tests.benchmarks.tools import compare, find_peer, report
from tests.support.commands import PROGRAM
from tests.support.pseudo_terminal import KEYS, PseudoTerminal

QUIET = 0.02  # Seconds without output, after which a frame is taken to be whole.
WALK = (["right"] * 25 + ["down"] * 12 + ["left"] * 25 + ["up"] * 12) * 3


def answer(game, since, marker=b""):
    """The time to the last byte of the answer, and its length."""
    data, last = b"", since
    while chunk := game.read(QUIET if data and marker in data else 10):
        data, last = data + chunk, time.perf_counter()
    assert data and marker in data, data
    return last - since, len(data)


def launch_times(commands, rounds=25):
    """Medians, taken in turns so that all meet the same conditions. The first round warms up."""
    times = {command: [] for command in commands}
    for _ in range(rounds + 1):
        for command, marker in commands.items():
            program = [] if command and os.path.isabs(command[0]) else PROGRAM
            with PseudoTerminal(*command, program=program) as game:
                times[command].append(answer(game, game.started, marker.encode())[0])
    return [median(samples[1:]) for samples in times.values()]


def press(game, text, marker=b""):
    started = time.perf_counter()
    game.send(text)
    return answer(game, started, marker)


def steps(game, keys=KEYS):
    """The median time and bytes of a cursor step, and the most bytes."""
    times, sizes = zip(*(press(game, keys[key]) for key in WALK), strict=True)
    return median(times), median(sizes), max(sizes)


def our_steps(level):
    with PseudoTerminal("play", level, "--seed", "1") as game:
        game.wait_for("quit")
        game.press("space ^ {", then="(1,1)")
        return steps(game)


def peer_step(name, *arguments, keys=KEYS):
    if not (program := find_peer(name)):
        return None
    with PseudoTerminal(*arguments, program=[program], HOME=os.environ["MINESWEEPER_HOME"]) as game:
        answer(game, game.started)
        while game.read(0.3):
            pass
        return steps(game, keys)[0]


def peak_megabytes(game):
    status = Path(f"/proc/{game.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def cpu_seconds(game):
    return int(Path(f"/proc/{game.process.pid}/schedstat").read_text().split()[0]) / 1e9


def measure():
    mines = find_peer("mines")
    commands = {("play", "expert"): "quit", (): "Quit"} | (
        {(mines, "expert"): "99"} if mines else {}
    )
    expert, menu, *peer = launch_times(commands)
    for name, ours in (("launch to `play expert`", expert), ("launch to the menu", menu)):
        compare(name, ours, next(iter(peer), None), "terminal-mines", 1)

    step, usual_bytes, most_bytes = our_steps("expert")
    compare("key to screen on Expert", step, peer_step("mines", "expert"), "terminal-mines", 0.5)
    vi_keys = {"left": "h", "down": "j", "up": "k", "right": "l"}
    sweep = peer_step("freesweep", "-f", "-w", "30", "-h", "16", "-m", "99", keys=vi_keys)
    compare("key to screen on Expert", step, sweep, "freesweep")
    compare("key to screen on 255x255", our_steps("255x255")[0], step, "Expert", 2)
    report("bytes for a cursor step, median", usual_bytes, "B")
    report("  most", most_bytes, "B", 200)

    with PseudoTerminal("play", "255x255/100", "--seed", "1") as game:
        game.wait_for("quit")
        report("the first dig on 255x255/100", press(game, " ", b"\x1b")[0], "s", 0.25)
    measure_memory()


def measure_memory():
    with PseudoTerminal("play", "expert", "--seed", "1") as game:
        game.wait_for("quit")
        game.press("space o i i i", then="is safe")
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

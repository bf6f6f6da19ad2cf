"""Eight real programs in co-op on Expert, on pseudo-terminals of 80x24 and over loopback."""

import os
import select
import time
from contextlib import ExitStack

from minesweeper import Game, generate
from minesweeper.engine.show import HIDDEN
from tests.scripts.benchmarks.terminal import cpu_seconds
from tests.scripts.benchmarks.tools import report
from tests.support.friends import Relay, invite_in
from tests.support.pseudo_terminal import PseudoTerminal

PLAYERS, MOVES = 8, 400
FLAG = "⚑".encode()


def read_all(programs, seconds, marker=b"\0"):
    """When each first drew the marker. Without one, it waits until all are quiet."""
    by_master, seen = {program.master: program for program in programs}, {}
    while len(seen) < len(programs) and (ready := select.select(by_master, [], [], seconds)[0]):
        for master in ready:
            if marker in os.read(master, 1 << 16):
                seen.setdefault(by_master[master], time.perf_counter())
    return seen


def play(stack, board, delay):
    def program(name, *arguments):
        home = os.path.join(os.environ["MINESWEEPER_HOME"], f"{name} {delay}")
        return stack.enter_context(
            PseudoTerminal(*arguments, "--name", name, MINESWEEPER_HOME=home)
        )

    place = "--bind", "127.0.0.1", "--port", "0"
    host = program("Ann", "host", "--mode", "coop", "--board", board.code, *place)
    port, code = invite_in(host.wait_for("Players, 1"))
    if delay:
        port = stack.enter_context(Relay(port, delay / 2)).port
    guests = [program(f"G{n}", "join", f"127.0.0.1:{port}/{code}") for n in range(1, PLAYERS)]
    host.wait_for(f"Players, {PLAYERS}")
    host.press("enter")
    for one in host, *guests:
        one.wait_for("Lives 3")
    return [host, *guests]


def measure():
    board = generate("expert", seed=3)
    game = Game(board)
    game.reveal(*board.start)
    cells = [(x, y) for y in range(1, 17) for x in range(1, 31) if game.at(x, y) == HIDDEN]
    for delay, moves in (0, MOVES), (0.2, MOVES // 10):
        with ExitStack() as stack:
            programs, own, friends = play(stack, board, delay), [], []
            for number, cell in enumerate(cells[:moves]):
                mover = programs[number % PLAYERS]
                mover.dig(*cell, key="")
                time.sleep(delay)
                read_all(programs, 0.03)
                pressed = time.perf_counter()
                mover.send("f")
                seen = read_all(programs, 2, FLAG)
                own.append(seen.pop(mover) - pressed)
                assert len(seen) == PLAYERS - 1
                friends += [moment - pressed for moment in seen.values()]
                mover.send("f")
            print(f"  {PLAYERS} players, with {1000 * delay:.0f} ms of delay there and back")
            rows = ("own move", own, 16), ("a friend's move", friends, 30 + 1000 * delay)
            for name, times, limit in rows:
                times.sort()
                report(f"  {name}, median of {len(times)}", 1000 * times[len(times) // 2], "ms")
                report("    99th percentile", 1000 * times[len(times) * 99 // 100], "ms", limit)
            before = cpu_seconds(programs[0])
            started = time.perf_counter()
            time.sleep(2)
            share = (cpu_seconds(programs[0]) - before) / (time.perf_counter() - started)
            report("  the host's CPU while nobody moves", 100 * share, "%")

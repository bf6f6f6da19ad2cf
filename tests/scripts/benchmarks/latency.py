"""Key to screen through every screen and state, on a pseudo-terminal of 200x55."""

import random
import time
from collections import defaultdict
from itertools import chain

from minesweeper import Game, analyze, generate
from minesweeper.engine.level import levels_of
from minesweeper.engine.shapes import SHAPES
from minesweeper.engine.show import HIDDEN
from tests.scripts.benchmarks.tools import report
from tests.support.naive import all_cells
from tests.support.pseudo_terminal import KEYS, PseudoTerminal

SIZE = (200, 55)
QUIET = 0.004  # Seconds without output, after which a frame is whole. Motion's lie further apart.
SILENT = 0.25  # A key that changes nothing sends nothing.


class Timed:
    """Esc is never timed: it has to wait, in case it begins an arrow."""

    def __init__(self, game):
        self.game, self.times = game, defaultdict(list)
        self.settle(0.6)

    def settle(self, quiet=0.03):
        while self.game.read(quiet):
            pass

    def send(self, state, text):
        self.settle(QUIET)
        started = last = time.perf_counter()
        self.game.send(text)
        self.latest = b""
        while data := self.game.read(QUIET if self.latest else SILENT):
            self.latest, last = self.latest + data, time.perf_counter()
        if last > started:
            self.times[state].append(1000 * (last - started))

    def press(self, state, keys):
        for key in keys.split():
            self.send(state, KEYS.get(key, key))

    def await_words(self, words):
        """An answer from the background is no answer to the next key."""
        deadline = time.monotonic() + 10
        while words not in self.latest:
            assert time.monotonic() < deadline, self.latest[-200:]
            self.latest += self.game.read(1)

    def back(self):
        self.game.send("\x1b")
        self.settle(0.2)

    def go(self, state, cell, key=""):
        self.press("go to", "g")
        self.game.send("{},{}".format(*cell))
        self.settle(0.01)
        self.press("go to", "enter")
        self.press(state, key)


def play(timed, board, digs):
    model = Game(board)
    model.reveal(*board.start)
    for turn in range(digs):
        safe = sorted(analyze(model.position).safe)
        if len(safe) < 2:
            break
        model.reveal(*safe[0])
        timed.go("dig, with odds on" if turn // 10 % 2 else "dig", safe[0], "space")
        if turn % 5 == 4:
            timed.press("undo", "u")
            timed.press("dig", "space")
        timed.press("cursor", "left tab")
        if board.grid.shape.wraps:
            timed.press("slide", "< ]")
        timed.go("flag", sorted(board.mines)[turn % 90], "f f")
        if turn % 3 == 0:
            timed.press("hint", "i")
            timed.await_words(b"Look")
            timed.press("hint", "i i")
        if turn % 10 == 9:
            timed.press("odds on and off", "o")
    return model


def scatter(timed, board, model, digs):
    """Lucky digs all over make the hardest positions."""
    cells = [c for c in all_cells(board.width, board.height) if c not in board.mines]
    cells = [c for c in cells if model.at(*c) == HIDDEN and board.numbers[board.grid.index(*c)]]
    timed.press("odds on and off", "o")
    for number, cell in enumerate(random.Random(1).sample(cells, min(digs, len(cells) - 1))):
        timed.go("hard position: dig", cell, "space")
        timed.press("hard position: hint, undo", "i u" * (number % 8 == 7))


def finish(timed, board):
    timed.press("pause, zoom, help, power-ups", "p p + - - + m m ? down up ? e down e " * 2)
    timed.go("loss", max(board.mines), "space")
    timed.press("board code", "c c")
    timed.press("opening a review", "r")
    timed.press("replay", "left " * 30 + "^ $ g g tab space + + - space ^ " + "right " * 10)
    timed.back()
    timed.press("retry, new game", "t n")
    timed.press("first dig", "space")


def tour(timed):
    timed.back()
    entries = {
        1: 3,
        2: 0,
        3: 5,
        4: 0,
        5: 0,
        6: 0,
    }  # Steps up from Quit, and the screens listed there.
    for steps, further in entries.items():
        timed.press("menus", "$ " + "up " * steps)
        timed.press("opening a screen", "enter")
        for _ in range(further):
            timed.press("opening a screen", "enter")
            timed.settle(SILENT)  # A drill that arrives is no answer to the next key.
            timed.press("menus", "down up")
            timed.back()
            timed.press("menus", "down")
        timed.back()


def measure():
    experts = [(str(levels_of(shape)["expert"]), 12, 40) for shape in SHAPES]
    for level, limit, digs in (*experts, ("255x255", 50, 20)):
        board = generate(level, seed=3)
        with PseudoTerminal("play", "--board", board.code, size=SIZE) as game:
            game.wait_for("quit")
            timed = Timed(game)
            scatter(timed, board, play(timed, board, digs), 86)
            finish(timed, board)
            if level == "expert":
                tour(timed)
        times = sorted(chain(*timed.times.values()))
        report(f"{len(times)} keys on {level}, median", times[len(times) // 2], "ms")
        report("  99th percentile", times[len(times) * 99 // 100], "ms", limit)
        for state, own in timed.times.items():
            report(f"  {state}: median {sorted(own)[len(own) // 2]:.1f}, slowest", max(own), "ms")

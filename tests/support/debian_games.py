"""Debian's Minesweepers under Xvfb, played by what the reader of screenshots sees in them."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager

from PIL import ImageGrab

from minesweeper import Game, InputError, analyze, generate
from minesweeper.formats.screenshots.lattice import lattices
from minesweeper.formats.screenshots.reading import read_screenshot
from tests.support.skins import as_sent

# With the place to click, for one that opens on a menu.
GAMES = {
    "sgt-mines": None,
    "gnome-mines": (130, 130),
    "kmines": None,  # It starts only if dbus-x11 is installed.
    "xbomb": None,
    "xdemineur": None,
    "ace-minesweeper": None,
}


class Desktop:
    def __init__(self, display):
        self.display = display

    def click(self, x, y, button=1):
        words = f"xdotool mousemove {x:.0f} {y:.0f} click --delay 30 {button} mousemove 3 3"
        subprocess.run(words.split(), env={**os.environ, "DISPLAY": self.display}, check=True)

    def still_picture(self):
        """Once a window is there, and no more than a clock's digits change."""
        before = None
        for _ in range(60):
            time.sleep(0.35)
            picture = ImageGrab.grab(xdisplay=self.display).convert("RGB")
            rough = picture.reduce(80).tobytes()
            changes = [abs(a - b) for a, b in zip(rough, before or rough, strict=True)]
            if before and any(rough) and max(changes) < 12:
                break
            before = rough
        return picture


@contextmanager
def running(*command):
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24"]
    quiet = {"stderr": subprocess.DEVNULL}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        subprocess.Popen(server, stdout=subprocess.PIPE, text=True, **quiet) as xvfb,
    ):
        display = f":{xvfb.stdout.readline().strip()}"
        env = {"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": display}
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, **quiet) as game:
            try:
                yield Desktop(display)
            finally:
                game.kill()
                xvfb.terminate()


def rows_with_flags(position, flags):
    """The reader may take a flag for a hidden cell, so those that were placed are written in."""
    rows = [list(row) for row in str(position.cells_alone()).split()[1:]]
    for x, y in flags:
        rows[y - 1][x - 1] = "F"
    return ["".join(row) for row in rows]


def clicker(desktop, picture):
    """A function that clicks on a cell, and the board's size."""
    lattice = next(lattices(picture), None)
    assert lattice, "the game shows no board"
    across, down, _ = lattice

    def click(cell, button=1):
        x, y = cell
        left, top = across.start + (x - 0.5) * across.pitch, down.start + (y - 0.5) * down.pitch
        desktop.click(left, top, button)

    return click, lattice.size


def pictures_of_our_board(program, dice, most=5):
    """sgt-mines takes a board code, so our own engine says what each picture shows."""
    board = generate(dice.choice(["beginner", "intermediate", "expert"]), seed=dice.getrandbits(30))
    game = Game(board)
    game.reveal(*board.start)
    with running(program, board.code) as desktop:
        click, _ = clicker(desktop, desktop.still_picture())
        click(board.start)
        for _ in range(most):
            yield desktop.still_picture(), str(game.position).split()[1:]
            found = analyze(game.position)
            for cell in sorted(found.mines):
                if dice.random() < 0.3 and game.flag(*cell):
                    click(cell, 3)
            for cell in dice.sample(sorted(found.safe), min(3, len(found.safe))):
                if game.reveal(*cell):
                    click(cell)
            if game.status != "playing":
                return


def pictures_of_a_game(program, dice, most=5):
    """Each picture with its rows, or with None where the reader would not vouch for any.

    The rows are the reader's own, and the game checks them: what they prove safe is dug, and the
    next picture must bear them out. A game ends where nothing is safe or little is hidden.
    """
    with running(program) as desktop:
        picture = desktop.still_picture()
        if menu := GAMES[os.path.basename(program)]:
            desktop.click(*menu)
            picture = desktop.still_picture()
        click, (width, height) = clicker(desktop, picture)
        click((dice.randint(2, width - 1), dice.randint(2, height - 1)))
        earlier, dug, flags = None, [], []
        for _ in range(most):
            picture = desktop.still_picture()
            try:
                position, doubts = read_screenshot(as_sent(picture))
            except InputError as error:
                position, doubts = None, [error]
            if doubts:
                if earlier:  # The first dig may hit a mine.
                    yield picture, None
                return
            rows = rows_with_flags(position, flags)
            if earlier:
                pairs = zip("".join(earlier), "".join(rows), strict=True)
                assert all(a == b for a, b in pairs if a.isdigit()), (program, earlier, rows)
                assert all(rows[y - 1][x - 1].isdigit() for x, y in dug), (program, earlier, rows)
            yield picture, rows
            found = analyze(position)
            earlier, dug = rows, dice.sample(sorted(found.safe), min(5, len(found.safe)))
            if not dug or len(found.mines) + len(found.safe) + 3 > len(found.probabilities):
                return
            for x, y in sorted(found.mines):
                if rows[y - 1][x - 1] == "H" and dice.random() < 0.4:
                    click((x, y), 3)
                    flags.append((x, y))
            for cell in dug:
                click(cell)

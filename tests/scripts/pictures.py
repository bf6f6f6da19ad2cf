"""Record the real game on a pseudo-terminal as the README's pictures: python3 tests/run.py record

It needs the DejaVu Sans Mono font (Debian's fonts-dejavu-core).
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont, ImageOps

DOCS = Path(__file__).resolve().parents[2] / "docs"
sys.path.insert(0, str(DOCS.parent))

from minesweeper import Game, analyze, generate  # noqa: E402
from minesweeper.engine.show import HIDDEN  # noqa: E402
from tests.support.friends import invite_in  # noqa: E402
from tests.support.positions import plainly_safe  # noqa: E402
from tests.support.pseudo_terminal import PseudoTerminal  # noqa: E402
from tests.support.shots import ROWS  # noqa: E402
from tests.support.skins import Skin  # noqa: E402

SEED = 11
SKIN = 1
SIZE = (130, 40)
CELL_WIDTH, CELL_HEIGHT = 8, 16
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 13) for weight in ("", "-Bold")]
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def picture(screen):
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT), "#121212")
    pen = ImageDraw.Draw(image)
    cells = [
        (x * CELL_WIDTH, y * CELL_HEIGHT, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]

    def fill(x, y, top, bottom, colour):
        box = (x, y + top * CELL_HEIGHT, x + CELL_WIDTH - 1, y + bottom * CELL_HEIGHT - 1)
        pen.rectangle(box, f"#{colour}")

    for x, y, char in cells:
        if char.bg != "default":
            fill(x, y, 0, 1, char.bg)
    for x, y, char in cells:
        if char.data in BLOCKS:
            fill(x, y, *BLOCKS[char.data], char.fg)
        elif char.data.strip():
            pen.text((x, y), char.data, f"#{char.fg}", FONTS[char.bold])
    return image


def make_a_move(game, model, cursor):
    """On the nearest cell that is settled, which it returns."""
    known = analyze(model.position)
    choices = [cell for cell in known.safe | known.mines if model.at(*cell) == HIDDEN]
    cell = min(choices, key=lambda c: (abs(c[0] - cursor[0]) + abs(c[1] - cursor[1]), c))
    (model.reveal if cell in known.safe else model.flag)(*cell)
    game.dig(*cell, " " if cell in known.safe else "f")
    return cell


def scenes(game):
    """Play, and yield how many milliseconds to show each frame."""
    model = Game(generate("expert", start=(15, 8), seed=SEED))
    cursor = model.board.start

    def move():
        nonlocal cursor
        cursor = make_a_move(game, model, cursor)

    game.wait_for("Mines 99")
    game.press("space")
    model.reveal(*cursor)
    for _ in range(110):
        move()
        game.pump(0.01)
    yield 900
    while plainly_safe(model.position):  # Until single numbers run out.
        for _ in range(4):
            if plainly_safe(model.position):
                move()
        yield 140
    for key, duration in [("i", 1100), ("i", 1300), *[("i", 2400)] * 3, ("i", 3500)]:
        game.press(key)
        yield duration
    move()
    for duration in (2600, 200):
        game.press("o")
        yield duration
    while model.status == "playing":
        for _ in range(9):
            if model.status == "playing":
                move()
        yield 90 if model.status == "playing" else 3000
    game.press("esc", then="Progress")
    yield 1500
    game.press("$ k k k k k k enter", then="Five to ten minutes")
    yield 2500
    game.press("esc", then="Progress")
    game.press("j j j enter enter", then="drill 1 of")
    yield 3000


def together(host, join):
    """Three friends in co-op, on the host's screen."""
    port, code = invite_in(host.wait_for("Players, 1"))
    players = [host, *(join(name, f"127.0.0.1:{port}/{code}") for name in ("Bo", "Cy"))]
    host.wait_for("Players, 3")
    host.press("enter")
    model = Game(generate("expert", seed=SEED))
    model.reveal(*model.board.start)
    cursors = [(5, 5), (25, 4), (16, 14)]
    for player in players:
        player.wait_for("Lives 3")
    for turn in range(45):
        for number, player in enumerate(players):
            cursors[number] = make_a_move(player, model, cursors[number])
            for one in players:
                one.pump(0.02)
        if turn > 20:
            yield 200
    hidden = (cell for cell in sorted(analyze(model.position).mines) if model.at(*cell) == HIDDEN)
    players[1].dig(*next(hidden))
    host.wait_for("Lives 2")
    yield 4000


def draw_screenshot():
    """The README's example, in a look that is no other game's."""
    picture = Skin(Random(SKIN)).board(ROWS, 22)
    ImageOps.expand(picture, 12, "#444444").quantize(64).save(DOCS / "shot.png", optimize=True)


def main():
    draw_screenshot()
    frames, durations = [], []
    with tempfile.TemporaryDirectory() as homes, ExitStack() as stack:

        def run(name, *arguments):
            home = f"{homes}/{name}"
            return stack.enter_context(PseudoTerminal(*arguments, size=SIZE, MINESWEEPER_HOME=home))

        def record(game, shown):
            for duration in shown:
                while game.pump(0.2):
                    pass
                frames.append(picture(game.screen))
                durations.append(duration)

        game = run("alone", "play", "expert", "--seed", str(SEED))
        record(game, scenes(game))
        options = "--mode", "coop", "--bind", "127.0.0.1", "--port", "0", "--name", "Ann", "--board"
        host = run("Ann", "host", *options, generate("expert", seed=SEED).code)
        record(host, together(host, lambda name, line: run(name, "join", line, "--name", name)))
    frames[durations.index(3500)].save(DOCS / "hint.png", optimize=True)
    frames[0].save(
        DOCS / "demo.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


if __name__ == "__main__":
    main()

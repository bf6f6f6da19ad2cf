"""How fast and how rightly screenshots are read."""

import subprocess
import tempfile
import time
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from random import Random

from PIL import Image

from tests.scripts.benchmarks.tools import find_peer, report
from tests.support.commands import PROGRAM, environment
from tests.support.debian_games import GAMES, pictures_of_a_game, pictures_of_our_board
from tests.support.photographs import (
    crop_outcome,
    outcome,
    photograph,
    position_in_play,
    with_a_button,
)
from tests.support.skins import HELD_OUT_FONTS, Skin, as_sent, font_files

OUTCOMES = "right", "part", "refused", "wrong"
CHATS = (1, None), (1, 75), (0.8, 70), (1.3, 50)  # Scale, and the quality of the JPEG.


def desktops(size):
    """An Expert board in each of five skins, and a desktop with no board."""
    for seed in range(6):
        dice = Random(seed)
        desktop = Image.effect_mandelbrot(size, (-2, -1, 1, 1), 60).convert("RGB")
        if seed:
            window, _ = Skin(dice).screen(position_in_play(dice, "expert"), size[1] // 45)
            desktop.paste(window, (100, 10))
        yield as_sent(desktop, quality=dice.choice([None, 80]))


def measure():
    """The whole command, from its launch."""
    for name, size, seconds in ("1080p", (1920, 1080), 1), ("4K", (3840, 2160), 3):
        times, sizes = [], []
        for data in desktops(size):
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "shot")).write_bytes(data)
                command = ["/usr/bin/time", "-f", "%M", *PROGRAM, "analyze", path, "--mines", "99"]
                began = time.perf_counter()
                done = subprocess.run(command, capture_output=True, env=environment(), text=True)
            times.append(time.perf_counter() - began)
            sizes.append(int(done.stderr.split()[-1]) / 1024)
        report(f"{name}, the worst of {len(times)}", max(times), "s", seconds)
        report("  memory", max(sizes), "MB", 400)


def has_unseen_fonts():
    if not font_files(held_out=True):
        print(f"  The fonts are missing: {', '.join(HELD_OUT_FONTS)}")
        return False
    return True


def measure_crops():
    if not has_unseen_fonts():
        return
    with Pool() as pool:
        results = pool.map(crop_outcome, range(70_000, 75_000), 50)
    print("  ", dict(Counter(result for result, _ in results)))
    unread = sum(result in ("refused", "wrong") for result, _ in results)
    report(f"not read, of {len(results)}", 100 * unread / len(results), "%", 15)
    report("with a safe cell that is not proven", sum(unsafe for _, unsafe in results), "", 0.5)


def measure_accuracy():
    def show(name, counts):
        print(f"  {name:<40}", ", ".join(f"{counts[o]} {o}" for o in OUTCOMES))

    if has_unseen_fonts():
        pictures = (photograph(seed) for seed in range(3000, 3300))
        show("Made-up skins in unseen fonts", Counter(outcome(*made[:2])[0] for made in pictures))
        show("With a button", Counter(outcome(*with_a_button(n))[0] for n in range(3000, 3100)))
    for name in GAMES:
        if not (program := find_peer(name)):
            print(f"  {name} is missing")
            continue
        counts, dice = Counter(), Random(name)
        for _ in range(4):
            play = pictures_of_our_board if name == "sgt-mines" else pictures_of_a_game
            try:
                for picture, rows in play(program, dice):
                    if rows:
                        counts.update(outcome(as_sent(picture, *chat), rows)[0] for chat in CHATS)
                    else:
                        counts["refused"] += len(CHATS)
            except AssertionError as error:  # The next picture did not bear a reading out.
                counts["wrong"] += 1
                print(f"    {error}")
        show(name, counts)

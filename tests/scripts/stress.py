"""Seeded random keys, clicks and resizes through every screen.

python -m tests.scripts.stress [EVENTS]
"""

import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import chdir, closing, contextmanager
from unittest.mock import patch

from minesweeper.bot import bot_board
from minesweeper.engine.level import levels_of
from minesweeper.engine.shapes import SHAPES
from minesweeper.storage.store import Store
from minesweeper.tui.places import Train, Watch
from minesweeper.tui.settings.preferences import SWITCHES
from minesweeper.tui.terminal.events import NAMED_KEYS, Button, Mouse, Paste, Phase
from tests.support.fake_display import FakePlayer
from tests.support.sessions import grant_xp

BY_LUCK = {
    "CountdownScreen",
    "DealingScreen",
    "ResultScreen",
    "GuessRuleScreen",
    "Question",
    "TotalQuestion",
    "OverwriteQuestion",
    "LinesScreen",
    "FiguresScreen",
    "HostsLobby",
    "RaceScreen",
    "CoopScreen",
}  # A run need not reach these.
SCREENS = {
    *("StartMenu", "PlayScreen", "PauseScreen", "GoToScreen", "RandomOffer"),
    *("PowerScreen", "Form", "TodayScreen", "LessonList", "LessonScreen", "HelpScreen"),
    *("StatisticsScreen", "HistoryScreen", "ReplayScreen", "ShareScreen", "WatchScreen"),
    *("KeysScreen", "FilterScreen"),
    *("OptionsScreen", "ProgressScreen", "MoreScreen", "TogetherScreen"),
    *("SkillsScreen", "TrainScreen", "RushScreen", "EditorScreen", "CodeForm", "ReadingScreen"),
}
# The editor saves under any name that is typed, so no key may lead it out of the scratch folder.
KEYS = sorted(NAMED_KEYS) + [chr(n) for n in range(33, 127) if chr(n) not in "/\\~"] + ["é", "雷"]
COMMON = ["up", "down", "down", "left", "right", "enter", "space", "tab", *"fioeurcgp+-<]"]
PHRASES = ["9x9/70", "1x2/1", "255x3/200", "60x40/300", "200x200/19000", "3,3", "5x4:0,0,u00042"]
PHRASES += ["hex:5x4:0,0,u00042", "shape: torus\n4x3x2\n1HHH\nHHHH\nHHHH", "knight 3x2/1"]
BUTTONS = [Button.LEFT, *Button]
SIZES = [(80, 24), (80, 24), (120, 40), (200, 55), (1, 1), (20, 7)]
EVENTS_A_RUN = 150
# Random keys may open a lobby, which must listen on loopback alone.
EVERY_ADDRESS = "minesweeper.together.room._EVERYWHERE"
ON_LOOPBACK = f"""
import runpy, unittest.mock
unittest.mock.patch({EVERY_ADDRESS!r}, "127.0.0.1").start()
runpy.run_module("minesweeper", run_name="__main__")
"""


def random_size(dice):
    return dice.choice([*SIZES, (dice.randint(1, 120), dice.randint(1, 40))])


def random_events(dice, size):
    roll = dice.random()
    if roll < 0.2:
        place = dice.randrange(size[0]), dice.randrange(size[1])
        return [Mouse(*place, dice.choice(BUTTONS), dice.choice(list(Phase)), dice.random() < 0.1)]
    if roll < 0.21:
        return [Paste(dice.choice(PHRASES))]
    if roll < 0.23:
        return ["delete", *dice.choice(PHRASES).replace("\n", ""), "enter", "space"]
    if roll < 0.26:  # Or a line that is typed wrongly would take a quarter of all events.
        return ["delete", "enter"]
    return [dice.choice(COMMON if roll < 0.8 else KEYS)]


def check_database():
    """Every stored game loads. Returns how many there are."""
    with closing(Store()) as store:
        rows = store.recent(10**9)
        for row in rows:
            store.load(row.id)
        assert not store.database.notices
        with closing(sqlite3.connect(store.database.path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert not [name for name in os.listdir(store.folder) if "damaged" in name]
    return len(rows)


def _begin(player, dice):
    """Start somewhere, so that the far screens get their share."""
    player.app.preferences.file.path += f".{dice.random()}"  # Rebound keys last for one run.
    shape = dice.choice(list(SHAPES))
    player.store.remember(shape=shape)
    player.screen.refresh()
    if dice.random() < 0.05:
        level = levels_of(shape)["beginner"]
        boards = (bot_board(level, "safe", 0, number) for number in range(2))
        player.app.open(Watch(boards))
        return
    if dice.random() < 0.03:
        player.app.open(Train(rush=True))
        return
    labels = [item.label for item in player.screen.items if item.label != "Quit"]
    further = ["Custom", "Train", "Skills", "Records", "History", "Board code", "Edit", "Keys"]
    label = dice.choice(labels + further)
    player.click_on(label)
    if label == "Custom":
        player.send(*dice.choice(PHRASES[:5]), "enter", "space")


@contextmanager
def in_scratch_folder():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        yield


@in_scratch_folder()
@patch(EVERY_ADDRESS, "127.0.0.1")
def stress(events, seed=0):
    """On a fake display. Returns the events that each screen took, and the slowest one's time."""
    dice, seen, slowest = random.Random(seed), Counter(), 0.0
    with closing(Store()) as store:
        grant_xp(store, 200_000)
    while seen.total() < events:
        with FakePlayer(colours=dice.choice([256, 8, 0]), unicode=dice.random() < 0.8) as player:
            player.patient = False
            player.app.preferences.file.values |= {name: dice.random() < 0.3 for name in SWITCHES}
            _begin(player, dice)
            stop = seen.total() + EVENTS_A_RUN
            while seen.total() < stop and player.app.screens:
                if dice.random() < 0.03:
                    seen[type(player.screen).__name__] += 1
                    player.resize(*random_size(dice))
                for event in random_events(dice, player.display.size()):
                    if player.app.screens:
                        seen[type(player.screen).__name__] += 1
                        started = time.perf_counter()
                        player.send(event)
                        slowest = max(slowest, time.perf_counter() - started)
    return seen, slowest


@in_scratch_folder()
def stress_terminal(events, seed=0):
    """As raw bytes to the real program, which must still answer after each burst."""
    from tests.support.pseudo_terminal import KEYS as BYTES
    from tests.support.pseudo_terminal import PseudoTerminal

    dice, sent = random.Random(seed), 0
    while sent < events:
        with PseudoTerminal("-c", ON_LOOPBACK, program=[sys.executable]) as game:
            game.wait_for("Beginner")
            stop = min(events, sent + 10 * EVENTS_A_RUN)
            while sent < stop and game.process.poll() is None and not game.restored:
                sent += 1
                if dice.random() < 0.02:
                    game.resize(*random_size(dice))
                for event in random_events(dice, (80, 24)):
                    if isinstance(event, Mouse):
                        game.click(event.x, event.y, dice.choice([0, 0, 1, 2, 64, 65]))
                    elif isinstance(event, Paste):
                        game.send(f"\x1b[200~{event.text}\x1b[201~")
                    elif event not in ("q", "Q"):
                        game.send(BYTES.get(event, event if len(event) == 1 else "\x1b[99~"))
                game.output += game.read(0.001)
            allowed = {0}
            if not game.restored:
                game.process.terminate()
                allowed.add(-signal.SIGTERM)  # It may have just chosen Quit, and be leaving.
            assert game.finish() in allowed, game.output[-500:]


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MINESWEEPER_HOME"] = folder
        screens, longest = stress(count)
        print(f"{screens.total():,} events on a fake display; the slowest took {longest:.2f} s")
        print(dict(screens.most_common()))
        assert set(screens) - BY_LUCK == SCREENS, SCREENS ^ (set(screens) - BY_LUCK)
        stress_terminal(count)
        print(f"{count:,} more on a pseudo-terminal; all {check_database():,} stored games open")

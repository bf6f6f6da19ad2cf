"""Commands and the Python API beside the last release, in CPU time, workers included."""

import io
import json
import os
import resource
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import mean
from zipfile import ZipFile

from minesweeper.formats.load import load_record
from minesweeper.formats.replays.record_json import write_record
from minesweeper.records.record import Move
from minesweeper.records.timeline import Timeline
from minesweeper.storage.store import Store
from tests.scripts.benchmarks.storage import wall
from tests.scripts.benchmarks.tools import compare, report
from tests.support.commands import PROGRAM, ROOT, SAMPLES, environment
from tests.support.pseudo_terminal import PseudoTerminal
from tests.support.pupils import moves_of, played

RELEASE = "cc62041"
# It prints the mean time of `analyze`, and of ms-toollib, after each dig of real Expert games.
ODDS = """
import json, sys, time, ms_toollib
from minesweeper import Board, Game, analyze
ours = theirs = count = 0
for code, digs in json.load(sys.stdin):
    game = Game(Board.from_code(code))
    for cells in digs[:-1]:
        for cell in cells:
            game.reveal(*cell)
        position = game.position
        rows = [[game.at(x, y) for x in range(1, 31)] for y in range(1, 17)]
        rows = [[10 if value > 8 else value for value in row] for row in rows]
        times = [time.process_time()]
        analyze(position)
        times.append(time.process_time())
        ms_toollib.cal_probability_onboard(rows, 99)
        ours, theirs = ours + times[1] - times[0], theirs + time.process_time() - times[1]
        count += 1
print(ours / count, theirs / count)
"""


class Version:
    def __init__(self, source):
        self.source = str(source)
        self.homes = Path(tempfile.mkdtemp(dir=os.environ["MINESWEEPER_HOME"]))

    def run(self, *command, home="", stdin=b""):
        """The CPU time, and what it printed."""
        variables = environment(PYTHONPATH=self.source, MINESWEEPER_HOME=str(self.homes / home))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        options = {"env": variables, "cwd": self.source, "capture_output": True, "check": True}
        printed = subprocess.run(command, input=stdin, **options).stdout
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed

    def seconds(self, *arguments, home=""):
        return self.run(*PROGRAM, *map(str, arguments), home=home)[0]


def measure():
    folder = Path(os.environ["MINESWEEPER_HOME"])
    archive = subprocess.check_output(["git", "archive", RELEASE, "minesweeper"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / RELEASE, filter="data")
    versions = Version(ROOT), Version(folder / RELEASE)
    for version in versions:
        version.run(sys.executable, "-m", "compileall", "-q", "minesweeper")

    def beside(work, limit, seconds):
        ours, theirs = map(seconds, versions)
        compare(work, ours, theirs, RELEASE, limit)

    for technique in ([], ["suppose"]):
        puzzle = "puzzle", *technique, "--count", 20, "--seed"
        beside(
            " ".join(["twenty puzzles", *technique]),
            0.5,
            lambda version, puzzle=puzzle: mean(version.seconds(*puzzle, n) for n in (71, 72, 73)),
        )
    measure_large_review(versions, folder)
    if not SAMPLES.exists():
        print("  The other rows need real games; MINESWEEPER_SAMPLES names their folder.")
        return
    games = real_games(folder / "games")
    beside(
        f"`review` of {len(games[::10])} real Expert wins, mean",
        0.5,
        lambda version: mean(version.seconds("review", game) for game in games[::10]),
    )
    for version in versions:
        version.seconds("import", folder / "games", home="skills")
    beside(
        f"the first `skills` on {len(games)} of them, a game",
        0.4,
        lambda version: version.seconds("skills", home="skills") / len(games),
    )
    (folder / "avf").mkdir()
    for number in range(200):
        shutil.copy(SAMPLES / "replays" / "expert.avf", folder / "avf" / f"{number}.avf")
    beside(
        "importing 200 copies of an Expert AVF, each",
        0.6,
        lambda version: version.seconds("import", folder / "avf", home="avf") / 200,
    )
    measure_odds(versions, games[5::10])
    measure_first_advice(folder)


def real_games(folder):
    """The Expert wins of every seventh player."""
    for path in sorted(SAMPLES.glob("players/*.zip"))[6::7]:
        with ZipFile(path) as player:
            names = [name for name in player.namelist() if name.startswith("expert")]
            player.extractall(folder / path.stem, names)
    return sorted(folder.rglob("*.json"))


def measure_large_review(versions, folder):
    times = {version: [] for version in versions}
    for level, seeds in (("expert", range(71, 77)), ("80x60/990", (71, 72))):
        paths = [folder / f"{seed}.json" for seed in seeds]
        for seed, path in zip(seeds, paths, strict=True):
            path.write_text(write_record(played(moves_of(seed, level), Random(seed))))
        for version in versions:
            times[version].append(mean(version.seconds("review", path) for path in paths))
    (small, large), (small_then, large_then) = times.values()
    compare("`review` of a simulated win on 80x60", large, large_then, RELEASE)
    report(f"  to Expert ({large_then / small_then:.1f}x in {RELEASE})", large / small, "x", 12)


def measure_odds(versions, paths):
    games = []
    for path in paths:
        timeline = Timeline(load_record(str(path)), 0)
        game, digs = timeline.game, []
        for entry in timeline.record.entries:
            if entry.move in (Move.START, Move.DIG, Move.CHORD):
                targets = game.targets(entry.cells[0], chord=entry.move == Move.CHORD)
                if targets:
                    digs.append([game.grid.cell(index) for index in targets])
            timeline.advance()
        games.append((game.board.code, digs))
    for name, version in zip(("odds after each move", f"  in {RELEASE}"), versions, strict=True):
        _, printed = version.run(sys.executable, "-c", ODDS, stdin=json.dumps(games).encode())
        compare(name, *map(float, printed.split()), "ms-toollib", 0.25)


def measure_first_advice(folder):
    """On the screen, and so in wall time. The players' games count as one player's."""
    home = str(folder / "advice")
    zips = sorted(SAMPLES.glob("players/*.zip"))[:12]
    subprocess.run(
        [*PROGRAM, "import", *zips],
        env=environment(MINESWEEPER_HOME=home),
        capture_output=True,
        check=True,
    )
    with closing(Store(home)) as store:
        count = len(store.recent(10**6))
    with PseudoTerminal(MINESWEEPER_HOME=home) as game:
        game.wait_for("XP")
        game.click_on("Progress")
        game.wait_for("Skills")
        game.press("j j")
        seconds = wall(lambda: game.press("enter", then="You spend"))
    report(f"the first advice on the screen, with {count} new games", seconds, "s", 2)

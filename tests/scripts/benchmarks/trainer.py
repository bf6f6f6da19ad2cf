import tempfile
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean

from minesweeper.drills import requests
from minesweeper.formats.replays.evf import write_evf
from minesweeper.proofs.techniques import TAUGHT
from minesweeper.skills.diagnosis import diagnose
from minesweeper.skills.study import study
from minesweeper.storage.browsing import FILTERS, ORDER, page
from minesweeper.storage.store import Store
from tests.scripts.benchmarks.storage import wall
from tests.scripts.benchmarks.tools import cpu, report
from tests.support.commands import run
from tests.support.pupils import STYLES, TEMPERS, moves_of, played
from tests.support.stores import fill


def measure():
    dice, games = Random(1), [moves_of(seed) for seed in range(100)]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1000):
            Path(folder, f"{number}.evf").write_bytes(write_evf(played(games[number % 100], dice)))
        report("importing 1,000 Expert replays", wall(run, "import", folder), "s", 60)
    report("`skills` on them", wall(run, "skills"), "s", 60)
    report("  again", wall(run, "skills"), "s", 1)
    times = {t: wall(run, "puzzle", t, "--count", "20", "--seed", "1") for t in TAUGHT}
    report(
        f"twenty puzzles of the slowest technique, {max(times, key=times.get)}",
        max(times.values()),
        "s",
        10,
    )
    making = [
        1000 * cpu(requests.NewDrill.fill, requests.new(form, dice)) for form in requests.FORMS * 8
    ]
    report("making a drill, mean", mean(making), "ms")
    report("  slowest", max(making), "ms")
    with tempfile.TemporaryDirectory() as folder, closing(Store(folder)) as store:
        fill(store, 50_000)
        wanted = [{f.title: choice} for f in (ORDER, *FILTERS) for choice in f.choices]
        pages = [1000 * wall(partial(page, store, w, 201)) for w in wanted]
        report("a page of History among 50,000 games, mean", mean(pages), "ms")
        report("  slowest", max(pages), "ms")


def measure_diagnosis():
    dice, games = Random(2), [moves_of(seed) for seed in range(60)]
    right, tried, false_alarms = Counter(), Counter(), 0

    def weakest(chosen, temper, style, **fault):
        records = (played(game, dice, temper, style, **fault) for game in chosen)
        found = diagnose(list(map(study, records))).weakest
        return found and found.technique

    for number, (technique, fault) in enumerate(product(TAUGHT, ("slow", "careless", "hinted"))):
        for turn, style in enumerate(STYLES):
            chosen, temper = dice.sample(games, 20), list(TEMPERS)[(number + turn) % 3]
            if sum(t.technique == technique for _, turns in chosen for t in turns) >= 10:
                named = weakest(chosen, temper, style, **{fault: technique})
                for group in (fault, style, "all"):
                    tried[group] += 1
                    right[group] += named == technique
                if named != technique:
                    print(f"  planted {technique} ({fault}, {temper}, {style}), named {named}")
    for group, count in tried.items():
        report(f"{group}: not named, of {count} trials", 100 - 100 * right[group] / count, "%", 10)
    for temper, style, _ in product(TEMPERS, STYLES, range(2)):
        false_alarms += bool(weakest(dice.sample(games, 20), temper, style))
    report("weaknesses named in 18 players who have none", false_alarms, "")

"""Measure against the targets and the peers: python3 tests/run.py benchmarks [NAME...]"""

import os
import platform
import sys
import tempfile

from tests.scripts.benchmarks import (
    bot,
    clicks,
    generator,
    latency,
    readers,
    rules,
    scaling,
    screenshots,
    solver,
    storage,
    terminal,
    together,
    trainer,
    waits,
)

SECTIONS = {
    "generator": generator.measure,
    "needs": generator.measure_needs,
    "solver": solver.measure,
    "coach": solver.measure_coach,
    "clicks": clicks.measure,
    "storage": storage.measure,
    "terminal": terminal.measure,
    "latency": latency.measure,
    "together": together.measure,
    "scaling": scaling.measure,
    "bot": bot.measure,
    "readers": readers.measure,
    "screenshots": screenshots.measure,
    "trainer": trainer.measure,
    "waits": waits.measure,
}
ON_REQUEST = {
    "win-rate": bot.measure_win_rate,
    "damage": storage.measure_damage,
    "skins": screenshots.measure_accuracy,
    "crops": screenshots.measure_crops,
    "shapes": generator.measure_shapes,
    "rules": rules.measure,
    "diagnosis": trainer.measure_diagnosis,
}  # These take minutes.


def main(names):
    known = SECTIONS | ON_REQUEST
    if unknown := set(names) - set(known):
        sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(known)}")
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in names or SECTIONS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as home:
            os.environ["MINESWEEPER_HOME"] = home
            known[name]()


if __name__ == "__main__":
    main(sys.argv[1:])

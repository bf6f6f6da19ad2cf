import json
import resource
import subprocess
import sys
import time
from statistics import mean, median, quantiles

from minesweeper import generate
from minesweeper.clicks.fewest import fewest_clicks
from minesweeper.records.zini import zini
from tests.scripts.benchmarks.tools import compare, report, sgt_seconds

# A size, its percentages of mines, the boards of each, and the targets in seconds and MB.
SIZES = [
    ("30x16", (5, 10, 15, 20, 25, 30, 35, 40, 50, 60), 5, 5, 300),
    ("100x100", (5, 12, 20, 30, 45, 60), 1, 15, None),
    ("255x255", (5, 20, 60), 1, None, None),
]


def solve(level, count):
    """For each board: the CPU time, whether the count is proven, and the gain over ZiNi."""
    results = []
    for seed in range(count):
        board = generate(level, seed=seed, no_guess=False)
        started = time.process_time()
        solution = fewest_clicks(board)
        seconds = time.process_time() - started
        results.append((seconds, solution.exact, zini(board) - solution.clicks))
    return results


def measure():
    times, proven, gains = zip(*solve("30x16/99", 100), strict=True)
    compare("Expert, median", median(times), sgt_seconds("30x16/99", 300), "sgt-mines", 60)
    report("Expert, 95th percentile", quantiles(times, n=20)[-1], "s")
    report("Expert, worst", max(times), "s", 5)
    report("Expert, not proven", 100 - 100 * mean(proven), "%", 5)
    report("Expert, mean gain over ZiNi", mean(gains), "clicks")
    for size, percentages, count, seconds, megabytes in SIZES:
        for percentage in percentages:
            level = f"{size}/{percentage}%"
            # A process of its own, so that the peak of memory is this level's.
            command = [sys.executable, "-m", "tests.scripts.benchmarks.clicks", level, str(count)]
            results, peak = json.loads(subprocess.check_output(command))
            times, proven, gains = zip(*results, strict=True)
            about = f"{sum(proven)} of {count} proven, gain {mean(gains):.0f}"
            report(f"{level}, worst ({about})", max(times), "s", seconds)
            report("  memory", peak / 1024, "MB", megabytes)


if __name__ == "__main__":
    solved = solve(sys.argv[1], int(sys.argv[2]))
    print(json.dumps([solved, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))

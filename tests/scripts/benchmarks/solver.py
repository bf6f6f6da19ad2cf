import gc
import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from statistics import median

from minesweeper import analyze, generate
from minesweeper.bot import next_digs
from minesweeper.coach.hint import hint_remarks
from minesweeper.coach.review import review
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.records.record import Entry, Record
from minesweeper.solver.analysis import survey
from tests.scripts.benchmarks.tools import compare, cpu, report
from tests.support.positions import lattice, scattered, showing, toollib_view
from tests.support.strategies import played_positions


def expert_positions(games, **options):
    return [
        position
        for seed in range(games)
        for position in played_positions(generate("expert", seed=seed, **options), next_digs)
    ]


def race(name, positions, limit):
    ours = sum(cpu(analyze, position) for position in positions) / len(positions)
    theirs = None
    if find_spec("ms_toollib"):
        solve = import_module("ms_toollib").cal_probability_onboard
        theirs = sum(cpu(solve, toollib_view(p), p.mines) for p in positions) / len(positions)
    compare(name, ours, theirs, "ms-toollib", limit)


def _time_and_memory(position, options):
    results = []
    seconds = cpu(lambda: results.append(analyze(position, **options)))
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, results[0].exact


def alone(name, position, seconds_limit, memory_limit, **options):
    """In a process of its own, for the peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as pool:
        seconds, megabytes, exact = pool.submit(_time_and_memory, position, options).result()
    report(f"{name} ({'exact' if exact else 'estimated'})", seconds, "s", seconds_limit)
    report("  peak memory", megabytes, "MB", memory_limit)


def measure():
    middle = [p for p in expert_positions(60, no_guess=False) if 190 < p.show.count(9) < 400]
    race(f"odds on {len(middle)} mid-game Expert positions", middle, 1)
    race("odds on three 13x13/35 lattices", [lattice(13, 13, 35, seed) for seed in range(3)], 0.05)
    for seed in range(3):
        alone(
            f"30x16/99 lattice {seed}, no budget", lattice(30, 16, 99, seed), 10, 500, budget=None
        )
    huge = {
        "lattice": lattice(255, 255, 18000, 1),
        "a tenth open": scattered("255x255/20000", 0.1, 1),
        "a third open": scattered("255x255/20000", 0.35, 1),
        "checkered": showing("255x255/30000", 1, lambda x, y: (x + y) % 2),
        "stripes": showing("255x255/25000", 1, lambda x, y: y % 4 == 0),
    }
    for name, position in huge.items():
        alone(f"255x255, {name}", position, 2, 300)


def measure_coach():
    positions = expert_positions(150, no_guess=False) + expert_positions(100, logic="hard")
    gc.freeze()  # Or some hints would be charged 35 ms for a collection over all these positions.
    times = sorted(1000 * cpu(lambda p=p: hint_remarks(survey(p), (15, 8))) for p in positions)
    report(f"hint on {len(times)} Expert positions, median", median(times), "ms")
    report("  99th percentile", times[len(times) * 99 // 100], "ms", 50)
    report("  slowest", times[-1], "ms")
    proofs = [
        Prover(v).prove(v.safe, v.position.grid.index(15, 8))
        for v in map(survey, positions)
        if v.safe
    ]
    deep = [proof for proof in proofs if proof.technique.tier == Tier.MORE]
    searched = sum(proof.technique == Technique.SEARCH for proof in deep)
    report(f"search among {len(proofs)} safe hints", 100 * searched / len(proofs), "%", 1)
    report(f"  among the {len(deep)} deep ones", 100 * searched / len(deep), "%", 10)
    lengths = [sum(len(d.steps) for d in proof.deductions if not d.is_groundwork) for proof in deep]
    report(
        "  deep proofs of more than eight steps",
        100 * sum(n > 8 for n in lengths) / len(deep),
        "%",
        5,
    )
    board = generate("expert", seed=1)
    # Digging in reading order makes nearly every dig a guess: the most work for a review.
    digs = [cell for cell in board.grid.cells if board.grid.contains(*cell)]
    entries = [Entry(0, "dig", (cell,)) for cell in digs[::-1] if cell not in board.mines]
    record = Record(board.level, "normal", "dealt", "", entries, board)
    report("review of a won Expert game", cpu(review, record), "s", 1)

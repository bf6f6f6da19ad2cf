from collections import Counter
from contextlib import suppress
from statistics import mean, median

from minesweeper import InputError, generate
from minesweeper.drills.needing import deal_needing
from minesweeper.engine.level import LEVELS, parse_level
from minesweeper.generator.deal import certify, finish
from minesweeper.generator.draw import source_of
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.techniques import TAUGHT
from minesweeper.solver.analysis import survey
from tests.scripts.benchmarks.tools import compare, cpu, report, sgt_seconds
from tests.support.naive import SHAPES, all_cells
from tests.support.positions import stalls

RACES = [
    ("9x9/10", "normal", 5000, 0.7),
    ("16x16/40", "normal", 2000, 0.7),
    ("30x16/99", "normal", 500, 0.7),
    ("30x16/130", "normal", 300, 1),
    ("30x16/170", "normal", 60, 1),
    ("100x100/2000", "normal", 20, 1),
    ("30x16/99", "hard", 200, 25),
    ("30x16/99", "evil", 100, 75),
]


def deal_many(level, count, **options):
    """From start cells all over the board, as sgt-mines does."""
    starts = all_cells(*map(int, level.split("/")[0].split("x")))
    return [
        generate(level, seed=seed, start=starts[seed * 7919 % len(starts)], **options)
        for seed in range(count)
    ]


def fail(level, grade):
    with suppress(InputError):
        generate(level, logic=grade, seed=1)
        raise AssertionError(f"{level} was meant to find no board")


def measure():
    for level, grade, count, limit in RACES:
        ours = cpu(deal_many, level, count, logic=grade) / count
        compare(f"{grade} {level}", ours, sgt_seconds(level, count), "sgt-mines", limit)
    expert = sgt_seconds("30x16/99", 500)
    for shape in SHAPES[1:]:
        size = parse_level("expert", shape).size
        for grade, count, limit in ("normal", 500, 1), ("hard", 50, None), ("evil", 20, None):
            ours = cpu(deal_many, size, count, logic=grade, shape=shape) / count
            compare(f"{grade} {shape} {size}", ours, expert, "sgt-mines' square", limit)
    for level, count in (("30x16/130", 300), ("30x16/170", 300), ("100x100/2000", 20)):
        for name, no_guess in (("no-guess", True), ("random", False)):
            boards = deal_many(level, count, no_guess=no_guess)
            report(f"mean 3BV, {name} {level}", mean(board.three_bv for board in boards), "")
    needs = Counter(
        Prover(view).prove(view.safe, 0).technique if view.safe else "mines only"
        for board in deal_many("30x16/99", 60, logic="evil")
        for view in map(survey, stalls(board))
    )
    for name, count in needs.most_common():
        report(f"stalls of 60 evil boards that need {name}", 100 * count / needs.total(), "%")
    hopeless = ("9x9/1", "hard"), ("30x16/300", "normal"), ("255x255/30000", "hard")
    for level, grade in (*hopeless, ("30x16/220", "evil"), ("255x255/25000", "evil")):
        report(f"giving up on {grade} {level}", cpu(fail, level, grade), "s", 5)


def measure_needs():
    level = LEVELS["intermediate"]
    starts = all_cells(level.width, level.height)
    for technique in TAUGHT:
        times = [
            cpu(
                finish, deal_needing(level, technique, starts[n * 7919 % len(starts)], source_of(n))
            )
            for n in range(15)
        ]
        report(f"median Intermediate board that needs {technique}", median(times), "s", 1)


def measure_shapes():
    """How hard each shape's levels are."""
    for name in LEVELS:
        for shape in SHAPES:
            boards = [generate(name, seed=n, no_guess=False, shape=shape) for n in range(2000)]
            cleared = mean(certify(board) == "normal" for board in boards)
            report(f"two numbers clear random {shape} {boards[0].level.size}", 100 * cleared, "%")

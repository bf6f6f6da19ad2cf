from random import Random

import pytest

from minesweeper import Position, analyze
from minesweeper.engine.show import FLAG, HIDDEN, SHOWN
from minesweeper.generator.draw import source_of
from minesweeper.proofs.shapes import TURNS
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.training.from_games import drill_from_game
from minesweeper.training.generate import drill_of, make_drill
from minesweeper.training.study import study
from tests.support import naive
from tests.support.commands import run, run_json
from tests.support.pupils import moves_of, played

PLAIN_SEED = 1  # A plain supposition is not found from every seed.


def easier_way_in(position, tier):
    """Whether one number, or two, settle a cell once the flags are taken as mines."""
    seen, size = naive.letters(position), (position.width, position.height)
    clues = [
        ({c for c in around if seen[c] == "H"}, int(letter) - sum(seen[c] == "F" for c in around))
        for cell, letter in seen.items()
        if letter.isdigit() and (around := naive.neighbours(cell, *size))
    ]
    single = any(cells and need in (0, len(cells)) for cells, need in clues)
    pair = any(a & b and a != b and m - n == len(a - b) for a, m in clues for b, n in clues)
    return (tier > 1 and single) or (tier > 2 and pair)


def check(drill):
    position, cell = drill.position, drill.position.grid.cell
    known = analyze(position)
    flags = {cell(index) for index, value in enumerate(position.show) if value == FLAG}
    assert known.safe == set(map(cell, drill.safe)) != set()
    assert known.mines == flags | set(map(cell, drill.mines))
    assert not easier_way_in(position, drill.technique.tier)
    assert SHOWN not in position.show and HIDDEN in position.show


@pytest.mark.sweep
@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.parametrize("technique", TAUGHT)
def test_each_drill_needs_its_technique_and_has_its_whole_answer(technique, reduced):
    source = source_of(PLAIN_SEED)
    drills = [
        make_drill(technique, reduced, source)
        for _ in range(1 if technique == Technique.SUPPOSE else 5)
    ]
    for drill in drills:
        check(drill)
        assert (drill.technique, drill.reduced) == (technique, reduced)
    assert len({drill.position for drill in drills}) == len(drills)


def test_a_turned_drill_is_the_same_drill():
    drill = make_drill(Technique.HOLE, True, source_of(3))
    turned = [drill.turned(turn) for turn in TURNS]
    assert [drill_of(one.position) for one in turned] == turned
    assert len({one.position for one in turned}) == 8


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_a_stall_in_a_game_becomes_a_small_drill_of_its_technique(seed):
    game, cells = moves_of(seed), []
    for technique in {technique for _, technique, _ in game[1]}:
        record = played(game, Random(1), slow=technique)
        for step, name in study(record).lapses[:4]:
            check(drill := drill_from_game(record, step))
            assert drill.technique.level == name.level
            cells.append(drill.position.width * drill.position.height)
    assert sorted(cells)[len(cells) // 2] <= 81


def test_puzzle_prints_the_same_drills_for_a_seed_everywhere():
    (puzzle, _) = run_json("puzzle", "1-2", "--seed", "7", "--count", "2")
    assert analyze(Position.parse(puzzle["position"])).safe == set(map(tuple, puzzle["safe"]))
    assert puzzle["position"] == "6x7x8\nHHHH21\nHHHHF1\nHHHH31\nHHHH20\nHHHH21\nHHHHF1\nHHHH21"
    positions, answers = run("puzzle", "1-2", "--seed", "7").out.split("Answers")
    assert puzzle["position"] in positions and "(" not in positions and "1-2: safe (" in answers


def test_an_unknown_technique_is_refused_with_the_names():
    for command in ("puzzle", "train"):
        assert "one-number, 1-1, 1-2" in run(command, "3-3", status=2).err

from random import Random

import pytest

from minesweeper import Position, analyze
from minesweeper.drills.answer import answer_for
from minesweeper.drills.from_games import drill_from_game
from minesweeper.drills.generate import drill_of, make_drill
from minesweeper.drills.requests import StoredDrill, key_of
from minesweeper.engine.show import FLAG, HIDDEN, SHOWN
from minesweeper.generator.draw import source_of
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import Entry, Move
from minesweeper.records.timeline import Timeline
from minesweeper.skills.study import study
from tests.support import naive
from tests.support.commands import run, run_json
from tests.support.pupils import moves_of, played
from tests.support.sessions import given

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
    for technique in {turn.technique for turn in game[1]}:
        record = played(game, Random(1), slow=technique)
        for lapse in study(record).lapses[:4]:
            check(drill := drill_from_game(record, lapse.step, lapse.cell))
            assert drill.technique.level == lapse.technique.level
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


@pytest.mark.sweep
def test_drills_of_two_numbers_are_small_and_keep_their_technique():
    sides = []
    for seed in range(4):
        game = moves_of(seed)
        record = played(game, Random(1))
        for step, (cell, technique, *_) in enumerate(game[1], 1):
            if technique.tier == 2:
                check(drill := drill_from_game(record, step, cell))
                assert drill.technique == technique
                sides.append(max(drill.position.width, drill.position.height))
    assert sum(side <= 8 for side in sides) >= 0.95 * len(sides) > 20


def test_no_drill_from_a_game_has_a_blank_beside_a_hidden_cell():
    game = moves_of(0)
    record = played(game, Random(1))
    for step, (cell, *_) in enumerate(game[1][:60], 1):
        position = drill_from_game(record, step, cell).position
        seen, size = naive.letters(position), (position.width, position.height)
        blanks = [cell for cell, letter in seen.items() if letter == "0"]
        assert not any(seen[c] == "H" for b in blanks for c in naive.neighbours(b, *size)), step


def flagged_moment(game, step):
    """A simulated game before a dig, with each provable mine flagged, and that dig's cell."""
    record = played(game, Random(1))
    mines = sorted(analyze(Timeline(record, step).game.position).mines)
    flags = [Entry(record.entries[step].ms, Move.FLAG, (mine,)) for mine in mines]
    entries = [*record.entries[:step], *flags, record.entries[step]]
    return record._replace(entries=entries), len(entries) - 1, entries[-1].cells[0]


def test_a_cut_leaves_a_mine_to_avoid():
    position = drill_from_game(*flagged_moment(moves_of(0), 15)).position
    assert position.show.count(FLAG) < position.mines


def hinted(store, board, *flags):
    """A game that ends with a hint, and the step of that hint."""
    session = given(store, board)
    entries = [*session.record.entries, *(Entry(1, Move.FLAG, (cell,)) for cell in flags)]
    return session.record._replace(entries=[*entries, Entry(2, Move.HINT)]), len(entries)


def test_a_drill_can_be_about_a_mine_at_a_hint_and_comes_back_from_its_position(store):
    record, step = hinted(store, "S....\n.....\n...*.\n...*.\n...*.\n")
    mine = min(analyze(Timeline(record, step).game.position).mines)
    drill = drill_from_game(record, step, mine)
    assert drill.position.grid.index(*mine) in drill.mines
    assert StoredDrill(key_of(drill)).fill() == drill
    assert drill_from_game(record, step, (1, 1)) is None


def test_a_drill_with_only_mines_to_find_is_dealt_and_solved():
    drill = StoredDrill("2x2x1 11 1H").fill()
    answer = answer_for(drill)
    answer.play((2, 2), flag=True)
    assert (drill.safe, answer.solved) == (set(), True)


def test_right_flags_stay_in_the_cut(store):
    board = "S....\n.....\n..*..\n.....\n.*.*.\n"
    bare = drill_from_game(*hinted(store, board), (3, 4))
    kept = drill_from_game(*hinted(store, board, (3, 3)), (3, 4))
    assert (FLAG in bare.position.show, FLAG in kept.position.show) == (False, True)

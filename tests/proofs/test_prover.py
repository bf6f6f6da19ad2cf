import pytest
from hypothesis import given, settings

from minesweeper import Position, generate
from minesweeper.cli.hint_json import steps_json
from minesweeper.coach.words import technique_name
from minesweeper.drills.drill import Drill
from minesweeper.drills.generate import make_drill
from minesweeper.generator.draw import source_of
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.solver.analysis import survey
from tests.support.positions import lattice, parsed, plainly_safe
from tests.support.proof_check import check_proof
from tests.support.strategies import played_positions, shaped_positions


def easiest(position, cursor=(1, 1)):
    view = survey(position)
    return Prover(view).prove(view.safe, position.grid.index(*cursor))


def check(position, proof, mine=False):
    steps = steps_json(proof, position)
    assert not check_proof(position, steps, position.grid.cell(proof.cell), mine)
    return steps


def check_every_cell(position):
    view = survey(position)
    for index in view.safe + view.hidden_mines:
        check(position, Prover(view).prove([index], index), view.chances[index])


@pytest.mark.sweep
@settings(max_examples=300)
@given(shaped_positions())
def test_each_step_follows_alone_for_every_provable_cell(position):
    check_every_cell(position)


@pytest.mark.sweep
@pytest.mark.parametrize("technique", TAUGHT)
def test_each_step_follows_alone_in_each_technique(technique):
    source = source_of(1)
    for _ in range(4):
        check_every_cell(make_drill(technique, True, source).position)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_proofs_alone_win_a_hard_expert_board(seed):
    def follow(position):
        if plain := plainly_safe(position):
            return map(position.grid.cell, plain)
        check(position, proof := easiest(position))
        levels.append(proof.technique.tier)
        return [position.grid.cell(proof.cell)]

    levels = []
    list(played_positions(generate("expert", seed=seed, logic="hard"), follow))
    assert set(levels) <= {2, 3} and 3 in levels


def test_a_step_that_two_deductions_share_comes_before_both():
    check_every_cell(parsed("5x4x5 H2HHH H213H 11H1H HHHHH"))


def test_the_checker_refuses_a_step_that_lacks_a_premise():
    position = parsed("6x2x3 HHHHHH 111121")
    steps = steps_json(proof := easiest(position), position)
    with pytest.raises(AssertionError):
        check_proof(
            position, [*steps[:-1], steps[-1] | {"after": []}], position.grid.cell(proof.cell)
        )


def test_search_is_the_last_resort_and_is_sound():
    found = 0
    for seed in range(12):
        view = survey(position := lattice(7, 7, 12, seed))
        for index in view.safe[:2]:
            proof = Prover(view, may_suppose=False).prove([index], index)
            found += proof.technique == Technique.SEARCH
            check(position, proof)
    assert found


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize(
    ("text", "name"),
    [
        (
            "9x9x10 HHH1HH1HH 222222111 1H22H1000 12H212110 011101H21 0000012H1 000000122 "
            "11100001H 1H1000011",
            "1-1 pattern, reduced from 2-2",
        ),
        ("4x4x2 0000 0111 01HH 01HH", "one number"),
        ("6x4x5 000000 111121 HHHHHH HHHHHH", "1-1 pattern"),
        ("7x2x5 H?222?H HHHHHHH", "1-2-1 pattern, reduced from 2-2-2"),
        ("8x2x5 H?2222?H HHHHHHHH", "1-2-2-1 pattern, reduced from 2-2-2-2"),
        ("5x4x5 01HHH 12HHH HHHHH HHHHH", "chain"),
        ("4x1x1 H1HH", "mine count"),
        ("5x6x6 HHHHH HHHHH H433H HH1HH 11111 00000", "supposition"),
        ("5x7x5 012HH 02?HH 02?HH 122HH HH1HH HHHHH HHHHH", "supposition, reduced"),
    ],
)
def test_a_technique_has_the_same_name_in_every_turn(text, name, turn):
    position = Drill(parsed(text), frozenset(), frozenset()).turned(turn).position
    assert technique_name(easiest(position), position.show) == name


def test_no_step_is_a_bare_claim():
    position = parsed(
        "9x9x10 H210001H1 2H2110111 112H10000 112110000 1H1000000 111011100 00001H221 111023HHH "
        "1H101HHHH"
    )
    steps = check(position, easiest(position))
    assert {step["kind"] for step in steps} == {"deduce"}
    assert not any("together" in step["text"] for step in steps)


def test_the_easiest_proof_wins_and_among_equals_the_nearest():
    position = Position.parse("7x2x2\n0HHHHH0\nHHHHHHH")
    assert [position.grid.cell(easiest(position, c).cell)[0] > 4 for c in [(1, 1), (7, 2)]] == [
        False,
        True,
    ]
    mixed = parsed("9x2x3 HHHHHHHHH 11HHHHHH0")
    assert easiest(mixed, (1, 1)).technique == Technique.ONE_NUMBER

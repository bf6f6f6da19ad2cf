"""Which proof is the easiest. Each is checked for soundness, and then held to its record."""

from pathlib import Path

import pytest

from minesweeper.cli.hint_json import steps_json
from minesweeper.coach.words import technique_name
from minesweeper.engine.cell import cell_name
from minesweeper.proofs.prover import Prover
from minesweeper.solver.analysis import survey
from tests.support.positions import lattice, parsed
from tests.support.proof_check import check_proof
from tests.support.recorded import check_recorded

RECORDS = Path(__file__).parent / "recorded"
POSITIONS = {
    "1-2-1-1": "7x6x8 HHHHHHH HHHHHHH HHHHHHH 2F23231 1111F10 0001110",
    "hole-1": "6x8x10 01HHHH 12H2HH 1F21HH 12H2HH 23HHHH FF3HHH HHHHHH HHHHHH",
    "triangle-2": "8x6x9 HHHHHHHH HHHHHHHH HH3HHHHH HH4F22FF HH421122 HHF10000",
    "1-3-1-1": "6x9x11 HH1HHH 11113H H1012H H311FH FF222H HHHHHH HHHHHH HHHHHH HHHHHH",
    "chain-1": "8x6x8 HHHHH2HH HHH22F21 HHH22210 HH22F100 HHH21100 HHH10000",
    "chain-2": "7x6x8 HHHH100 HHHH100 HHH4210 HHHHF20 HH23F20 HH11110",
    "chain-3": "8x6x10 HF100011 H310001F H2111022 H22F101F HHH33121 HHHF2F10",
    "count-1": "4x7x6 HHHH HFHH F332 112F 002F 1111 F100",
    "count-2": "7x5x5 1F11110 1111F21 00023HH 0001FHH 00012HH",
    "count-3": "4x6x3 HH2H 112F 0022 001F 0011 0000",
    "count-4": "7x5x4 0000000 0111000 12F2110 HH23F20 HH12F20",
    "suppose-1": "5x8x7 HHHHH HHHHH 2F3F2 113H2 001H1 11211 1F2H1 112H1",
    "suppose-2": "7x6x8 HHHH100 HHHH100 HHH4210 H4HHF20 HH23F20 HH11110",
    "suppose-3": "7x6x8 11112FH HH1HH3H 111112H 000013H 00012FH 0001F3H",
    "count-with-a-chain": "6x5x5 HHH1HH HH1122 H2101F HH1011 HH1000",
    "plain-supposition": "5x6x6 HHHHH HHHHH H433H HH1HH 11111 00000",
}


def told(position, **options):
    """The name of each provable cell's proof, and the sentences of the longest."""
    view = survey(position)
    lines, longest = [], []
    for index in view.safe + view.hidden_mines:
        proof = Prover(view, **options).prove([index], index)
        steps, cell = steps_json(proof, position), position.grid.cell(index)
        assert not check_proof(position, steps, cell, view.chances[index])
        lines.append(f"{cell_name(cell)} {technique_name(proof, position.show)}: {len(steps)}")
        longest = max(longest, steps, key=len)
    return lines + [step["text"] for step in longest]


@pytest.mark.parametrize("name", POSITIONS)
def test_the_easiest_proofs(name):
    check_recorded(RECORDS / f"{name}.txt", told(parsed(POSITIONS[name])))


@pytest.mark.parametrize("seed", [4, 6, 8, 9])
def test_the_easiest_proofs_without_supposing(seed):
    check_recorded(
        RECORDS / f"lattice-{seed}.txt", told(lattice(7, 7, 12, seed), may_suppose=False)
    )


@pytest.mark.parametrize("name", ["chain-1", "count-1", "suppose-1"])
def test_the_easiest_proofs_without_the_mine_count(name):
    position = parsed(POSITIONS[name])._replace(mines=0)
    check_recorded(RECORDS / f"{name}-no-total.txt", told(position, may_suppose=False))


def test_a_proof_that_rests_on_the_mine_count_is_not_given_without_it():
    position = parsed(POSITIONS["plain-supposition"])
    assert told(position)
    assert told(position._replace(mines=0)) == []


def test_an_empty_record_fails(tmp_path):
    (tmp_path / "empty.txt").touch()
    with pytest.raises(AssertionError, match="nothing to record"):
        check_recorded(tmp_path / "empty.txt", [])

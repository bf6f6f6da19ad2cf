"""Each way in which a supposition or a count can end, and the rules that keep them readable."""

import re
from pathlib import Path

import pytest
from hypothesis import given

from minesweeper.cli.hint_json import steps_json
from minesweeper.coach.hint import easiest_safe_move
from minesweeper.coach.story import story
from minesweeper.coach.words import in_words
from minesweeper.drills.generate import make_drill
from minesweeper.engine.cell import cell_name
from minesweeper.engine.show import HIDDEN
from minesweeper.generator.draw import source_of
from minesweeper.proofs.counting import Count
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.prover import Prover, with_right_flags_shown
from minesweeper.proofs.steps import Proof, StepKind
from minesweeper.proofs.supposing import suppositions
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.analysis import survey
from minesweeper.solver.budget import Budget
from tests.support.positions import parsed
from tests.support.proof_check import check_proof
from tests.support.recorded import check_recorded
from tests.support.strategies import shaped_positions

RECORDS = Path(__file__).parent / "recorded"
FULL_NUMBERS = "5x7x6 00000 12110 F2F10 12110 11011 F212F HHHHH"
ENDINGS = {
    "too-many": ("6x9x12 000000 110000 F32211 2FF3F1 13HH43 12HHFF HH1HHH HHHHHH HHHHHH", (2, 7)),
    "no-room": ("9x6x8 HH1HHHHHH H111HHHHH H101HHHHH H111HHHHH HHHHHHHHH HHHHHHHHH", (3, 5)),
    "little-room": ("9x6x10 111F3HHHH F112HHHHH 1112HH1HH 001F212HH 00112H2HH 00001HHHH", (5, 3)),
    "over-the-total": ("5x8x8 00000 12210 1FF21 1222F 11022 F323F HHHHH HHHHH", (3, 7)),
    "none-left": ("9x6x8 HH1000000 HH2100000 H4F100000 H31100000 H31111011 HF11F101F", (2, 1)),
    "few-left": ("7x5x7 002FHHH 002F5HH 0012F4H 00012HH 00001HH", (6, 2)),
    "few-cells": ("8x6x8 000001FH 0000012H 1110001H 1F10012H 222002FH 1F1002FH", (8, 3)),
    "no-other-cell": ("7x5x8 HF10000 H331100 HF3F100 H5F3100 HHF2000", (1, 3)),
    "few-other-cells": ("8x6x10 HHHF2F10 H2H22110 H2110000 H2H10000 HHH31000 HHFF1000", (1, 3)),
    "chain-in-a-sum": ("6x5x5 HHH1HH HH1122 H2101F HH1011 HH1000", (1, 1)),
    "rest-safe": ("4x6x3 HH2H 112F 0022 001F 0011 0000", (1, 1)),
    "rest-mines": ("9x6x12 HF2112232 HF32F2FFF H22F33232 H112F1000 H21111000 HF1000000", (1, 1)),
    "all-known": ("8x1x2 1H11H1HH", (8, 1)),
    "only-mine-known": ("5x1x1 1H1HH", (5, 1)),
    "all-mines": ("4x1x3 1HHH", (4, 1)),
    "many-known": ("17x1x4 1H11H11H11H1HHHHH", (17, 1)),
}


def proof_of(position, cell):
    view = survey(position)
    index = position.grid.index(*cell)
    position = with_right_flags_shown(view, index)
    return Prover(view, position).prove([index], index), position


def texts(proof, position, name=None):
    return [remark.text for remark in story(proof, position, name)]


@pytest.mark.parametrize("name", ENDINGS)
def test_each_ending_in_words_in_pictures_and_in_steps(name):
    text, cell = ENDINGS[name]
    proof, position = proof_of(parsed(text), cell)
    steps = steps_json(proof, position)
    assert not check_proof(position, steps, cell, proof.deductions[-1].mines)
    lines = [*texts(proof, position, cell_name), "", *texts(proof, position), ""]
    lines += [" ".join(f"{key}={step[key]}" for key in step if key != "text") for step in steps]
    check_recorded(RECORDS / f"ending-{name}.txt", lines)


def test_a_full_number_makes_its_cells_safe_before_the_mines_are_counted():
    assert texts(*proof_of(parsed(FULL_NUMBERS), (3, 7)), cell_name) == [
        "Suppose that (3,7) were a mine.",
        "Then the 2 at (2,6) already touches its 2 mines, so (1,7) and (2,7) would be safe.",
        "Then the 2 at (4,6) already touches its 2 mines, so (4,7) and (5,7) would be safe.",
        "The board has 6 mines and 5 are known or supposed, so 1 would be left.",
        "But that breaks the mine count: there would be no cell for the 1 mine left.",
        "So the supposition was wrong, and (3,7) is safe.",
    ]


def test_a_count_that_breaks_keeps_only_the_groups_that_it_takes():
    position = parsed("13x1x2 H1HH1HH1HH2HH")
    step = Count(Knowledge(position), 0, Budget(None)).step(mines=False)
    assert step.kind == StepKind.CONTRADICTION
    assert [position.grid.cell(number.at) for number in step.numbers] == [(8, 1), (11, 1)]


def test_a_supposition_with_a_shorter_sum_wins_over_one_with_a_step_fewer():
    position = parsed("5x7x6 HHHHH HH1HH HH221 HHF20 HFF20 HH321 HH1HH")
    proof, _ = easiest_safe_move(survey(position), (1, 1))
    assert position.grid.cell(proof.cell) == (2, 1)
    assert (len(proof.steps), len(proof.steps[-1].groups)) == (5, 1)


def test_two_numbers_that_clash_say_what_each_asks():
    position = parsed("4x3x5 HHHH H41H HHHH")
    cell = position.grid.index(1, 1)
    (found,) = suppositions(Knowledge(position), {cell: True}, False, Budget(None))
    assert in_words(Proof(cell, (found,)), position, cell_name) == [
        "Suppose that (1,1) were safe.",
        "Then the 1 at (3,2) needs 1 mine among all its cells, so (2,1), (3,1), (2,3) and (3,3)"
        " hold at most 1.",
        "But that can't be: the 4 at (2,2) needs 4 mines, yet (2,1), (3,1), (2,3) and (3,3) "
        "hold at most 1 and it has only 2 other cells. So the supposition was wrong, and (1,1) "
        "is a mine.",
    ]


def check_readable(position):
    view = survey(position)
    for index in view.safe + view.hidden_mines:
        proof = Prover(view).prove([index], index)
        for step in proof.steps:
            if step.is_sum:
                assert all(0 < number.need < len(number.cells) for number in step.numbers)
        for line in texts(proof, position, cell_name):
            assert len(re.findall(r"\d at \(", line)) <= 1, line
            assert not re.search(r"\b0 (more|mines)|and \d+ more (have|are mines)", line), line
        assert max(map(len, texts(proof, position))) <= 156
        ends = [step for step in proof.steps if step.kind == StepKind.CONTRADICTION]
        said = [line for line in texts(proof, position) if line.startswith("But")]
        assert [end.is_sum for end in ends] == ["mine count" in line for line in said]


@given(shaped_positions())
def test_a_line_is_about_one_number_and_a_sum_has_no_settled_term(position):
    check_readable(position.with_flags_as(HIDDEN))


@pytest.mark.sweep
@pytest.mark.parametrize("technique", [Technique.COUNT, Technique.SUPPOSE])
def test_the_same_holds_of_drills(technique):
    source = source_of(3)
    for _ in range(10):
        check_readable(make_drill(technique, True, source).position.with_flags_as(HIDDEN))

import re

import pytest
from hypothesis import given, settings

from minesweeper import analyze, best_move
from minesweeper.cli.hint_json import hint_json
from minesweeper.coach.hint import hint_remarks
from minesweeper.coach.remarks import Role
from minesweeper.drills.generate import make_drill
from minesweeper.engine.cell import cell_name
from minesweeper.engine.show import HIDDEN, SHOWN
from minesweeper.generator.draw import source_of
from minesweeper.phrases import percent
from minesweeper.proofs.techniques import TAUGHT
from minesweeper.solver.analysis import survey
from tests.support import naive
from tests.support.positions import parsed
from tests.support.proof_check import check_proof
from tests.support.strategies import shaped_positions


def hint_for(position):
    return hint_json(position, survey(position))


def steps_of(text, cursor=(1, 1)):
    return hint_remarks(survey(parsed(text)), cursor)[2:]


def proves(position, clues, cell, count):
    return not any(cell in mines for mines in naive.layouts(position, clues, count))


@settings(max_examples=300)
@given(shaped_positions(max_hidden=10))
def test_the_clues_prove_the_cell_and_none_is_spare(position):
    hint, result = hint_for(position), analyze(position)
    if not result.safe:
        assert (
            hint is None if result.mines == set(result.probabilities) else hint["kind"] == "guess"
        )
        return
    clues, cell, count = hint["clues"], hint["cell"], hint["uses_count"]
    assert proves(position, clues, cell, count)
    assert not any(proves(position, set(clues) - {spare}, cell, count) for spare in clues)
    assert not (count and proves(position, None, cell, False))
    assert not check_proof(position, hint["steps"], cell)


@given(shaped_positions())
def test_flags_are_never_trusted(position):
    flagged, bare = (hint_for(p) for p in (position, position.with_flags_as(HIDDEN)))
    assert (flagged and flagged | {"text": ""}) == (bare and bare | {"text": ""})


def test_a_hint_that_must_trust_the_flags_supposes_them_first():
    position = parsed("3x2x1 H1F HHH")
    hint = hint_json(position, survey(position.with_flags_as(SHOWN)))
    assert check_proof(position, hint["steps"], hint["cell"])[0] == ({(3, 1)}, 1, 1)
    assert hint["text"].endswith("(This takes the flags to be mines.)")


@pytest.mark.parametrize("technique", TAUGHT)
def test_each_sentence_is_short_and_all_that_it_points_at_is_in_its_picture(technique):
    source = source_of(2)
    for _ in range(5):
        position = make_drill(technique, True, source).position.with_flags_as(HIDDEN)
        *steps, last = hint_remarks(survey(position), (1, 1))[2:]
        for remark in (*steps, last):
            signs = {mark.sign for mark in remark.marks.values()}
            assert len(remark.text) <= 156 and not re.search(r"\d,\d", remark.text)
            assert signs.issuperset(
                re.findall(r"(?:marked|the|cell) ([✓!~A-Z]\??)[ .,]", remark.text)
            )
            lit = [
                mark.sign or str(position.show[i])
                for i, mark in remark.marks.items()
                if mark.role == Role.CLUE
            ]
            assert all(
                [digit] == lit for digit in re.findall(r"lit (?:corner )?(\d'?)", remark.text)
            )
        assert last.marks[position.grid.index(*last.safe)].role == Role.SAFE


def test_a_reduced_pattern_is_shown_coming_about():
    steps = steps_of("6x2x5 H?23?H HHHHHH")
    assert steps[0].title == "Safe: 1-2 pattern, reduced from 2-3 · step 1 of 3"
    assert [step.text for step in steps] == [
        "Take off the mines that the lit numbers already touch: 2-3 becomes 1-2.",
        "The lit 2' still needs 2 mines and the ~ cell can take only 1, so the A cells hold at "
        "least 1.",
        "The lit 1' still needs 1 mine and the A cells hold at least 1, so the cell marked ✓ is "
        "safe.",
    ]


def test_a_mine_stays_in_the_picture_while_a_number_is_shown_without_it():
    position = parsed("8x5x9 00001HHH 11112HHH F23F32HH HHHHHHHH HHHHHHHH")
    _, *steps = hint_remarks(survey(position), (1, 1))[2:]
    assert [position.grid.index(1, 3) in step.marks for step in steps] == [True, True]


def test_a_count_is_a_sum_that_can_be_checked():
    left, terms, total = steps_of("5x7x5 0001H 0001H 01121 01F3H 012FH 1122H HH1HH")
    assert left.text == "The board has 5 mines and 2 are known, so 3 are left."
    assert [mark.role for mark in left.marks.values()].count(Role.KNOWN_MINE) == 2
    assert terms.text.endswith("so the A, B and C cells hold 1 + 1 + 1 = 3.")
    assert total.text == (
        "3 mines are left and the lettered cells hold 3. That leaves none for any other cell, so "
        "the cells marked ✓ are safe."
    )


@given(shaped_positions())
def test_the_second_hint_points_at_the_number_where_the_proof_begins(position):
    view = survey(position)
    if not view.safe:
        return
    _, spoken, proof = hint_remarks(view, (1, 1), cell_name)
    _, drawn, *pictures = hint_remarks(view, (1, 1))
    assert spoken == drawn
    if "no short reason" in proof.text:
        return
    named = re.findall(r"(?:\d|blank) at (\(\d+,\d+\))", proof.text)
    assert [cell_name(position.grid.cell(index)) for index in drawn.marks] == named[:1]
    for index in drawn.marks:
        first = next(p for p in pictures if any(m.role == Role.CLUE for m in p.marks.values()))
        assert first.marks[index].role == Role.CLUE


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("4x4x2 0000 0111 01HH 01HH", "Look at the number at (2,2) first."),
        (
            "6x9x12 000000 110000 F32211 2FF3F1 13HH43 12HHFF HH1HHH HHHHHH HHHHHH",
            "Look at the number at (3,7) first.",
        ),
        (
            "4x1x1 H1HH",
            "Look at the number at (2,1) first. You will also need to count the mines that are "
            "left.",
        ),
        ("5x1x1 1FHHH", "Count the mines that are left."),
    ],
)
def test_what_the_second_hint_says(text, said):
    assert hint_remarks(survey(parsed(text)), (1, 1))[1].text == said


def test_no_picture_of_a_supposition_takes_a_settled_cell_for_open():
    settled = set()
    for remark in steps_of("7x5x8 HHFHHHH 133HH1H 01F212H 0112H4H 0001HHH"):
        roles = {index: mark.role for index, mark in remark.marks.items()}
        assert settled.isdisjoint(i for i in roles if roles[i] == Role.REGION), remark.text
        settled |= {i for i in roles if roles[i] == Role.TENTATIVE}
    assert settled


def test_a_supposition_is_tentative_until_it_breaks():
    steps = steps_of("5x7x5 012HH 02FHH 02FHH 122HH HH1HH HHHHH HHHHH")
    tentative = [any(mark.role == Role.TENTATIVE for mark in step.marks.values()) for step in steps]
    assert tentative == [True] * (len(steps) - 1) + [False]
    assert [steps[n].text.split()[0] for n in (0, 1, -2, -1)] == ["Suppose", "Then", "But", "So"]


def test_right_flags_shorten_the_story_and_a_wrong_one_is_pointed_out():
    assert [len(steps_of(f"4x4x2 0000 0111 01{sign}H 01HH")) for sign in "HF"] == [2, 1]
    position = parsed("4x4x2 0000 0111 01HH 01FH")
    first, *_, last = hint_remarks(survey(position), (4, 3))
    assert first.text.endswith("One of your flags is wrong.")
    assert last.marks[position.grid.index(3, 4)].role == Role.WRONG
    assert "The flag at (3,4) is wrong" in hint_remarks(survey(position), (4, 3), cell_name)[2].text


def test_with_nothing_safe_the_hint_is_the_bots_guess():
    hint = hint_for(position := parsed("4x2x1 H100 H100"))
    assert (hint["cell"], hint["technique"], hint["steps"]) == (best_move(position), None, [])
    assert "No cell is provably safe" in hint["text"]
    assert "50%" in hint["text"]


def test_a_risk_never_rounds_to_a_certainty():
    assert " ".join(map(percent, (0, 1e-9, 0.25, 1 - 1e-9, 1))) == "0% 0.1% 25% 99.9% 100%"

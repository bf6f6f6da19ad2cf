"""Rules that the easiest proofs seldom need, each on a small case of its own."""

import pytest

from minesweeper.proofs.counting import Count, counts
from minesweeper.proofs.knowledge import Knowledge
from minesweeper.proofs.local import Chains, singles
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.search import search
from minesweeper.proofs.steps import Deduction, StepKind, settling
from minesweeper.proofs.supposing import suppositions
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.analysis import survey
from minesweeper.solver.budget import Budget
from tests.support.positions import parsed

CHAIN = "5x4x5 01HHH 12HHH HHHHH HHHHH"


def known_and_index(text):
    position = parsed(text)
    return Knowledge(position), position.grid.index


@pytest.mark.parametrize(("x", "mine", "numbers"), [(1, False, 3), (2, True, 2)])
def test_a_search_keeps_only_the_numbers_that_it_needs(x, mine, numbers):
    known, index = known_and_index("4x4x3 0000 1221 HHHH HHHH")
    found = search(known, index(x, 3), mine)
    (step,) = found.steps
    assert (found.cells, found.mines, step.left) == ({index(x, 3)}, mine, None)
    assert (step.kind, step.upper) == (StepKind.SEARCH, False) and len(step.numbers) <= numbers


def test_a_prover_with_no_budget_left_still_proves_a_mine(monkeypatch):
    monkeypatch.setattr("minesweeper.proofs.prover._BUDGET", 0)
    view = survey(parsed("4x4x3 0000 1221 HHHH HHHH"))
    (found,) = Prover(view).prove(view.mines[:1], 0).deductions
    assert (found.technique, found.mines) == (Technique.SEARCH, True)


def test_of_two_deductions_that_disagree_the_first_wins_whole():
    known, index = known_and_index(CHAIN)
    a, b = index(3, 1), index(3, 2)
    first, second = (
        Deduction((settling(frozenset(cells), mine),), Technique.CHAIN, frozenset())
        for cells, mine in (([a], True), ([a, b], False))
    )
    assert known.learn([first, second]) == [a]
    assert (known.settled, known.left, known.reasons) == ({a: True}, 4, {a: [first]})


def test_a_chain_is_no_longer_than_asked():
    known, _ = known_and_index(CHAIN)
    numbers = known.connected_to(known.unknown)
    found = [bool(Chains(known, numbers, Budget(None)).ends(steps)) for steps in (2, 3)]
    assert found == [False, True]


def test_a_count_has_no_term_that_holds_nothing():
    known, index = known_and_index("7x1x1 H1HHH0H")
    step = Count(known, 0, Budget(None)).step(mines=False)
    assert [number.at for number in step.numbers] == [index(2, 1)]
    assert step.cells == {index(x, 1) for x in (4, 5, 7)}


def test_a_count_that_asks_too_much_is_a_contradiction():
    known, _ = known_and_index("7x1x1 H1HHH1H")
    assert Count(known, 0, Budget(None)).step(mines=False).kind == StepKind.CONTRADICTION


def test_groups_that_hold_all_the_safe_cells_make_the_rest_mines():
    known, index = known_and_index("5x1x2 H1H1H")
    (found,) = counts(known, [index(3, 1)], Budget(None))
    assert found.mines and found.cells in ({index(1, 1)}, {index(5, 1)})


def test_a_count_keeps_its_groups_off_a_spared_cell():
    known, index = known_and_index("5x1x2 H1H1H")
    count = Count(known, 0, Budget(None))
    assert [count.step(True, index(x, 1)).cells for x in (1, 5)] == [{index(1, 1)}, {index(5, 1)}]


@pytest.mark.parametrize(
    ("text", "cell", "counting", "steps"),
    [
        ("4x4x3 0000 1221 HHHH HHHH", (1, 3), False, 4),
        ("4x1x1 H1HH", (4, 1), True, 2),
        ("4x1x1 H1HH", (4, 1), False, None),
    ],
)
def test_a_supposition_ends_where_a_number_or_the_count_breaks(text, cell, counting, steps):
    known, index = known_and_index(text)
    found = list(suppositions(known, {index(*cell): False}, counting, Budget(None)))
    assert [len(one.steps) for one in found] == ([steps] if steps else [])
    for one in found:
        assert (one.steps[0].kind, one.steps[-1].kind) == (StepKind.SUPPOSE, StepKind.CONTRADICTION)
        assert (one.cells, one.mines) == ({index(*cell)}, False)


def test_one_number_bounds_its_cells_from_above_only_when_it_is_full():
    known, _ = known_and_index("5x1x1 1HHH0")
    steps = [found.steps[0] for found in singles(known)]
    assert [(step.upper, step.bound) for step in steps] == [(False, 1), (True, 0)]
    assert all(step.is_single and not step.is_sum for step in steps)


def test_a_count_is_a_sum_of_exact_groups_with_room_outside_them():
    known, index = known_and_index("5x1x1 H1HHH")
    step = Count(known, 0, Budget(None)).step(mines=False)
    assert (step.is_sum, step.is_single, step.room) == (True, False, 2)
    assert [group[:3] for group in step.groups] == [({index(1, 1), index(3, 1)}, 1, 1)]

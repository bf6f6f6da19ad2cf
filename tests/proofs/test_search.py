import pytest

from minesweeper.engine.show import FLAG, HIDDEN, SHOWN
from minesweeper.proofs.prover import Prover, with_right_flags_shown
from minesweeper.proofs.search import clash, fewest_clues
from minesweeper.proofs.steps import Number, region
from minesweeper.proofs.techniques import Technique
from minesweeper.solver.analysis import survey
from minesweeper.solver.budget import OverBudgetError
from tests.support.positions import lattice, parsed

WALL = "6x4x5 000000 111121 HHHHHH HHHHHH"


def cells(position, indices):
    return sorted(map(position.grid.cell, indices))


@pytest.mark.parametrize(
    ("text", "numbers", "counting"),
    [
        ("3x1x1 3HH", [(1, 1)], False),
        ("2x2x1 HH 12", [(1, 2), (2, 2)], False),
        ("7x1x1 H1HHH1H", [(2, 1), (6, 1)], True),
        ("5x1x3 H1H0H", [(2, 1)], True),
    ],
)
def test_a_clash_names_only_the_numbers_at_fault(text, numbers, counting):
    position = parsed(text)
    found, with_count = clash(position)
    assert (cells(position, found), with_count) == (numbers, counting)


@pytest.mark.parametrize(
    ("text", "cell", "numbers", "counting"),
    [
        (WALL, (3, 3), [(1, 2), (2, 2)], False),
        ("4x1x1 H1HH", (4, 1), [(2, 1)], True),
        ("8x1x2 H1HH1HHH", (8, 1), [(2, 1), (5, 1)], True),
        ("4x1x2 1HHH", (2, 1), [(1, 1)], False),
    ],
)
def test_the_fewest_clues_that_prove_a_cell(text, cell, numbers, counting):
    position = parsed(text)
    index = position.grid.index(*cell)
    found, with_count = fewest_clues(position, Prover(survey(position)).prove([index], index))
    assert (cells(position, found), with_count) == (numbers, counting)


@pytest.mark.parametrize(
    ("text", "too_easy", "enough"),
    [
        (WALL, Technique.ONE_NUMBER, Technique.ONE_TWO),
        ("5x4x5 01HHH 12HHH HHHHH HHHHH", Technique.OVERLAP, Technique.CHAIN),
        ("4x1x1 H1HH", Technique.CHAIN, Technique.COUNT),
    ],
)
def test_a_technique_reaches_no_cell_that_needs_a_harder_one(text, too_easy, enough):
    view = survey(parsed(text))
    assert Prover(view).within_reach(too_easy) == set()
    assert Prover(view).within_reach(enough) == {*view.safe, *view.mines}


def test_only_flags_on_provable_mines_count_as_known():
    position = parsed("5x1x2 1FHFH")
    right, unproven = position.grid.index(2, 1), position.grid.index(4, 1)
    view = survey(position)
    assert with_right_flags_shown(view).show[right : unproven + 1] == bytes([SHOWN, HIDDEN, FLAG])
    assert with_right_flags_shown(view, apart_from=right) == position


def test_a_region_is_bounded_by_what_the_other_cells_can_take():
    three = Number(0, 3, frozenset(range(5)))
    one = region(Number(9, 1, frozenset({0, 1})), (), frozenset({0, 1}), upper=True)
    step = region(three, (one,), frozenset({2, 3}), upper=False)
    assert (step.least, step.most, step.spare) == (1, 2, {4})
    assert step._replace(upper=True).spare == set()


def test_a_hurried_prover_gives_up_rather_than_search():
    views = (survey(lattice(7, 7, 12, seed)) for seed in range(12))
    with pytest.raises(OverBudgetError):
        for view in views:
            view.hurried = True
            for index in view.safe:
                Prover(view, may_suppose=False).prove([index], index)

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import InputError, Position, analyze, generate
from minesweeper.bot import next_digs
from minesweeper.solver import solution, weigh
from minesweeper.solver.analysis import survey
from tests.support import naive
from tests.support.commands import need_toollib, reference_data
from tests.support.positions import lattice, toollib_view
from tests.support.strategies import played_positions, shaped_positions


def assert_matches_brute_force(position):
    layouts, result = naive.layouts(position), analyze(position)
    hidden = [cell for cell, letter in naive.letters(position).items() if not letter.isdigit()]
    expected = {cell: sum(cell in mines for mines in layouts) / len(layouts) for cell in hidden}
    assert result.exact
    assert result.probabilities == pytest.approx(expected, abs=1e-12)
    assert result.safe == {cell for cell in hidden if expected[cell] == 0}
    assert result.mines == {cell for cell in hidden if expected[cell] == 1}


@given(shaped_positions())
def test_odds_match_brute_force(position):
    assert_matches_brute_force(position)


@given(shaped_positions())
def test_the_paths_for_huge_boards_match_brute_force_too(position):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solution, "_WORTH_REDUCING", 1)
        patch.setattr(weigh, "_FITS_A_FLOAT", 0)
        assert_matches_brute_force(position)


@given(shaped_positions(), st.integers(0, 23), st.sampled_from("012345"), st.integers(-2, 2))
def test_a_position_is_refused_exactly_when_no_layout_fits(position, place, digit, more):
    rows = str(position).split("\n")[-position.height :]
    y, x = divmod(place % (position.width * position.height), position.width)
    rows[y] = rows[y][:x] + digit + rows[y][x + 1 :]
    mines = max(1, min(position.width * position.height - 1, position.mines + more))
    changed = Position.from_rows(rows, mines, position.shape)
    if naive.layouts(changed):
        assert_matches_brute_force(changed)
    else:
        with pytest.raises(InputError, match=r"the \d at \(\d,\d\) can't be met|mine count"):
            analyze(changed)


@given(shaped_positions(), st.integers(0, 60))
def test_past_the_budget_only_what_is_proven_is_claimed(position, budget):
    rough, exact = analyze(position, budget=budget), analyze(position)
    assert rough.safe <= exact.safe
    assert rough.mines <= exact.mines
    assert rough.probabilities.keys() == exact.probabilities.keys()
    assert all(0 <= chance <= 1 for chance in rough.probabilities.values())
    if rough.exact:
        assert rough.probabilities == pytest.approx(exact.probabilities)


def test_no_answer_depends_on_what_was_solved_before():
    position = lattice(7, 7, 12, seed=1)
    budgets = range(0, 1500, 100)
    fresh = []
    for budget in budgets:
        solution._lately.clear()
        fresh.append(analyze(position, budget=budget))
    assert (fresh[2].exact, fresh[-1].exact) == (False, True)
    for budget, expected in zip(budgets, fresh, strict=True):
        analyze(position)
        assert analyze(position, budget=budget) == expected


def test_only_the_parts_of_the_last_few_positions_are_used_again():
    first, *others = (lattice(7, 7, 12, seed) for seed in range(9))
    part = survey(first).solution.parts[-1]
    assert survey(first._replace(mines=13)).solution.parts[-1] is part
    for other in others:
        survey(other)
    assert survey(first).solution.parts[-1] is not part


def test_estimates_say_so_and_are_near_the_truth():
    position = lattice(13, 13, 35, seed=2)
    rough, exact = analyze(position, budget=50), analyze(position, budget=None)
    errors = [abs(rough.probabilities[c] - p) for c, p in exact.probabilities.items()]
    assert (rough.exact, exact.exact) == (False, True)
    assert sum(errors) / len(errors) < 0.1


def test_flags_count_as_mines_only_on_trust():
    position = Position.parse("2x2x1\nF1\nH1")
    assert analyze(position).probabilities == {(1, 1): 0.5, (1, 2): 0.5}
    assert analyze(position, trust_flags=True).safe == {(1, 2)}


def test_a_tiny_chance_is_not_called_safe():
    # Each pair of 1s shares a mine or takes two, and there are only ten mines to spare.
    rows = ["H1H1H" * 30] + ["H" * 150] * 254
    result = analyze(Position.parse("\n".join(["150x255x40", *rows])))
    assert min(result.probabilities.values()) < 1e-3
    assert result.exact
    assert not result.safe
    assert sum(result.probabilities.values()) == pytest.approx(40)


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_ordinary_play_is_exact_and_agrees_with_ms_toollib(level):
    solve = need_toollib().cal_probability_onboard
    for seed in range(6):
        board = generate(level, seed=seed, no_guess=False)
        seen = list(played_positions(board, next_digs))
        for position in random.Random(seed).sample(seen, min(8, len(seen))):
            theirs, _ = solve(toollib_view(position), position.mines)
            ours = analyze(position)
            assert ours.exact
            for (x, y), chance in ours.probabilities.items():
                assert chance == pytest.approx(theirs[y - 1][x - 1], abs=1e-9)


@pytest.mark.parametrize(
    "name", ["dotted-60x9", "half-100x100", "lattice-13x13", "lattice-30x16", "scatter-30x16"]
)
def test_hard_samples_are_exact(name):
    position = Position.parse(reference_data(f"positions/{name}.mine").read_text())
    result = analyze(position, budget=None)
    assert result.exact
    assert sum(result.probabilities.values()) == pytest.approx(position.mines, abs=1e-8)
    for cell, letter in naive.letters(position).items():
        around = naive.around(cell, position)
        if letter.isdigit():
            assert sum(result.probabilities.get(c, 0) for c in around) == pytest.approx(int(letter))

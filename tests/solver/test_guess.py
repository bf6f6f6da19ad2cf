from functools import cache

import pytest
from hypothesis import assume, given

from minesweeper import Game, InputError, Position, analyze, best_move, generate
from minesweeper.bot import bot_board, interval, results, wins
from minesweeper.engine.level import LEVELS
from tests.support import naive
from tests.support.strategies import played_positions, shaped_positions


@given(shaped_positions(max_hidden=8))
def test_small_endings_are_played_perfectly(position):
    result = analyze(position)
    candidates = [cell for cell in result.probabilities if cell not in result.mines]
    assume(candidates)
    around = {cell: naive.around(cell, position) for cell in candidates}

    def outcomes(layouts, cell):
        groups = {}
        for mines in layouts:
            if cell not in mines:
                groups.setdefault(len(mines & around[cell]), set()).add(mines)
        return [frozenset(group) for group in groups.values()]

    @cache
    def most_wins(layouts):
        useful = [split for cell in candidates if (split := outcomes(layouts, cell)) != [layouts]]
        return max([1, *(sum(map(most_wins, split)) for split in useful)])

    layouts = frozenset(map(frozenset, naive.layouts(position)))
    assert sum(map(most_wins, outcomes(layouts, best_move(position)))) == most_wins(layouts)


def test_an_untouched_board_is_opened_in_a_corner():
    assert best_move(Game(generate("expert", seed=1)).position) == (1, 1)


def test_a_hopeless_coin_flip_is_taken_before_safer_guesses():
    rows = [row.ljust(30, "H") for row in ("H3?", "H6?", "???")] + ["H" * 30] * 13
    position = Position.parse("\n".join(["30x16x60", *rows]))
    assert min(analyze(position).probabilities.values()) < 0.2
    assert best_move(position) in [(1, 1), (1, 2)]


def test_the_safest_cell_is_passed_over_where_it_can_tell_nothing():
    rows = "8x6x12 0001HHHH 1112HHHH HH1HHHHH 2323HHHH ?3?4HHHH H3HHHHHH"
    position = Position.parse(rows.replace(" ", "\n"))
    risks = analyze(position).probabilities
    assert min(risks, key=risks.get) == (1, 6)  # None of its neighbours is hidden.
    assert best_move(position) == (8, 1)


def test_nothing_to_open_is_bad_input():
    with pytest.raises(InputError, match="nothing is left"):
        best_move(Position.parse("2x1x1\n1H"))


def test_the_bot_plays_as_best_move_does():
    level = LEVELS["beginner"]
    for number in range(40):
        board, chosen = bot_board(level, "safe", 3, number), []

        def one_move(position, chosen=chosen):
            chosen.append(best_move(position))
            return chosen[-1:]

        list(played_positions(board, one_move))
        assert wins(level, "safe", 3, number) == board.mines.isdisjoint(chosen)


def test_any_number_of_jobs_gives_the_same_games():
    alone, together = (list(results(LEVELS["beginner"], "safe", 5, 60, jobs)) for jobs in (1, 3))
    assert alone == together
    assert 45 < sum(alone) < 60


def test_a_safe_start_keeps_only_the_first_cell_clear():
    def clear(first):
        boards = [bot_board(LEVELS["expert"], first, 0, number) for number in range(50)]
        assert not any(board.start in board.mines for board in boards)
        return [naive.NaiveGame(board).number(board.start) == 0 for board in boards]

    assert all(clear("opening"))
    assert not all(clear("safe"))


def test_wilsons_interval():
    assert interval(40, 100) == pytest.approx((0.3094, 0.4980), abs=1e-4)
    assert (interval(0, 10)[0], interval(10, 10)[1]) == (0, 1)

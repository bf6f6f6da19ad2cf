import pytest

from minesweeper import generate
from minesweeper.engine.level import LEVELS
from minesweeper.play.powers import POWERS
from minesweeper.records import ranks
from minesweeper.records.record import Move
from minesweeper.records.scoring import xp_for
from minesweeper.records.statistics import by_level, daily_streak
from tests.support.sessions import dealt, game_row, given, lose, unfinished, win


def xp_of(level, kind="normal", assisted=False):
    board = generate(level, seed=1, no_guess=False)
    return xp_for(board.level, kind, board.three_bv, assisted)


def test_xp_follows_difficulty():
    assert xp_of("beginner") < xp_of("intermediate") < xp_of("expert") < xp_of("expert", "hard")
    assert 0 < xp_of("expert", assisted=True) < xp_of("expert")


@pytest.mark.parametrize("level", ["9x9/80", "255x255/1", "255x255/100", "2x1/1", "9x9/1"])
def test_trivial_boards_earn_next_to_nothing(level):
    assert xp_of(level) <= 1


def test_three_beginner_wins_promote_even_on_the_easiest_boards_with_help():
    assert ranks.rank_of(3 * xp_for(LEVELS["beginner"], "easy", 2, True)).name == "Cadet"


def test_the_top_rank_takes_months_at_five_expert_wins_a_day():
    assert 90 < ranks.RANKS[-1].xp / (5 * xp_of("expert")) < 365


def test_ranks_grant_every_power_up_and_nothing_else():
    assert {power for rank in ranks.RANKS for power in rank.grants} == set(POWERS)


def test_best_times_streaks_and_win_rate(store):
    firsts = [win(unfinished(store), ms).saver.award.best for ms in (5000, 7000, 3000)]
    lose(unfinished(store))
    helped = unfinished(store)
    helped.note_help(Move.HINT)
    win(helped, 1000)
    unfinished(store)
    (stats,) = by_level(store.games())
    assert firsts == [True, False, True]
    assert not helped.saver.award.best
    assert (stats.games, stats.wins, stats.streak, stats.best_streak) == (5, 4, 1, 3)
    assert [row.ms for row in stats.fastest] == [3000, 5000, 7000]
    assert store.xp() == sum(row.xp for row in store.games())


def test_a_chosen_board_earns_xp_once_and_sets_no_best_time(store):
    first, second = (win(dealt(store, seed=1)).saver.award for _ in range(2))
    assert (first.xp > 0, first.best, second.xp, second.repeated) == (True, False, 0, True)
    assert not by_level(store.games())[0].fastest


def test_a_dealt_board_played_again_from_its_code_earns_nothing(store):
    board = lose(unfinished(store)).game.board
    assert win(given(store, board.code)).saver.award.xp == 0


def test_a_board_that_was_only_opened_is_still_new(store):
    code = generate("beginner", seed=1).code
    given(store, code).close()
    assert win(given(store, code)).saver.award.xp > 0


def test_a_loss_stays_a_loss_after_undo(store):
    session = lose(unfinished(store))
    session.undo()
    win(session)
    (row,) = store.games()
    assert (session.game.status, row.result, row.assisted, store.xp()) == ("won", "lost", 1, 0)


@pytest.mark.parametrize(("today", "streak"), [("03-01", 2), ("03-02", 2), ("03-03", 0)])
def test_the_daily_streak(today, streak):
    games = [game_row(day=f"2027-{day}") for day in ("02-26", "02-28", "03-01")]
    games += [game_row(day="2027-02-27", result="lost"), game_row(day="2027-02-27", repeated=True)]
    assert daily_streak(games, f"2027-{today}") == streak

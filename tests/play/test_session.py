import signal
from contextlib import suppress
from math import dist

import pytest

from minesweeper import InputError, analyze, generate
from minesweeper.clock import today
from minesweeper.engine.game import Rules
from minesweeper.engine.level import LEVELS, Kind, parse_level
from minesweeper.engine.show import FLAG, HIDDEN, SHOWN
from minesweeper.play import start
from minesweeper.play.dealing import Dealer
from minesweeper.play.powers import availability, use_power
from minesweeper.records.record import Move
from minesweeper.records.statistics import daily_streak
from minesweeper.text.console import LeaveError
from minesweeper.text.round import Round
from minesweeper.text.styles import STYLES
from tests.support.commands import COIN_FLIP
from tests.support.naive import all_cells
from tests.support.sessions import dealt, given, grant_xp, lose, win


def test_the_clock_runs_from_the_first_dig_and_only_while_attended(store, time):
    session = start.new_game(store, LEVELS["expert"], "normal")
    session.attend(True)
    session.mark((9, 9))
    time.wait(100)
    Dealer(session, (1, 1)).work()
    time.wait(2)
    session.attend(False)
    time.wait(100)
    session.attend(True)
    time.wait(3)
    session.close()
    time.wait(100)
    resumed = start.resumed_game(store)
    assert resumed.stopwatch.ms == 5000
    assert resumed.game.show == session.game.show
    assert resumed.game.at(9, 9) == FLAG


def test_flags_before_the_first_dig_are_kept_and_protect(store):
    session = start.new_game(store, LEVELS["beginner"], "normal")
    for x in range(1, 10):
        session.mark((x, 1))
        session.mark((x, 2))
    session.close()
    resumed = start.resumed_game(store)
    assert resumed.game.mines_left == -8
    assert (resumed.needs_board((1, 1)), resumed.needs_board((1, 3))) == (False, True)


def test_the_first_dig_cannot_be_undone(store):
    session = given(store)
    session.dig((5, 3))
    assert (session.undo(), session.undo()) == (True, False)


def test_only_the_first_try_at_a_daily_counts(store):
    level = LEVELS["beginner"]
    first = start.daily_game(store, level)
    first.mark(min(first.game.board.mines))
    first.close()
    again = start.daily_game(store, level)
    assert again.saver.game == first.saver.game
    again.dig(max(again.game.board.mines))
    assert win(start.daily_game(store, level)).saver.award.xp == 0
    assert daily_streak(store.daily_games(), today()) == 0
    win(start.daily_game(store, LEVELS["intermediate"]))
    assert daily_streak(store.daily_games(), today()) == 1


def test_practice_counts_for_nothing(store):
    record = lose(dealt(store, "expert")).record
    win(start.practice_game(store, record, 1))
    assert ([row.result for row in store.games()], store.xp()) == (["lost"], 0)


def test_a_locked_power_up_names_its_rank(store):
    with pytest.raises(InputError, match="unlocks at Cadet"):
        use_power(given(store), "probe", (4, 3))


def test_a_probe_is_known_to_the_solver_and_undo_refunds_nothing(store):
    grant_xp(store, 30)
    session = given(store, "*..S\n....\n")
    with pytest.raises(InputError, match="Nothing was probed"):
        use_power(session, "probe", (4, 1))
    use_power(session, "probe", (1, 1))
    assert analyze(session.game.position).safe == {(1, 2)}
    session.undo()
    session.close()
    resumed = start.resumed_game(store)
    assert (resumed.game.at(1, 1), availability(resumed, "probe")) == (HIDDEN, "0 charges left")
    assert resumed.timeline.assisted


def test_x_ray_and_shield(store):
    grant_xp(store, 2000)
    session = given(store)
    assert use_power(session, "shield", (1, 1)) == "Shield is up; 0 charges left."
    session.dig((4, 4))
    assert use_power(session, "x-ray", (5, 2)).startswith("X-ray found 1 safe cell and 1 mine;")
    assert [session.game.at(*cell) for cell in [(4, 4), (4, 3), (5, 3)]] == [SHOWN, SHOWN, 2]


def test_a_sweep_plays_eight_proven_moves_near_the_cursor_and_ignores_flags(store):
    grant_xp(store, 700)
    session = given(store, generate("expert", seed=3).code)
    proven = analyze(session.game.position)
    flagged = (13, 1)
    session.mark(flagged)
    use_power(session, "sweep", flagged)
    swept = session.record.entries[-1].cells
    assert (len(swept), swept[0]) == (8, flagged)
    assert set(swept) <= proven.safe | proven.mines
    distances = [dist(cell, flagged) for cell in swept]
    assert distances == sorted(distances)


def spend_all(session):
    game = session.game
    for name in ("sweep", "x-ray", "probe") * 3:
        safe = [cell for cell in all_cells(9, 9) if cell not in game.board.mines]
        with suppress(InputError):
            use_power(session, name, next(cell for cell in safe if game.at(*cell) == HIDDEN))


@pytest.mark.parametrize("seed", range(10))
def test_all_the_charges_together_solve_a_quarter_of_a_board(store, seed):
    grant_xp(store, 10**6)
    session = given(store, generate("beginner", seed=seed).code)
    spend_all(session)
    assert session.game.status == "playing"
    assert session.timeline.three_bv_by_others() == session.game.board.three_bv // 4


def test_a_player_who_digs_on_may_probe_again(store):
    grant_xp(store, 10**6)
    session = given(store, "S*.*.*.*.*.*.*.\n")
    use_power(session, "probe", (3, 1))
    use_power(session, "probe", (5, 1))
    with pytest.raises(InputError, match="have done their share"):
        use_power(session, "probe", (7, 1))
    assert session.charges_left("probe") == 1
    session = given(store, "S" + "*." * 11 + "\n")
    use_power(session, "x-ray", (4, 1))
    use_power(session, "probe", (7, 1))
    for x in range(9, 23, 2):
        session.dig((x, 1))
    use_power(session, "probe", (23, 1))
    assert session.game.status == "won"


def test_looking_at_a_board_that_begins_open_takes_time(store, time):
    session = start.daily_game(store, LEVELS["beginner"])
    session.attend(True)
    time.wait(7)
    assert session.stopwatch.ms == 7000


def test_giving_a_daily_up_untouched_is_still_a_try(store):
    first = start.daily_game(store, LEVELS["beginner"])
    first.close()
    store.abandon(first.saver.game)
    assert win(start.daily_game(store, LEVELS["beginner"])).saver.award.xp == 0


def test_marks_made_before_the_deal_win_only_with_the_first_dig(store):
    session = start.new_game(store, parse_level("2x1/1"), "random", rules=Rules(flags_win=True))
    session.mark((1, 1))
    Dealer(session, (2, 1)).work()
    assert (session.game.opened, [row.result for row in store.games()]) == (1, ["won"])


@pytest.mark.skipif(not hasattr(signal, "SIGTSTP"), reason="Windows has no Ctrl-Z")
def test_ctrl_z_stops_the_clock_of_a_text_game(store, time, monkeypatch):
    def stay_away(*_):
        time.wait(60)

    def ctrl_z_then_quit(prompt):
        signal.raise_signal(signal.SIGTSTP)
        time.wait(2)
        return ["quit"]

    monkeypatch.setattr("minesweeper.text.round.prompt", ctrl_z_then_quit)
    session, before = given(store), signal.signal(signal.SIGTSTP, stay_away)
    started = time.seconds
    with pytest.raises(LeaveError):
        Round(session, STYLES["classic"]).play()
    assert signal.signal(signal.SIGTSTP, before) is stay_away
    assert (time.seconds - started, session.stopwatch.ms) == (62, 2000)


def test_the_stored_clock_keeps_within_a_second(store, time):
    session, stored = given(store), []
    session.attend(True)
    for seconds in (0.75, 0.5, 0.5, 0.25):
        time.wait(seconds)
        session.tick()
        stored.append(store.row(1).ms)
    time.wait(0.5)
    session.attend(False)
    assert [*stored, store.row(1).ms] == [0, 1250, 1250, 2000, 2500]


def test_the_clock_stops_at_the_end_and_goes_on_after_undo(store, time):
    session = given(store)
    time.wait(5)
    session.mark((4, 4))
    time.wait(5)
    session.attend(True)
    time.wait(1)
    session.dig((4, 3))
    time.wait(5)
    assert (session.dig((5, 3)), session.stopwatch.ms, session.practice) == (False, 1000, False)
    session.undo()
    time.wait(1)
    assert (session.stopwatch.ms, session.practice) == (2000, True)
    assert [(entry.ms, entry.move) for entry in session.record.entries[2:]] == [
        (1000, "dig"),
        (1000, "undo"),
    ]


def test_a_game_with_no_move_is_not_stored(store):
    session = start.new_game(store, LEVELS["beginner"], Kind.NORMAL)
    session.save()
    session.close()
    assert store.games() == []


def test_the_same_keys_make_other_moves_on_other_cells(store):
    session = given(store)
    changed = [session.mark((5, 3), question_marks=doubt) for doubt in (False, False, *[True] * 3)]
    changed += [session.mark((3, 3)), session.dig((5, 2)), session.dig((5, 2))]
    assert changed == [True] * 7 + [False]
    moves = "flag flag flag question question flag-chord chord chord"
    assert [entry.move for entry in session.record.entries[1:]] == moves.split()
    with pytest.raises(InputError, match="off the board"):
        session.play(Move.MISS, (9, 9))
    assert len(session.record.entries) == 9


def test_a_flag_that_does_not_protect_lets_the_first_dig_through(store):
    session = start.new_game(store, LEVELS["beginner"], Kind.NORMAL, rules=Rules(False))
    session.mark((1, 1))
    assert (session.needs_board((1, 1)), given(store).needs_board((5, 3))) == (True, False)


def test_power_ups_wait_for_a_game_in_play_and_say_what_is_left(store):
    grant_xp(store, 5000)
    fresh = start.new_game(store, LEVELS["beginner"], Kind.NORMAL)
    for session in fresh, lose(given(store)):
        with pytest.raises(InputError, match=r"^Power-ups work between the first dig and the end"):
            use_power(session, "probe", (4, 4))
    session = given(store)
    assert availability(session, "probe") == "2 charges left"
    use_power(session, "shield", (1, 1))
    use_power(session, "probe", (4, 4))
    assert session.record.entries[-1][1:] == ("uncover", ((4, 4),), "probe")
    assert availability(session, "probe") == "1 charge left"
    with pytest.raises(InputError, match=r"^Shield: 0 charges left$"):
        use_power(session, "shield", (1, 1))
    with pytest.raises(InputError, match=r"^Aim the X-ray at hidden cells$"):
        use_power(session, "x-ray", (1, 1))


def test_a_second_shield_and_an_idle_sweep_are_not_spent(store):
    grant_xp(store, 75_000)
    session = given(store, COIN_FLIP)
    use_power(session, "shield", (1, 1))
    for name, refusal in (("shield", "up already"), ("sweep", "No one-number move")):
        with pytest.raises(InputError, match=refusal):
            use_power(session, name, (1, 1))
        assert session.charges_left(name)


def test_a_sweep_leaves_right_flags_and_shown_mines_alone(store):
    grant_xp(store, 700)
    session = given(store)
    session.mark((4, 3))
    use_power(session, "probe", (4, 4))
    use_power(session, "sweep", (1, 1))
    assert session.record.entries[-1].cells == ((5, 3),)


def test_one_open_cell_is_enough_to_start_the_clock(store, time):
    session = given(store, "S*..\n")
    session.attend(True)
    time.wait(1)
    assert (session.game.opened, session.stopwatch.ms) == (1, 1000)

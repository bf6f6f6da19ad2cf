"""What both front ends say about a game and a history."""

import pytest

from minesweeper import generate
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.play import messages, start
from minesweeper.records.record import Move
from minesweeper.records.statistics import by_level
from minesweeper.records.tables import aligned, best_times, game_table, level_table
from minesweeper.records.timeline import Timeline
from tests.support.sessions import game_row, given, grant_xp, unfinished, win


def news(session):
    return [line for line in list(messages.win_lines(session)) if " left, " not in line[0]]


def dealt_again(store, seed):
    """A known board, as though it had been dealt unseen."""
    session = start.new_game(store, LEVELS["beginner"], Kind.NORMAL)
    session.first_dig(generate(seed=seed), Kind.NORMAL)
    return session


def test_the_news_of_each_win(store, time):
    assert news(win(given(store), 1500)) == [
        ("You won in 1.50 s. 3BV 3, 2.00 3BV/s, efficiency 100%.", False),
        ("+1 XP. No best time: a chosen or practice board sets none.", False),
    ]
    assert news(win(given(store)))[1:] == [
        ("No XP and no best time: you have played this board before.", False)
    ]
    grant_xp(store, 1000)
    wins = [
        news(win(dealt_again(store, seed), ms))[1:]
        for seed, ms in ((0, 5000), (1, 6000), (2, 4000), (4, 90_000))
    ]
    assert [(line.split(" XP. ")[1], cheer) for ((line, cheer),) in wins] == [
        ("New best time!", True),
        ("New best 3BV/s! Your best time is 5.00 s.", True),
        ("New best time and 3BV/s! The old time was 5.00 s.", True),
        ("Your best is 4.00 s.", False),
    ]
    helped = dealt_again(store, 3)
    helped.note_help(Move.HINT)
    assert news(win(helped))[1][0].endswith(" XP. Assisted: half XP, and no best time.")
    assert news(win(start.practice_game(store, helped.record, 1))) == [
        ("You won, as practice: it earns no XP and changes no result.", False)
    ]


@pytest.mark.parametrize(
    ("xp", "promotion"),
    [
        (28, None),
        (29, "Promoted to Cadet! That unlocks Probe."),
        (30, None),
        (29_999, "Promoted to Captain! That unlocks one more Probe and one more X-ray."),
    ],
)
def test_a_promotion(store, xp, promotion):
    grant_xp(store, xp)
    assert news(win(given(store)))[2:] == [(promotion, True)] * bool(promotion)


def test_two_promotions_at_once(store):
    (line, _) = news(win(given(store, generate("expert", seed=1).code)))[-1]
    assert line == "Promoted to Scout! That unlocks Probe and Shield."


def test_short_phrases(store):
    assert messages.rank_line(1999) == "1,999 XP, 1 to Specialist (X-ray)"
    assert messages.rank_line(200_000) == "200,000 XP"
    daily = start.daily_game(store, LEVELS["expert"]).record
    assert list(map(messages.board_name, (daily, given(store).record))) == ["Daily Expert", "5x4/2"]


def test_the_shield_is_news_only_when_it_is_used_up(store):
    session = given(store)
    assert messages.shield_news(False, session) == ""
    session.play(Move.SHIELD)
    assert messages.shield_news(True, session) == ""
    session.dig((4, 3))
    assert messages.shield_news(True, session) == "A mine! The shield took it."


@pytest.mark.parametrize(
    ("ms", "place"), [(1000, "Your fastest"), (50_000, "2nd best"), (99_000, "Your slowest")]
)
def test_a_wins_place_is_in_plain_words(store, ms, place):
    for earlier in (20_000, 80_000):
        win(unfinished(store), earlier)
    headline, _ = next(messages.win_lines(win(unfinished(store), ms)))
    assert headline.endswith(f" {place} of 3 wins.")


def test_tables():
    games = [game_row(), game_row(result="lost", origin="daily", assisted=True, id=12, ms=500)]
    assert game_table(games, 80) == [
        "Game  Date              Level     Boards    Result     Time  3BV  3BV/s  Eff.",
        "   5  2027-01-01 00:00  Beginner  no guess  won     10.00 s   31   3.10   78%",
        "  12  2027-01-01 00:00  Beginner  daily     lost*    0.50 s   31  62.00   78%",
    ]
    daily, fair = by_level(games)
    assert level_table([daily, fair]) == [
        "Level     Boards    Games   Won  In a row     Best  3BV/s  Eff.",
        "Beginner  daily         1    0%       0/0        -      -     -",
        "Beginner  no guess      1  100%       1/1  10.00 s   3.10   78%",
    ]
    (both,) = by_level([game_row(), game_row(ms=500)])
    assert best_times(both.fastest) == [" 0.50 s  2027-01-01", "10.00 s  2027-01-01"]
    assert (best_times(daily.fastest), aligned([("\x1b", "{}")], "<<")) == ([], ["\\x1b  {}"])


@pytest.mark.parametrize("paused", [False, True])
def test_the_chat_lines_of_a_daily_board_say_if_it_was_paused(store, paused):
    session = start.daily_game(store, start.FIRST_LEVEL)
    session.attend(True)
    session.attend(not paused)
    win(session)
    for timeline in (session.timeline, Timeline(store.load(1))):
        assert ("paused" in messages.chat_lines(timeline)[1]) == paused

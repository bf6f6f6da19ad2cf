import pytest

from minesweeper import Board, InputError, generate
from minesweeper.cli.named_game import find_record
from minesweeper.engine.game import Rules
from minesweeper.engine.level import LEVELS, Kind, Level
from minesweeper.errors import NoBoardError, UnavailableError
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.play import start
from minesweeper.play.dealing import Dealer
from minesweeper.records.record import Entry, Record
from tests.support.commands import COIN_FLIP, SMALL
from tests.support.sessions import given, lose

BEGINNER = LEVELS["beginner"]
NOW = "2027-01-01T08:00:00Z"


def test_the_last_choice_is_remembered_as_far_as_it_makes_sense(store):
    assert start.last_choice(store) == (BEGINNER, "normal")
    store.remember(level="5x5/3", kind="hard")
    assert start.last_choice(store) == (Level(5, 5, 3), "hard")
    store.remember(level="5x5/3", kind="cursed")
    assert start.last_choice(store) == (Level(5, 5, 3), "normal")
    store.remember(level="huge", kind="easy")
    assert start.last_choice(store) == (BEGINNER, "easy")


def test_each_way_to_begin_leaves_its_record(store, time):
    rules, board = Rules(flags_win=True), Board.parse(SMALL)
    assert start.new_game(store, BEGINNER, Kind.HARD).record == Record(
        BEGINNER, "hard", "dealt", NOW, []
    )
    assert start.new_game(store, BEGINNER, Kind.EASY, 0, rules).record == Record(
        BEGINNER, "easy", "chosen", NOW, [], None, rules, 0
    )
    assert start.given_game(store, board, rules).record == Record(
        board.level, "normal", "chosen", NOW, [Entry(0, "start", ((1, 1),))], board, rules
    )
    assert given(store, COIN_FLIP).record.kind == "random"


def test_practice_takes_over_part_of_a_record(store, time):
    daily = start.daily_game(store, BEGINNER)
    assert (daily.record.origin, daily.record.day, daily.practice) == ("daily", "2027-01-01", False)
    record = lose(daily).record._replace(abandoned=True)
    time.wait(60)
    practice = start.practice_game(store, record, 1)
    assert practice.practice
    assert practice.record == Record(
        BEGINNER, record.kind, "practice", "2027-01-01T08:01:00Z", record.entries[:1], record.board
    )


def test_each_day_and_level_has_a_daily_board_of_its_own(store, time):
    first = start.daily_game(store, BEGINNER)
    assert start.daily_game(store, LEVELS["expert"]).saver.game != first.saver.game
    time.wait(16 * 3600 - 1)
    assert start.daily_game(store, BEGINNER).saver.game == first.saver.game
    time.wait(1)
    assert start.daily_game(store, BEGINNER).game.board != first.game.board


def test_a_daily_board_can_be_played_where_nothing_can_be_read(store, home):
    (home / "games.db").mkdir(parents=True)
    session = start.daily_game(store, BEGINNER)
    assert (session.game.opened > 0, session.xp) == (True, 0)
    assert "games.db" in store.problem
    assert start.last_choice(store) == (BEGINNER, "normal")


def test_resuming_says_why_it_cannot(store):
    with pytest.raises(UnavailableError, match=r"^there is no unfinished game; `minesweeper play`"):
        start.resumed_game(store)
    given(store).close()
    store.abandon(1)
    with pytest.raises(UnavailableError, match=r"^that game was given up in another window$"):
        start.resumed_game(store, 1)


def test_resuming_takes_a_game_only_with_its_claim(store, monkeypatch):
    given(store).close()
    monkeypatch.setattr(store.claims, "take", lambda name: False)
    with pytest.raises(UnavailableError, match=r"^that game is open in another window; quit it"):
        start.resumed_game(store)


def test_any_number_of_floods_and_undos_can_be_reopened(store):
    board = generate("255x255/300", seed=1, no_guess=False)
    lone = board.lonely_bits.bit_length() - 1
    session = start.given_game(store, Board(255, 255, board.mines, board.grid.cell(lone)))
    for _ in range(300):
        assert session.dig(board.start) and session.game.opened > 60_000 and session.undo()
    session.close()
    assert start.resumed_game(store).record.entries == session.record.entries
    assert read_record(write_record(session.record)) == session.record


def test_a_record_is_found_by_id_by_last_or_by_file(store, file_with):
    with pytest.raises(InputError, match=r"^no game is stored yet; `minesweeper play` starts one$"):
        find_record(store, "last")
    first, second = given(store).record, lose(given(store)).record
    found = [find_record(store, name) for name in ("1", "LAST", file_with(write_record(first)))]
    assert found == [first, second, first]
    for name in ("²", "9" * 30):
        with pytest.raises(InputError, match="no such file"):
            find_record(store, name)
    start.new_game(store, BEGINNER, Kind.NORMAL).mark((1, 1))
    with pytest.raises(InputError, match="game 3 has no dig yet"):
        find_record(store, "3")
    store.abandon(3)
    with pytest.raises(InputError, match="game 3 was given up before any dig"):
        find_record(store, "3")


def test_the_dealer_follows_the_seed_and_the_kind(store):
    session = start.new_game(store, BEGINNER, Kind.HARD, 7)
    dealer = Dealer(session, (2, 3))
    assert (dealer.work(0), dealer.progress, session.record.board) == (False, 0, None)
    assert dealer.work() is True
    assert session.record.board == generate(start=(2, 3), seed=7, logic="hard")
    assert (session.record.kind, session.record.entries) == ("hard", [Entry(0, "dig", ((2, 3),))])
    assert 0 < dealer.progress < 1


def test_the_dealer_falls_back_to_a_random_board_only_when_told(store):
    session = start.new_game(store, Level(9, 9, 70), Kind.NORMAL)
    dealer = Dealer(session, (5, 5))
    with pytest.raises(NoBoardError):
        dealer.work()
    assert session.record.board is None
    dealer.fall_back()
    assert (dealer.work(), session.record.kind, session.game.at(5, 5)) == (True, "random", 0)

import pytest

from minesweeper import Board
from minesweeper.engine.level import Kind
from minesweeper.engine.show import OPEN, SHOWN
from minesweeper.play.rules import ForbiddenMoveError
from minesweeper.records.record import Move
from minesweeper.storage.store import Store
from minesweeper.together.messages import Deed
from tests.support.friends import Friends

WALLED = Board.parse("S......\n.......\n*.*.*.*\n.......\n")
SAFE = [(2, 3), (4, 3), (6, 3), *((x, 4) for x in range(1, 8))]


@pytest.fixture
def race(time):
    with Friends(time, WALLED, "race").begin("Bo") as friends:
        yield friends


def dig(friends, name, cells):
    for cell in cells:
        friends.settle(1)
        friends[name].dig(cell)
    friends.settle()


def test_no_move_counts_in_the_countdown(time):
    with Friends(time, WALLED, "race") as friends:
        friends.settle()
        friends.room.begin(WALLED, Kind.NORMAL)
        friends.settle(2.9)
        assert not friends["Ann"].dig(SAFE[0])
        friends.settle(0.4)
        assert friends["Ann"].dig(SAFE[0])


def test_others_learn_how_far_a_player_is_and_never_where(race):
    dig(race, "Bo", SAFE[:2])
    assert race["Ann"].racer("Bo").ghost.opened[-1] == 16
    assert race["Ann"].game.at(*SAFE[0]) not in OPEN
    assert {act.deed for act in race["Ann"].round.acts} == {Deed.PROGRESS}


def test_a_mine_freezes_for_five_seconds(race):
    bo = race["Bo"]
    bo.dig((1, 3))
    race.settle(4.9)
    assert (bo.game.status, bo.game.at(1, 3)) == ("playing", SHOWN)
    assert not bo.dig(SAFE[0]) and not bo.mark((3, 3))
    assert race["Ann"].racer("Bo").is_frozen(race["Ann"].round.clock.ms)
    race.settle(0.2)
    assert bo.dig(SAFE[0])


def test_a_chord_onto_two_mines_is_survived(race):
    bo = race["Bo"]
    for cell in SAFE[0], SAFE[1]:
        bo.dig(cell)
    for cell in (1, 4), (2, 4):
        bo.mark(cell)
    assert bo.dig((2, 3)) and bo.game.status == "playing"
    assert bo.game.at(1, 3) == bo.game.at(3, 3) == SHOWN


@pytest.mark.parametrize("move", [Move.HINT, Move.ODDS, Move.UNDO, Move.SHIELD, Move.UNCOVER])
def test_no_aid_is_allowed(race, move):
    with pytest.raises(ForbiddenMoveError, match="off in a race"):
        race["Bo"].play(move)


def test_the_clock_runs_on_in_help(race):
    race["Bo"].attend(False)
    race.settle(2)
    assert race["Bo"].stopwatch.ms >= 2000 and not race["Bo"].timeline.flaw


def test_the_standings_and_where_the_race_was_decided(race):
    dig(race, "Bo", [*SAFE[:2], (1, 3)])
    dig(race, "Ann", SAFE)
    for name in ("Ann", "Bo"):
        assert [racer.ghost.name for racer in race[name].standings()] == ["Ann", "Bo"]
        assert race[name].winner == "Ann"
        assert race[name].where_it_was_decided() == (
            "Ann passed Bo for good at 6.00 s, with 70% dug, while Bo was frozen."
        )
    assert not race["Ann"].is_over_for(["Ann", "Bo"])


def test_a_winner_who_led_all_the_way_hears_so_and_of_a_wish_for_a_rematch(race):
    dig(race, "Ann", SAFE)
    race["Bo"].ask_for_another()
    race.settle(1)
    assert race["Ann"].where_it_was_decided() == "Ann was never behind Bo."
    assert race["Ann"].want_again == ["Bo"]


def test_a_slow_link_costs_no_race(race):
    race.wires["Bo"].is_stalled = True
    for cell in SAFE:
        race["Bo"].dig(cell)
    dig(race, "Ann", SAFE[:1])
    for cell in SAFE:
        race["Ann"].dig(cell)
    race.wires["Bo"].is_stalled = False
    race.settle()
    assert race["Ann"].winner == race["Bo"].winner == "Bo"


def test_a_racer_who_comes_back_has_their_board_and_their_freeze(time, store):
    with Friends(time, WALLED, "race") as race:
        race.join("Bo", store)
        race.begin()
        dig(race, "Bo", [*SAFE[:3], (1, 3)])
        store.close()
        race.join("Bo", again := Store())
        race.settle(1)
        assert race["Bo"].game.opened == 17 and race["Bo"].frozen_ms
        race.settle(5)
        dig(race, "Bo", SAFE[3:])
        assert race["Ann"].winner == "Bo"
        award = race["Bo"].saver.award
    (game,) = again.games()
    again.close()
    assert (game.origin, game.result, game.assisted, game.repeated) == ("race", "won", 0, 0)
    assert award.xp and not award.sets_record

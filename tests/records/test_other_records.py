"""The records for 3BV/s and efficiency, and the boards that set none."""

import pytest

from minesweeper import generate
from minesweeper.engine.level import Kind
from minesweeper.play import start
from minesweeper.play.messages import win_lines
from minesweeper.records.scoring import score, with_other_records
from minesweeper.records.statistics import by_level
from minesweeper.records.tables import level_table
from tests.support.commands import run, run_json
from tests.support.sessions import game_row as row
from tests.support.sessions import win


def expert(store, seed, wasted=0):
    board = generate("expert", seed=seed)
    session = start.new_game(store, board.level, Kind.NORMAL)
    session.first_dig(board, Kind.NORMAL)
    for _ in range(wasted):
        session.dig(board.start)
    return session


@pytest.mark.parametrize(
    ("rival", "fallen"),
    [
        ({}, (False, False)),
        ({"ms": 10_001}, (True, False)),
        ({"clicks": 41}, (False, True)),
        ({"ms": 9000, "three_bv": 20, "solved": 20}, (True, True)),
        ({"flaw": "break"}, (True, True)),
        ({"assisted": True}, (True, True)),
        ({"kind": "random"}, (True, True)),
        ({"three_bv": 2, "solved": 2, "clicks": 2, "ms": 100}, (True, True)),
    ],
)
def test_a_record_falls_to_a_better_figure_under_the_same_conditions(rival, fallen):
    rivals = [row(**rival), row(ms=99_000, clicks=99)]
    award = with_other_records(score(row(), [], rivals, 0), row(), rivals)
    assert (award.best_speed, award.best_efficiency) == fallen


@pytest.mark.parametrize("changes", [{"assisted": True}, {"flaw": "break"}, {"origin": "daily"}])
def test_a_game_that_can_set_no_best_time_sets_no_other_record(changes):
    game, slow = row(**changes), [row(ms=99_000, clicks=99)]
    assert not with_other_records(score(game, [], slow, 0), game, slow).sets_record


@pytest.mark.parametrize("origin", ["dealt", "imported"])
@pytest.mark.parametrize(("three_bv", "clicks"), [(2, 2), (2, 9)])
def test_a_trivial_board_holds_a_best_time_and_no_other_record(origin, three_bv, clicks):
    trivial = row(origin=origin, three_bv=three_bv, solved=three_bv, clicks=clicks, ms=10)
    plain = row(origin=origin, three_bv=3, solved=3)
    (stats,) = by_level([trivial, plain])
    assert (stats.fastest[0], stats.best_speed, stats.best_efficiency) == (trivial, plain, plain)


def test_the_table_has_the_median_speed_and_json_keeps_the_total():
    games = [row(solved=30, ms=ms) for ms in (10_000, 15_000, 30_000, 3_545_000)]
    (stats,) = by_level(games)
    assert (stats.median_speed, stats.speed) == (1.5, 120 / 3600)
    assert " 1.50 " in level_table([stats])[1]


def test_records_are_announced_in_one_line_and_shown_afterwards(player, store):
    win(expert(store, 1, wasted=300), 900_000)
    store.backup.finish()
    game = player(lambda store: win(expert(store, 2, wasted=100), 100_000), counters=True)
    news = "New best time, 3BV/s and efficiency! The old time was 900.00 s. ★"
    assert any(news in line for line in game.lines) and "You won in" in game.text
    thrifty = win(expert(store, 3), 800_000)
    assert any(
        "best efficiency! Your best time is 100.00 s." in line and cheer
        for line, cheer in win_lines(thrifty)
    )
    (level,) = run_json("stats")["levels"]
    assert (level["best_3bv_per_second"]["id"], level["best_efficiency"]["id"]) == (2, 3)
    speed, efficiency = (
        game.screen.session.timeline.summary().speed,
        thrifty.timeline.summary().efficiency,
    )
    assert level["best_3bv_per_second"]["3bv_per_second"] == pytest.approx(speed)
    fastest, thriftiest = f"Best 3BV/s {speed:.2f}", f"Best efficiency {efficiency:.0%}"
    assert f"  {fastest}, in game 2\n  {thriftiest}, in game 3\n" in run("stats").out
    assert f"{fastest}. {thriftiest}" in player().click_on("Records")

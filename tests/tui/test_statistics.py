"""The player looks at their win rates, best times and charts."""

from unittest.mock import Mock

import pytest

from minesweeper.engine.level import Level
from minesweeper.records.statistics import Trends, by_level
from minesweeper.records.tables import level_table
from minesweeper.tui.menus.statistics import _charts
from tests.support.sessions import game_row, unfinished, win
from tests.support.stores import play_some


def test_a_game_left_for_another_counts_as_not_won_until_it_is(store):
    def figures():
        (stats,) = by_level(store.games())
        return stats.games, stats.wins, stats.streak

    win(unfinished(store))
    left = unfinished(store)
    assert figures() == (1, 1, 1)
    win(unfinished(store))
    assert figures() == (3, 2, 1)
    win(left)
    assert figures() == (3, 3, 3)


def test_games_with_no_flags_have_their_own_records_and_assisted_ones_no_speed(store):
    flagged, helped = unfinished(store), unfinished(store)
    flagged.mark(max(flagged.game.board.mines))
    helped.note_help("odds")
    win(flagged, 1000), win(helped, 1)
    award = win(unfinished(store), 5000).saver.award
    (stats,) = by_level(rows := store.games())
    assert (award.best, award.best_without_flags) == (False, True)
    assert [[row.id for row in best] for best in (stats.fastest, stats.best_without_flags)] == [
        [1, 3],
        [3],
    ]
    assert stats.speed == 1000 * (rows[0].solved + rows[2].solved) / (rows[0].ms + rows[2].ms)


def test_statistics_has_charts_over_the_weeks(player, store):
    for seed in (0, 10):
        play_some(store, seed=seed)
    menu = player()
    menu.click_on("Records")
    for title in ("Time by week", "3BV/s by week", "Win rate by week, 33%", "Spread of times"):
        assert title in menu.press("right")
    assert "2025-12-29 2026-01-05" in menu.resize(200, 55)


def test_a_long_history_is_summed_up_away_from_the_keys(player, store, monkeypatch):
    monkeypatch.setattr("minesweeper.tui.menus.statistics._FEW_GAMES", 2)
    play_some(store)
    menu = player()
    menu.patient = False
    assert "Adding up" in menu.click_on("Records")
    menu.wait_for("Intermediate no guess 2 50%")
    monkeypatch.setattr("minesweeper.play.background.worker", Mock(side_effect=OSError))
    menu.press("esc enter")
    menu.wait_for("could not be added up")


def test_statistics_lead_to_history_and_a_replay(player, store):
    win(unfinished(store), 4200)
    menu = player()
    text = menu.click_on("Records")
    assert "Beginner no guess 1 100% 1/1 4.20 s" in text
    assert "█" in text
    menu.press("enter enter")
    assert "You won in 4.20 s" in menu.press("end")
    assert "move 0 of" in menu.press("home")
    assert "move 1 of" in menu.press("right right left")
    assert "4x" in menu.press("+ + space")


@pytest.mark.parametrize(
    ("origin", "results", "shown"),
    [
        ("imported", ["won", "won"], ["-", "-"]),
        ("imported", ["lost", "won"], ["50%", "1/1"]),
        ("dealt", ["won", "won"], ["100%", "2/2"]),
    ],
)
def test_imports_that_are_all_wins_have_no_win_rate(origin, results, shown):
    rows = [game_row(level=Level(8, 8, 10), origin=origin, result=result) for result in results]
    (stats,) = by_level(rows)
    line = level_table([stats])[1]
    assert line.split()[-6:-4] == shown
    assert (line[:12], stats.level.name) == ("Old Beginner", "8x8/10")
    assert ("Win rate" in str(_charts(stats, Trends(rows), 5))) == ("-" not in shown)

"""The player finds a stored game, and replays it or gives it up."""

import pytest

from minesweeper.engine.level import parse_level
from minesweeper.records.statistics import by_level
from minesweeper.records.tables import game_table
from tests.support.commands import run
from tests.support.sessions import game_row, given, lose, unfinished, win
from tests.support.stores import import_records, play_some


def test_history_grows_sorts_and_filters(player, store, monkeypatch):
    def ids():
        return [row.id for row in menu.screen._rows]

    play_some(store)
    menu = player()
    monkeypatch.setattr("minesweeper.tui.menus.history._BATCH", 4)
    assert "More games" in menu.click_on("History") and ids() == [6, 5, 4, 3]
    assert "More games" not in menu.press("end enter")
    assert (ids(), menu.screen.selected) == ([6, 5, 4, 3, 2, 1], 4)
    assert "by time" in menu.press("right right")
    assert ids()[:2] == [1, 4]
    menu.press("f down right down down right right enter")
    assert "Level: Beginner · Result: lost" in menu.text
    assert ids() == [2]
    assert "No game fits" in menu.press("f up left enter")


def test_a_game_is_given_up_only_on_a_second_press(player, store):
    unfinished(store).close()
    menu = player()
    menu.click_on("History")
    assert "abandoned" not in menu.press("x up x")
    assert "abandoned" in menu.press("x")


def test_a_game_that_was_given_up_has_ended(player, store, file_with):
    unfinished(store).close()
    menu = player()
    menu.click_on("History")
    menu.press("x x")
    assert "abandoned" in run("review", file_with(run("export", "last").out)).out
    assert "9x9:" in menu.press("enter c")
    assert "practice" in menu.press("esc t")
    menu.press("f")
    assert [row.result for row in store.recent(2)] == ["unfinished", "abandoned"]


def test_a_game_given_up_in_another_window_stays_so(player, store):
    unfinished(store).close()
    menu = player()
    menu.click_on("History")
    store.abandon(1)
    assert "given up" in menu.press("enter")


def test_a_loss_that_went_on_as_practice_can_still_be_replayed(player, store):
    session = lose(given(store))
    store.backup.finish()  # While it runs, a move waits in the log, unseen by another window.
    session.undo()
    session.close()
    menu = player()
    assert "Enter continue R replay" in menu.click_on("History")
    assert "Replay" in menu.press("r")


def test_history_shows_and_sorts_by_3bv_and_efficiency_and_keeps_a_live_3bv_secret(player, store):
    play_some(store)
    menu = player()
    menu.click_on("History")
    assert "by 3BV ›" in menu.press("right right right right")
    rows = menu.screen._rows
    assert [row.three_bv for row in rows[:4]] == sorted(
        (r.three_bv for r in rows[:4]), reverse=True
    )
    assert [row.id for row in rows[4:]] == [6, 3]
    assert all(item.label.split()[-3:] == ["-"] * 3 for item in menu.screen.items[4:])
    assert "by efficiency" in menu.press("right")
    first, second = menu.screen._rows[:2]
    assert first.efficiency > second.efficiency
    assert f"{first.three_bv} {first.speed:.2f} {first.efficiency:.0%}" in menu.text
    assert "2026-01-01 00:00" in menu.resize(200, 55)


@pytest.mark.parametrize("level", ["beginner", "intermediate", "255x255/12000"])
@pytest.mark.parametrize("boards", [{}, {"kind": "evil"}, {"kind": "easy", "guesses": "strict"}])
def test_the_table_fits_80_columns(level, boards):
    game = game_row(id=50_000, level=parse_level(level), ms=1_234_560, three_bv=1234, **boards)
    lines = game_table([game._replace(result="abandoned", assisted=True)])
    assert max(map(len, lines)) <= 76 and lines[0].split()[-3:] == ["3BV", "3BV/s", "Eff."]


def test_only_an_imported_game_is_removed_and_only_after_a_question(player, store):
    record = win(unfinished(store)).record
    import_records(store, record._replace(started="2020-01-01T00:00:00Z"))
    menu = player()
    menu.click_on("History")
    assert "Remove game 2?" in menu.press("x x down x")
    assert "X remove" in menu.press("up down x") and len(store.games()) == 2
    assert "Removed." in menu.press("x")
    assert [row.origin for row in store.games()] == ["dealt"]


def test_games_left_after_one_dig_are_folded_away_but_still_count(player, store):
    for number in range(1, 5):
        session = unfinished(store)
        if number == 2:
            session.mark(max(session.game.board.mines))
        session.close()
    win(unfinished(store))
    menu = player()
    assert "Hidden: 2 games left after one dig" in menu.click_on("History")
    assert [row.id for row in menu.screen._rows] == [5, 4, 2]
    assert by_level(store.games())[0].games == 5
    assert "Hidden" not in menu.press("f up up right enter")
    assert len(menu.screen._rows) == 5
    assert "Hidden" not in menu.press("f up up right up up up up right enter")  # Only wins.

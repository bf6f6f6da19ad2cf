"""A newcomer sees mines and time, and a ranked player the counters too."""

import re
import shutil

import pytest

from minesweeper.records.record import Origin
from minesweeper.tui.places import Play, Replay
from tests.support.sessions import given, unfinished, win
from tests.support.stores import SAMPLES, copy_folder, import_records

COUNTERS = re.compile(r"3BV|[Ee]ff(\.|iciency)|[Cc]licks|[Cc]hord \d|[Ww]aste|[Ff]ewest")
WIDE = (120, 40)


@pytest.mark.parametrize("size", [(80, 24), WIDE])
def test_a_newcomer_meets_no_counter_in_the_first_games(player, time, size):
    game = player(given, size)
    seen = [game.text, game.dig(4, 3), game.press("r end"), game.press("left")]
    for seconds in (9, 5):
        game.app.open(Play(unfinished(game.store)))
        time.wait(seconds)
        win(game.screen.session)
        seen += [game.press("up"), game.press("r end")]
    assert "XP. New best time!" in seen[-2]
    seen.append(player(unfinished, size).text)
    assert not COUNTERS.search(" ".join(seen))


@pytest.mark.parametrize("sample", ["games-v1.db", "games-v2.db"])
def test_a_player_of_an_earlier_release_keeps_them(player, home, sample):
    home.mkdir()
    shutil.copy(SAMPLES / sample, home / "games.db")
    assert "3BV/s" in player(unfinished, WIDE).text
    assert "3BV/s" in player(unfinished, WIDE).text
    assert "3BV" not in player(unfinished, WIDE, counters=False).text


def test_they_come_with_competition_unless_they_are_turned_off(player):
    assert "3BV/s" in player(given, WIDE, competition=True).text
    assert "3BV" not in player(given, WIDE, competition=True, counters=False).text


def test_they_come_with_an_imported_replay(player, store):
    record = win(unfinished(store)).record._replace(origin=Origin.IMPORTED, started="")
    game = player(given, WIDE)
    assert "3BV" not in game.text
    game.app.open(Replay(record))
    assert "3BV/s" in game.press("end")
    import_records(store, record)
    assert "3BV/s" in player(unfinished, WIDE).text


def test_a_newcomer_of_the_last_release_stays_without_them(player, home):
    copy_folder(SAMPLES / "folder-v3", home)
    assert "3BV" not in player(unfinished, WIDE).text


def test_they_are_explained_through_the_first_game_that_has_them(player):
    game = player(given, WIDE, counters=True)
    assert "3BV is the fewest digs" in game.text
    assert "3BV is the fewest digs" in game.dig(4, 3)
    assert "3BV is" not in game.press("t")

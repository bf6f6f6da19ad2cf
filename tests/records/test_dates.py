"""A game's date may come in any zone, or be one that no game can have."""

import json
import time as system_time
from random import Random

import pytest

from minesweeper import clock
from minesweeper.formats.load import read_game
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.rawvf import write_rawvf
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.records.statistics import Trends
from minesweeper.records.tables import best_times
from minesweeper.school.round import origin_of
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from minesweeper.tui.screen import MenuItem
from tests.support.commands import need_toollib, run
from tests.support.pupils import moves_of, played
from tests.support.sessions import game_row, given, win
from tests.support.stores import import_records

NO_DATES = ["9999-12-31T23:59:59-12:00", "3500-01-01", "0001-01-01T00:00+14:00", "2027-13-45", ""]
DATES = {
    "2021-06-04T10:00:00Z": "2021-06-04T10:00:00Z",
    "2021-06-04T20:30:00-08:00": "2021-06-05T04:30:00Z",
    "2021-06-04T03:00:00.25+05:45": "2021-06-03T21:15:00Z",
    "2021-06-04 10:00": "2021-06-04T10:00:00Z",
} | dict.fromkeys(NO_DATES, "")


@pytest.fixture(autouse=True)
def range_of_windows(monkeypatch):
    def localtime(moment):
        if not 0 <= moment <= 32_535_215_999:
            raise OSError(22, "Invalid argument")
        return system_time.localtime(moment)

    monkeypatch.setattr(clock, "localtime", localtime)


@pytest.mark.parametrize(("written", "read"), DATES.items())
def test_a_records_date_is_read_as_utc(store, zone, written, read):
    zone(9)
    document = json.loads(write_record(win(given(store)).record)) | {"started": written}
    assert read_record(json.dumps(document)).started == read


@pytest.mark.parametrize(("stored", "meant"), DATES.items())
def test_a_stored_date_is_shown_and_exported_as_what_it_means(store, stored, meant):
    import_records(store, played(moves_of(0), Random(1))._replace(started=stored))
    record = store.load(1)
    assert best_times(store.games())[0].split()[2:] == meant[:10].split()
    assert len(Trends(store.games()).weeks) == (1 if meant else 0)
    for write in (write_record, write_rawvf):
        assert read_game(write(record).encode()).started == meant
    need_toollib()
    assert read_game(write_evf(record)).started == meant


@pytest.fixture
def undated(store):
    for seed, started in enumerate([*NO_DATES, "2021-06-04T20:30:00-08:00"]):
        record = played(moves_of(seed), Random(seed), slow="1-1")
        import_records(store, record._replace(started=started))
    store.backup.finish()


@pytest.mark.parametrize("hours", [-11, 14])
def test_games_with_no_real_date_are_listed_and_drilled(undated, store, player, zone, hours):
    zone(hours)
    studied = studied_games(store, float)
    assert studied[-1].started.startswith("2021")
    assert set(map(origin_of, Trainer(store, studied).own_due())) == {
        "From an imported game.",
        f"From your game of {4 if hours < 0 else 5} June 2021.",
    }
    for item in (MenuItem.HISTORY, MenuItem.STATISTICS, MenuItem.TODAY, MenuItem.SKILLS):
        user = player(size=(160, 50))
        user.app.open(item)
        assert "9999-" not in user.press("left") + user.press("enter")
    assert "9999-" not in run("stats").out
    assert "an imported game" in run("puzzle", "--own", "--count", "50").out


@pytest.mark.parametrize("moment", [-(10**12), 10**12])
def test_a_try_at_any_moment_has_a_day(moment):
    assert 0 < clock.midnight_of(clock.day_of(moment), 1) < 2**33


def test_the_migration_reads_dates_as_it_did():
    moments = [clock.moment_of(date) for date in NO_DATES]
    assert moments == [253_402_343_999, 48_282_134_400, 0, 0, 0]


@pytest.mark.parametrize(
    ("hours", "started", "monday"),
    [(-8, "2027-01-04T07:59:59Z", "2026-12-28"), (14, "2027-01-03T10:00:00Z", "2027-01-04")],
)
def test_a_week_begins_on_the_players_monday(zone, hours, started, monday):
    zone(hours)
    assert [week.monday for week in Trends([game_row(started=started)]).weeks] == [monday]

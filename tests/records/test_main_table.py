"""The row that Records opens on."""

from minesweeper.engine.level import LEVELS
from minesweeper.records.statistics import main_table, tables
from tests.support.sessions import game_row, unfinished, win


def test_it_is_of_the_level_that_had_the_most_time_lately():
    intermediate = LEVELS["intermediate"]
    groups = tables(
        [
            game_row(level=LEVELS["expert"], ms=500_000, started="2026-10-01T00:00:00Z"),
            *[game_row(ms=20_000)] * 5,
            game_row(level=intermediate, ms=50_000, origin="daily"),
            game_row(level=intermediate, ms=60_000),
        ]
    )
    assert list(groups)[main_table(groups)][:2] == (intermediate, "normal")


def test_records_opens_on_it(player, store):
    win(unfinished(store), 1000)
    win(unfinished(store, "intermediate"), 9000)
    assert "› Intermediate" in player().click_on("Records")

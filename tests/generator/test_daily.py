"""Friends on different releases compare times, so these boards never change.

The sample holds what the first release deals. If a change to the generator fails here, keep the old
way of dealing for the daily boards: never write the sample again.
"""

import pytest

from minesweeper.engine.level import LEVELS, parse_level
from minesweeper.generator.deal import certify, daily_board
from minesweeper.play import start
from tests.support.commands import ROOT

PINNED = (ROOT / "tests" / "samples" / "daily-boards.tsv").read_text().splitlines()


@pytest.mark.parametrize("line", PINNED, ids=lambda line: " ".join(line.split()[:2]))
def test_the_daily_board_is_the_same_in_every_release(line):
    day, level, code = line.split()
    board = daily_board(day, parse_level(level))
    assert board.code == code
    assert certify(board) == "normal"  # Its XP rests on this.


def test_the_day_begins_at_midnight_utc(store, time):
    time.wait(16 * 3600 - 1)
    code = start.daily_game(store, LEVELS["expert"]).game.board.code
    assert f"2027-01-01\texpert\t{code}" in PINNED

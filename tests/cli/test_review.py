"""A review tells nothing of a board that is still in play, and counts no practice."""

import csv

import pytest

from minesweeper.tui.places import Replay
from tests.support.commands import run, run_json
from tests.support.sessions import given, lose, win

# The first dig shows the same on both, but all their figures differ and so does the mine at (4,1).
TWINS = "S.*.....\n..*....*\n", "S.**....\n..*.....\n"


def left_with_a_flag(store, grid):
    session = given(store, grid)
    session.mark((4, 1))
    session.close()
    return session


def test_unfinished_games_that_look_alike_have_the_same_review(store, player, time):
    told = []
    for grid in TWINS:
        session = left_with_a_flag(store, grid)
        viewer = player()
        viewer.app.open(Replay(session.record))
        told.append((run("review", "last").out, run_json("review", "last"), viewer.press("end")))
    assert told[0] == told[1]
    text, report, replay = told[0]
    assert "stay secret" in text and "stay secret" in replay
    figures = "3bv", "solved", "efficiency", "zini", "openings", "islands"
    assert {report[name] for name in figures} == {report["clicks"]["effective"]} == {None}
    assert report["clicks"]["total"] == 2


def test_stats_gives_no_3bv_of_a_game_that_can_go_on(store):
    left_with_a_flag(store, TWINS[0])
    lose(given(store)).close()
    assert [game["3bv"] for game in run_json("stats")["games"]] == [0, 3]
    rows = csv.DictReader(run("stats", "--csv").out.splitlines())
    assert [row["3bv"] for row in rows] == ["0", "3"]


@pytest.mark.parametrize("ends", [False, True])
def test_a_better_guess_is_named_only_once_the_game_has_ended(store, ends):
    session = given(store, "S....\n.*...\n.....\n....*\n")
    session.dig((2, 1))
    if ends:
        lose(session)
    session.close()
    text = run("review", "last").out
    assert "A forced guess" in text
    assert ("best" in text) == ends


def test_practice_after_a_loss_changes_nothing_in_its_review(store, player, time):
    def told():
        viewer = player()
        viewer.app.open(Replay(session.record))
        words = viewer.press("end").partition("You lost after")[2]
        return run("review", "last").out, run_json("review", "last"), words

    session = given(store)
    session.attend(True)
    time.wait(2)
    lose(session)
    at_the_loss = told()
    assert "Digs: 1 proven" in at_the_loss[2]
    session.undo()
    session.mark(min(session.game.board.mines))
    assert win(session, ms=3000).game.status == "won"
    assert told() == at_the_loss

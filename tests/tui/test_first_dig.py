"""The player has only the first cell kept clear, as Arbiter does."""

import pytest

from minesweeper.engine.level import LEVELS, Kind
from minesweeper.formats.replays.mouse_events import Mode, mode_of
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.generator.deal import deal, finish
from minesweeper.generator.draw import source_of
from minesweeper.play import start
from minesweeper.records.scoring import xp_for
from minesweeper.records.statistics import by_level
from tests.support.commands import run, run_json
from tests.support.sessions import unfinished, win

EXPERT = LEVELS["expert"]


def test_only_the_first_cell_is_kept_clear():
    boards = [finish(deal(EXPERT, Kind.SAFE, (5, 5), source_of(seed))) for seed in range(100)]
    mined = set().union(*(board.mines for board in boards))
    assert len(mined) == EXPERT.cells - 1 and (5, 5) not in mined


def test_the_menu_remembers_it_and_shows_that_boards_are_then_random(player):
    menu = player()
    assert "Boards ‹ random ›" in menu.click_on("First dig")
    assert "Arbiter" in menu.text
    assert "Beginner · random, safe" in player().press("enter")
    assert "Boards ‹ no guess ›" in menu.press("right")
    menu.press("right up up left")
    assert "Boards ‹ random ›" in menu.text and "First dig ‹ safe ›" in menu.text
    assert 'set First dig to "opening"' in menu.text


def test_a_saved_game_with_no_dig_keeps_it_and_so_do_the_next_games(player, store):
    session = start.new_game(store, EXPERT, Kind.SAFE)
    session.mark((1, 1))
    session.close()
    game = player(start.resumed_game)
    for keys in ("right space", "n space", "t n"):
        game.press(keys)
        assert game.screen.session.record.kind == Kind.SAFE


def test_such_games_have_their_own_row_and_best_time(store):
    win(unfinished(store, kind=Kind.RANDOM), 1000)
    session = win(unfinished(store, kind=Kind.SAFE), 9000)
    assert session.saver.award.best
    assert [(s.category, s.fastest[0].ms) for s in by_level(store.games())] == [
        ("random", 1000),
        ("safe", 9000),
    ]
    assert xp_for(EXPERT, Kind.SAFE, 150, False) == xp_for(EXPERT, Kind.RANDOM, 150, False)
    assert mode_of(session.timeline) == Mode.OPENING_START
    assert read_record(write_record(session.record)).kind == Kind.SAFE


@pytest.mark.parametrize("more", ["", "--random", "--guesses fair", "--style spoken"])
def test_text_takes_the_option(more):
    assert "(random, safe" in run("text", "expert", "--first", "safe", *more.split()).out


@pytest.mark.parametrize(
    "command",
    [
        "play --logic easy",
        "play --daily",
        "play --board x",
        "play --ghost last",
        "text --no-guess",
        "text --logic hard",
        "text --board x",
        "text --resume",
    ],
)
def test_it_is_refused_where_the_board_is_not_random(command):
    error = run(*command.split(), "--first", "safe", status=2).err
    assert "--first" in error and command.split()[1] in error


def test_the_bot_keeps_its_default():
    assert run_json("bot", "beginner", "--games", "1", "--jobs", "1")["first"] == "safe"

"""Drills in clicking: their targets, their answers, and their place in a player's training."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper import Board
from minesweeper.drills import requests
from minesweeper.drills.answer import ClickAnswer
from minesweeper.drills.click_drills import (
    click_drill_from_game,
    click_drill_of,
    make_click_drill,
)
from minesweeper.drills.drill import Tactic
from minesweeper.drills.requests import StoredDrill
from minesweeper.engine.grid import indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG
from minesweeper.generator.draw import source_of
from minesweeper.proofs.patterns import TURNS
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.school.round import origin_of
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from minesweeper.tui.places import Train
from tests.support.commands import run
from tests.support.drills import solve
from tests.support.naive import NaiveGame, all_cells
from tests.support.pupils import moves_of, played
from tests.support.stores import import_records

pytestmark = pytest.mark.usefixtures("same_drills_each_run")

FLAG_PAYS = "5x4x2 00000 11111 HHH1H H1111"


def drill_at(text):
    return click_drill_of(Position.from_text(text))


def fewest_by_brute_force(drill):
    """Breadth first over each click that changes something, but for wrong flags and mines dug."""
    position, cell = drill.position, drill.position.grid.cell
    cells = set(all_cells(position.width, position.height))
    game = NaiveGame(ClickAnswer(drill).game.board)
    game.flags = set(map(cell, indices_of(position.show, FLAG)))
    game.opened = cells - game.mines - set(map(cell, drill.safe))
    states = {(frozenset(game.opened), frozenset(game.flags))}
    clicks, seen = 0, set()
    while True:
        clicks += 1
        earlier, states = states - seen, set()
        seen |= earlier
        for opened, flags in earlier:
            for place in cells:
                game.opened, game.flags = set(opened), set(flags)
                if place in game.mines:
                    game.flag(place)
                elif place in opened:
                    game.chord(place)
                else:
                    game.reveal(place)
                if game.status == "won":
                    return clicks
                states.add((frozenset(game.opened), frozenset(game.flags)))


@pytest.mark.parametrize("tactic", Tactic)
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6), turn=st.sampled_from(TURNS))
def test_the_target_is_the_fewest_and_the_way_meets_it(tactic, seed, turn):
    dealt = make_click_drill(tactic, source_of(seed))
    assert drill_at(requests.key_of(dealt)) == dealt
    drill = dealt.turned(turn)
    assert (drill.tactic, len(drill.way)) == (tactic, fewest_by_brute_force(drill))
    answer = ClickAnswer(drill)
    assert answer.game.position == drill.position
    for move, index in drill.way:
        assert not answer.over
        assert move != Move.CHORD or index not in drill.safe
        answer.play(answer.game.grid.cell(index), move == Move.FLAG)
    assert answer.solved


@pytest.mark.parametrize(
    "text",
    [
        "4x2x1 01HH 01HH",  # A guess.
        "4x4x3 0000 1221 HHHH HHHH",  # It takes two numbers.
        "3x3x1 H10 11H 000",  # A game would have opened that cell.
        "5x4x2 00000 11111 FHH1H H1111",  # A wrong flag.
        "5x1x1 1H1HH",  # Nothing proves the last cell.
    ],
)
def test_a_position_that_is_not_plain_gives_no_drill(text):
    assert drill_at(text) is None


def test_a_position_with_a_shortcut_that_is_not_on_show_gives_no_drill():
    """Four clicks by the numbers on show, but three with a chord on one that is hidden."""
    assert drill_at("5x4x3 F1000 22111 HHHH1 1HH1H") is None


def test_a_click_that_does_nothing_counts():
    answer = ClickAnswer(drill_at(FLAG_PAYS))
    answer.play((3, 2), flag=False)
    assert (answer.to_go(), answer.over) == ("1 click", False)
    answer.play((2, 3), flag=True)
    assert answer.miss.text == "You have no click left, with 3 safe cells to dig."


def test_opening_a_mine_is_a_miss_and_the_best_way_is_told():
    answer = ClickAnswer(drill_at(FLAG_PAYS))
    answer.play((2, 3), flag=False)
    assert [remark.text for remark in answer.explanation()] == [
        "You dug a mine.",
        "Digging the 3 safe cells takes 3 clicks, but 1 flag and 1 chord will do.",
        "Flag the mine at (2,3).",
        "Chord on the 1 at (2,4). That digs (1,3), (3,3) and (1,4).",
    ]


def test_flagging_around_a_number_costs_a_click_for_each_flag():
    answer = ClickAnswer(drill_at("5x5x7 1HH10 1HH10 1H232 HHHHH 13H42"))
    answer.play((5, 3), flag=True)
    assert (answer.clicks, answer.game.show.count(FLAG)) == (2, 2)


def a_round(player):
    pupil = player()
    pupil.app.open(Train("clicks"))
    pupil.wait_for("Dig every safe cell in")
    return pupil


def test_the_one_and_a_half_click_flags_and_chords(player, monkeypatch):
    request = StoredDrill(FLAG_PAYS, "clicks")
    monkeypatch.setattr(Trainer, "round", lambda *_: iter([request]))
    pupil = a_round(player)
    pupil.send(pupil.mouse(2, 3, "right", "press"), pupil.mouse(2, 4, "right", "drag"))
    assert "To go: 1 click." in pupil.text
    pupil.send(pupil.mouse(2, 4, "left", "press"), pupil.mouse(2, 4, "left", "release"))
    assert "Right!" in pupil.send(pupil.mouse(2, 4, "right", "release"))


def test_a_round_on_screen_repeats_a_miss_turned_and_ends_with_its_results(player):
    pupil = a_round(player)
    missed = pupil.screen.answer.drill
    assert "A miss." in pupil.press("i")
    assert "Click 1 of" in pupil.press("space space")
    for _ in missed.way:
        pupil.press("space")
    tactics = {missed.tactic}
    for _ in range(10):
        pupil.wait_for("Dig every safe cell in")
        last = pupil.screen.answer.drill
        tactics.add(last.tactic)
        assert "Click rating" in solve(pupil)
        pupil.press("space")
    pupil.wait_for("10 of 11 solved")
    assert "Fewest clicks" in pupil.text
    assert last in [missed.turned(turn) for turn in TURNS[1:]]
    assert tactics == set(Tactic)


def test_a_miss_comes_back_only_among_its_own_kind_and_moves_only_its_own_rating(store, time):
    drill = drill_at(FLAG_PAYS)
    Trainer(store, []).note(StoredDrill(""), drill, solved=False, ms=900)
    time.seconds += 3600
    trainer = Trainer(store, [])
    assert trainer.progress.rating == 1000 > trainer.click_progress.rating
    assert not any(request.last for request in trainer.round())
    again = next(trainer.round("clicks"))
    assert again.turn and again.fill() == drill
    assert trainer.note(again, drill, solved=True, ms=900).xp


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(("train", "clicks", "--rush"), "leave out --rush"), (("puzzle", "clicks"), "train clicks")],
)
def test_rush_and_puzzle_refuse_clicks(arguments, words):
    assert words in run(*arguments, status=2).err


def test_a_drill_from_a_game_asks_for_the_chord_that_was_passed_over(store):
    record = played(moves_of(1, "intermediate"), Random(1), style="flags first")
    import_records(store, record)
    trainer = Trainer(store, studied_games(store, float))
    first = next(trainer.round("clicks"))
    drill = first.fill()
    assert origin_of(first).startswith("From your game of")
    assert len(drill.way) == fewest_by_brute_force(drill) < len(drill.safe)
    trainer.note(first, drill, solved=True, ms=900)
    assert first.position not in [getattr(one, "position", "") for one in trainer.round("clicks")]


def test_a_chord_that_did_not_pay_comes_back_without_its_flags():
    board = Board.parse(".....\n.....\n.*.*.\n.....")
    moves = [(Move.DIG, (1, 1)), (Move.DIG, (3, 4)), (Move.DIG, (2, 4)), (Move.DIG, (4, 4))]
    moves += [(Move.FLAG, (2, 3)), (Move.FLAG, (4, 3)), (Move.CHORD, (3, 2))]
    entries = [Entry(500 * n, move, (cell,)) for n, (move, cell) in enumerate(moves)]
    record = Record(board.level, "random", Origin.DEALT, "2026-01-01T00:00:00Z", entries, board)
    drill = click_drill_from_game(record, len(moves) - 1, (3, 2))
    assert (drill.tactic, len(drill.mines)) == (Tactic.DIGS, 2)
    assert len(drill.way) == fewest_by_brute_force(drill) > 1

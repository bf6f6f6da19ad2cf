"""A session keeps to the player's rules, whoever makes the moves."""

import pytest

from minesweeper.engine.show import FLAG, HIDDEN
from minesweeper.play.hints import Hints
from minesweeper.play.powers import POWERS, use_power
from minesweeper.play.rules import ForbiddenMoveError, PlayRules
from minesweeper.records.record import Move
from tests.support.sessions import given, grant_xp

GRID = "S....\n.....\n...*.\n...*.\n.....\n....*\n"
NUMBER, MINE, SAFE = (3, 3), (4, 3), (5, 3)
AIDS = {
    "hint": lambda session: Hints(session).request(SAFE, wait=True),
    "odds": lambda session: session.note_help(Move.ODDS),
    "undo": lambda session: session.undo(),
    "flagging around": lambda session: session.play(Move.FLAG_CHORD, NUMBER),
    "automatic flags": lambda session: session.play(Move.AUTO_FLAG, MINE),
}


def ruled(store, **rules):
    session = given(store, GRID)
    session.rules = PlayRules(**rules)
    return session


def moves(session):
    return [entry.move for entry in session.record.entries]


@pytest.mark.parametrize("aid", AIDS)
def test_competition_refuses_each_aid(store, aid):
    session = ruled(store, competition=True)
    session.dig(SAFE)
    with pytest.raises(ForbiddenMoveError, match="off in competition"):
        AIDS[aid](session)
    assert moves(session) == ["start", "dig"]


@pytest.mark.parametrize("power", POWERS)
def test_competition_refuses_each_power_up(store, power):
    grant_xp(store, 5000)
    session = ruled(store, competition=True)
    with pytest.raises(ForbiddenMoveError):
        use_power(session, power, SAFE)
    assert moves(session) == ["start"]


def test_a_hint_from_before_competition_is_not_given_again(store):
    session = ruled(store)
    session.note_help(Move.HINT)
    session.rules = PlayRules(competition=True)
    with pytest.raises(ForbiddenMoveError):
        AIDS["hint"](session)


def test_a_loss_in_competition_is_judged_and_stands(store):
    session = ruled(store, competition=True)
    session.dig(MINE)
    hints = Hints(session)
    hints.request(MINE, wait=True)
    assert hints.current()[0]
    with pytest.raises(ForbiddenMoveError):
        session.undo()


def test_marking_a_number_in_competition_wastes_a_click(store):
    session = ruled(store, competition=True)
    session.mark(NUMBER)
    session.mark(MINE)
    assert moves(session) == ["start", "miss-right", "flag"]


@pytest.mark.parametrize("competition", [False, True])
@pytest.mark.parametrize("cell", [MINE, NUMBER])
def test_no_flags_refuses_a_mark_and_counts_no_click(store, cell, competition):
    session = ruled(store, no_flags=True, competition=competition)
    with pytest.raises(ForbiddenMoveError, match="flags are off"):
        session.mark(cell)
    assert moves(session) == ["start"]


def test_an_earlier_flag_comes_off_and_leaves_no_question_mark(store):
    session = ruled(store)
    session.mark(SAFE)
    session.rules = PlayRules(no_flags=True)
    session.mark(SAFE, question_marks=True)
    assert session.game.at(*SAFE) == HIDDEN


def test_the_session_flags_plain_mines_after_a_move_that_opens_cells(store):
    session = ruled(store, auto_flag=True)
    session.dig(NUMBER)
    assert session.game.at(*MINE) == HIDDEN
    session.dig(SAFE)
    assert session.game.at(*MINE) == FLAG
    session.undo()
    assert session.game.at(*MINE) == HIDDEN


@pytest.mark.parametrize("rule", ["competition", "no_flags"])
def test_the_other_rules_overrule_automatic_flags(store, rule):
    session = ruled(store, auto_flag=True, **{rule: True})
    session.dig(SAFE)
    assert moves(session) == ["start", "dig"]

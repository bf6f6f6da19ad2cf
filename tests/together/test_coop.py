import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, generate
from minesweeper.coach.review import Verdict, review
from minesweeper.engine.show import FLAG, OPEN, SHOWN
from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.play.rules import ForbiddenMoveError
from minesweeper.records.record import Move
from minesweeper.records.scoring import xp_for
from minesweeper.records.timeline import Timeline
from minesweeper.skills.study import study
from minesweeper.storage.store import Store
from minesweeper.together.messages import Deed
from tests.support.commands import ROOT, run, run_json
from tests.support.friends import Friends
from tests.support.naive import NaiveGame, all_cells

NAMES = ("Ann", "Bo", "Cy")
# The start opens the top rows. Each cell of the last row takes a dig of its own.
WALLED = Board.parse("S......\n.......\n*.*.*.*\n.......\n")
SAFE = [(2, 3), (4, 3), (6, 3), *((x, 4) for x in range(1, 8))]
BOARD = generate("8x6/9", seed=4)
CELLS = st.sampled_from(all_cells(8, 6))
GUESTS = st.sampled_from(NAMES[1:])
STEPS = st.one_of(
    st.tuples(st.sampled_from(["dig", "mark", "mark", "point"]), st.sampled_from(NAMES), CELLS),
    st.tuples(st.just("carry"), GUESTS, st.tuples(*[st.sampled_from([0, 7, 60, 4096])] * 2)),
    st.tuples(st.just("listen"), st.sampled_from(NAMES), st.none()),
    st.tuples(st.sampled_from(["turn", "turn", "cut", "restart", "wait"]), GUESTS, st.none()),
)


def by_the_naive_rules(board, acts):
    """The open cells, the flags and the mines that were hit."""
    game, hit, lives = NaiveGame(board), set(), 3
    game.reveal(board.start)
    for act in acts:
        cell = board.grid.cell(act.value)
        closed = game.around(cell) - game.opened
        if not lives or game.status == "won" or cell in hit:
            continue
        if act.deed in (Deed.DIG, Deed.CHORD):
            (game.reveal if act.deed == Deed.DIG else game.chord)(cell)
            if mines := game.opened & game.mines:
                lives -= 1
                hit, game.flags, game.opened = hit | mines, game.flags | mines, game.opened - mines
        elif act.deed == (Deed.UNFLAG if cell in game.flags else Deed.FLAG):
            game.flag(cell)
        elif act.deed == Deed.FLAG_CHORD and cell in game.opened:
            game.flags |= closed if len(closed) == game.number(cell) else set()
    return game.opened, game.flags - hit, lives


@given(st.lists(STEPS, min_size=20, max_size=80))
def test_after_any_moves_delays_and_cuts_every_player_has_the_same_board(time, steps):
    with Friends(time, BOARD).begin("Bo", "Cy") as friends:
        made = {name: [] for name in NAMES}  # Since that program began.
        for what, name, detail in steps:
            if what in ("dig", "mark", "point") and (session := friends[name]):
                waiting = len(session.round.pending)
                getattr(session, what)(detail)
                made[name] += [act[2:] for act in list(session.round.pending)[waiting:]]
            elif what == "carry":
                friends.wires[name].carry(*detail)
            elif what == "listen":
                friends.parties[name].listen()
            elif what == "turn":
                friends.turn()
            elif what == "cut":
                friends.wires[name].cut()
            elif what == "restart":
                friends.join(name)
                made[name] = []
            elif what == "wait":
                friends.settle(0.6, turns=2)
        for name in NAMES:
            if friends.parties[name].guest.ended:  # Each of its first calls was cut.
                friends.join(name)
        friends.settle(6, turns=60)
        acts = friends["Ann"].round.acts
        opened, flags, lives = by_the_naive_rules(BOARD, acts)
        for name in NAMES:
            session = friends[name]
            assert session.round.acts == acts and not session.round.pending
            own = [act[2:] for act in acts if act.player == name]
            assert own[len(own) - len(made[name]) :] == made[name]
            assert name != "Ann" or own == made[name]
            assert session.game.show == friends["Ann"].game.show
            assert session.game.show == Timeline(session.record).game.show
            assert {c for c in all_cells(8, 6) if session.game.at(*c) in OPEN} == opened
            assert {c for c in all_cells(8, 6) if session.game.at(*c) == FLAG} == flags
            assert session.lives == lives


@pytest.fixture
def team(time):
    with Friends(time, WALLED).begin("Bo") as friends:
        yield friends


def test_a_move_shows_at_once_and_is_sent_once_after_a_cut(team):
    team["Bo"].dig((2, 3))
    assert team["Bo"].game.at(2, 3) == 2 and team["Bo"].timeline.game.at(2, 3) not in OPEN
    team.turn()
    team.parties["Ann"].listen()  # The host has it, and the guest does not know that.
    team.wires["Bo"].cut()
    team["Bo"].dig((4, 3))
    team.settle(2)
    assert [act.value for act in team["Ann"].round.acts] == [29, 31]


def test_two_who_flag_one_cell_leave_it_flagged_and_a_second_dig_is_no_click(team):
    for name in ("Ann", "Bo"):
        team[name].mark((1, 3))
        team[name].dig((2, 3))
    team.settle()
    assert team["Bo"].game.at(1, 3) == FLAG
    assert [(entry.move, entry.by) for entry in team["Bo"].record.entries[1:]] == [
        (Move.FRIEND_FLAG, "Ann"),
        (Move.FRIEND_DIG, "Ann"),
    ]
    assert team["Bo"].timeline.clicks.total == 1


def test_the_third_mine_ends_the_game_and_only_the_host_s_order_can(team):
    for name, mine in ("Ann", (1, 3)), ("Bo", (3, 3)):
        team[name].dig(mine)
        team.settle()
        assert team["Ann"].game.at(*mine) == SHOWN
    team["Bo"].dig((5, 3))
    assert team["Bo"].game.status == "playing"
    team.settle()
    assert [blast.player for blast in team["Ann"].blasts] == ["Ann", "Bo", "Bo"]
    assert team["Ann"].game.status == team["Bo"].game.status == "lost"


@pytest.mark.parametrize("move", [Move.UNDO, Move.SHIELD, Move.UNCOVER, Move.AUTO_FLAG])
def test_what_would_change_the_board_for_one_player_is_off(team, move):
    with pytest.raises(ForbiddenMoveError, match="off in co-op"):
        team["Bo"].play(move)


def test_a_hint_counts_against_the_one_who_asked(team):
    team["Bo"].note_help(Move.HINT)
    team.settle()
    assert team["Bo"].timeline.assisted and not team["Ann"].timeline.assisted


def test_a_guest_whom_the_host_leaves_plays_on_alone(team):
    team.parties.pop("Ann").close()
    team["Bo"].dig((2, 3))
    team.settle()
    assert team.parties["Bo"].guest.ended == "The host has left."
    for cell in SAFE:
        team["Bo"].dig(cell)
    team.settle()
    assert team["Bo"].timeline.game.status == "won"


def test_each_has_the_game_once_with_their_own_moves_and_xp(time, store, tmp_path):
    theirs = Store(str(tmp_path / "bo"))
    with Friends(time, WALLED, store=store) as friends:
        friends.join("Bo", theirs)
        friends.begin()
        friends["Bo"].dig(SAFE[0])
        friends["Bo"].dig((1, 3))
        friends.settle(1)
        theirs.close()
        friends.join("Bo", theirs := Store(theirs.folder))
        friends.settle(1)
        for number, cell in enumerate(SAFE[1:]):
            friends["Bo" if number == 0 else "Ann"].dig(cell)
            friends.settle(1)
        assert friends["Ann"].opened_by == {"Ann": len(SAFE) - 2, "Bo": 2}
        friends.join("Cy", late := Store(str(tmp_path / "cy")))
        friends.settle(1)
    assert late.games() == []
    (ann,), (bo,) = store.games(), theirs.games()
    whole = xp_for(WALLED.level, "normal", WALLED.three_bv, False)
    assert (ann.result, ann.origin, ann.solved, bo.solved) == ("won", "coop", 9, 3)
    assert (ann.xp, bo.xp) == (round(0.8 * whole), round(0.2 * whole))
    assert ann.ms == bo.ms and store.latest_wins(5) == []
    record = theirs.load(bo.id)
    assert [dig.cell for dig in review(record)] == [(1, 1), SAFE[0], (1, 3), SAFE[1]]
    assert review(record)[2].verdict != Verdict.PROVEN
    found = study(record)
    assert found.account is None and sum(one.seen for one in found.techniques.values()) <= 3
    assert read_record(write_record(record)) == record
    theirs.close()
    late.close()
    store.close()
    (level,) = run_json("stats")["levels"]
    assert (level["boards"], level["best_times"]) == ("coop", [])
    assert "co-op" in run("export", "1", "--format", "challenge", status=2).err
    assert "use --format record" in run("export", "1", "--format", "evf", status=2).err


def test_the_sample_of_record_version_3_opens():
    sample = ROOT / "tests/samples/record-v3.json"
    found = run_json("review", str(sample))
    assert (found["result"], found["solved"], len(found["moves"])) == ("won", 3, 4)
    assert write_record(read_record(sample.read_text())) == sample.read_text().strip()

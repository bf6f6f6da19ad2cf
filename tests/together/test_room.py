"""Who gets in, what they learn, and the limits."""

import json
import socket
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, InputError, generate
from minesweeper.engine.level import Kind
from minesweeper.errors import UnavailableError
from minesweeper.together import messages, room
from minesweeper.together.guest import Guest
from minesweeper.together.invite import Invite, is_invite, new_code, proof_of, read_invite
from minesweeper.together.messages import BadPeerError, read_message, write_message
from tests.support.friends import Friends

BOARD = Board.parse("S......\n.......\n*.*.*.*\n.......\n")


@pytest.fixture
def friends(time):
    with Friends(time, BOARD).begin("Bo") as friends:
        yield friends


class Caller:
    """A program that says whatever the test likes."""

    def __init__(self, friends, address="caller"):
        self.friends = friends
        self.socket, theirs = socket.socketpair()
        self.socket.setblocking(False)
        friends.room.admit(theirs, address)
        self.is_dropped, self.heard = False, []
        self.nonce = self.hear()[0][2]

    def hear(self):
        self.friends.settle(turns=4)
        with suppress(BlockingIOError):
            while not self.is_dropped:
                try:
                    data = self.socket.recv(1 << 20)
                except ConnectionError:
                    data = b""
                self.heard += map(json.loads, data.splitlines())
                self.is_dropped = not data
        return self.heard

    def say(self, *lines):
        data = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
        with suppress(OSError):
            self.socket.sendall(b"\n".join([*data, b""]))
        return self.hear()

    def hello(self, name="Cy", code=None, version=messages.VERSION):
        proof = proof_of(code or self.friends.room.invite.code, self.nonce)
        return self.say(["hello", version, proof, name])


def the_game_goes_on(friends):
    friends["Bo"].dig((2, 3))
    friends.settle()
    return friends["Ann"].game.at(2, 3) == 2


def test_a_wrong_code_learns_nothing_and_the_next_guess_waits(friends):
    first, second, elsewhere = Caller(friends), Caller(friends), Caller(friends, "elsewhere")
    assert first.hello("Bo", "WRONG") == [["greeting", 1, first.nonce], ["refused", "code"]]
    assert first.is_dropped
    assert len(second.hello()) == 1  # Even a right one, or its speed would tell.
    assert elsewhere.hello("Di")[1][0] == "table"
    friends.settle(1.1)
    assert "table" in [message[0] for message in second.hear()]


def test_a_proof_serves_one_connection_only(friends):
    first, second = Caller(friends), Caller(friends)
    second.nonce = first.nonce
    assert second.hello()[-1] == ["refused", "code"]


def test_the_code_is_never_sent_nor_anything_but_the_name_and_moves(friends):
    guest = friends.join("Cy")
    wire, sent = friends.wires["Cy"], b""
    for _ in range(6):
        wire.carry(to_room=0)
        friends.parties["Cy"].listen()
        with suppress(BlockingIOError):
            sent += wire.ends[0].recv(4096)
    ((kind, _, proof, name),) = map(json.loads, sent.splitlines())
    assert (kind, len(proof), name) == ("hello", 64, "Cy")
    assert guest.invite.code.encode() not in sent.upper()


BAD = [
    b"x" * 300,
    b"\xff\xfe",
    b"[" * 200,
    ["proposal", "TOKEN", 0, "dig", 0],
    ["proposal", "TOKEN", 0, "dig", 10**6],
    ["proposal", "TOKEN", 0, "progress", 24],
    ["proposal", "TOKEN", 0, "undo", 10],
    ["acts", 0, [["Ann", 0, "dig", 28]]],
    ["hello", 1, "", "Ann"],
    ["cursor", 1.5],
]


@pytest.mark.parametrize("line", BAD, ids=lambda line: str(line)[:40])
def test_a_peer_who_breaks_a_rule_is_dropped_and_the_game_goes_on(friends, line):
    caller = Caller(friends)
    token = caller.hello()[2][1]
    if isinstance(line, list):
        line = [token if field == "TOKEN" else field for field in line]
    assert caller.say(line)[-1] == ["refused", "limit"] and caller.is_dropped
    assert the_game_goes_on(friends) and len(friends["Ann"].round.acts) == 1


def test_too_many_messages_or_moves_drop_a_peer(friends):
    hasty, tireless = Caller(friends), Caller(friends)
    hasty.hello()
    for _ in range(10):
        assert not hasty.is_dropped
        hasty.say(*[["ping"]] * 199)
    assert hasty.say(*[["ping"]] * 20)[-1] == ["refused", "limit"]
    token = tireless.hello("Di")[2][1]
    for _ in range(30):
        friends.settle(0.5)
        tireless.say(*[["proposal", token, 0, "point", 10]] * 100)
    assert tireless.is_dropped and len(friends["Ann"].round.acts) == 2000 + 10 * 28
    assert the_game_goes_on(friends)


def test_a_burst_of_our_own_keys_passes_no_limit(time):
    with Friends(time, generate("intermediate", seed=1)).begin("Bo") as friends:
        for _ in range(2500):
            friends["Bo"].point((1, 1))
        friends.settle(20, turns=200)
        assert len(friends["Ann"].round.acts) == 2500


@pytest.mark.parametrize(
    "name", ["\x1b[2J", "a\nb", "", " Cy", "x" * 17, "\u202eevil", "\ud800"], ids=ascii
)
def test_a_name_is_short_text(friends, name):
    caller = Caller(friends)
    assert len(caller.hello(name)) == 1 and caller.is_dropped


def test_idle_connections_are_few_and_brief_and_lock_no_friend_out(friends):
    friend = Caller(friends, "friend")
    idle = [Caller(friends) for _ in range(20)]
    assert sum(bool(one.hear()) and not one.is_dropped for one in idle) == 15
    assert friend.hello()[1][0] == "table"
    friends.settle(11, turns=40)
    assert all(one.hear() and one.is_dropped for one in idle)


def test_the_ninth_player_and_a_second_of_one_name_are_told(friends):
    twin = friends.join("Bo", key="twin")
    friends.settle(8, turns=120)
    assert "has your name" in twin.ended and the_game_goes_on(friends)
    guests = [friends.join(f"Guest {n}") for n in range(7)]
    friends.settle()
    assert [guest.ended[:16] for guest in guests] == [""] * 6 + ["The game is full"]


def test_a_player_comes_back_while_the_host_still_holds_their_dead_connection(friends):
    friends.wires["Bo"].is_stalled = True
    again = friends.join("Bo", key="again")
    friends.settle(4, turns=80)
    assert again.round and not again.ended


def test_one_who_stalls_holds_nobody_up_and_costs_no_memory(time):
    with Friends(time, generate("100x100/10", seed=1), "race").begin("Bo", "Cy") as friends:
        friends.wires["Cy"].is_stalled = True
        link = friends.room._seats["Cy"].link
        for cursor in range(5000):
            friends.room._seats["Bo"].cursor = cursor
            friends.turn()
        assert link.is_backed_up and len(link._unsent) < 1000
        friends.settle(11, turns=30)
        assert [one.is_here for one in friends.parties["Bo"].guest.table.players] == [1, 1, 0]
        friends.wires["Cy"].is_stalled = False
        friends.settle(2, turns=100)
        assert all(one.is_here for one in friends.parties["Bo"].guest.table.players)


def test_other_versions_say_so(friends, monkeypatch):
    assert Caller(friends).hello(version=2)[-1] == ["refused", "version"]
    with monkeypatch.context() as patch:
        patch.setattr(messages, "VERSION", 2)
        guest = friends.join("Cy")
    friends.settle()
    assert "another version" in guest.ended


def test_a_move_for_the_last_round_is_dropped(friends):
    friends["Bo"].dig((2, 3))
    friends.parties["Bo"].listen()
    friends.room.begin(BOARD, Kind.NORMAL, "Bo")
    friends.settle()
    assert friends["Ann"].round.acts == []
    assert [one.wins for one in friends.parties["Bo"].guest.table.players] == [0, 1]


def test_a_host_that_never_answers_again_is_given_up(friends):
    friends.wires["Bo"].is_stalled = True
    guest = friends.parties["Bo"].guest
    friends.settle(12, turns=24)
    assert guest.is_cut_off
    friends.settle(140, turns=280)
    assert guest.ended == "The host has gone."


def ending_of(guest):
    while not guest.ended:
        guest.listen()
    return guest.ended


def test_a_closed_port_and_a_stranger_s_server_are_named():
    with socket.create_server(("127.0.0.1", 0)) as server:
        invite = Invite(*server.getsockname(), "CODE")
        guest = Guest(invite, "Bo")
        with server.accept()[0] as answer:
            answer.sendall(b"SSH-2.0\r\n")
            assert "no Minesweeper host" in ending_of(guest)
        with pytest.raises(UnavailableError, match="--port"):
            room.listen("127.0.0.1", invite.port)
    assert "Nobody is hosting" in ending_of(Guest(invite, "Bo"))


@pytest.mark.parametrize(
    ("error", "advice"),
    [(socket.gaierror(), "Check its name"), (TimeoutError(), "firewall"), (UnicodeError(), "Copy")],
)
def test_each_failure_to_connect_says_what_to_try(monkeypatch, error, advice):
    def fail(*_):
        raise error

    monkeypatch.setattr(socket, "create_connection", fail)
    assert advice in ending_of(Guest(Invite("localhost", 1, "CODE"), "Bo"))


def test_the_usual_port_gives_way_if_it_is_taken(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(room, "USUAL_PORT", taken.getsockname()[1])
        with room.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != room.USUAL_PORT


@pytest.mark.parametrize(
    "text",
    ["{}", " `{}`\n", "> Ann: run minesweeper join {}.", "minesweeper  join\n{}", "'{}' --name X"],
)
@pytest.mark.parametrize("address", ["192.168.1.20", "ann-laptop.local", "::1"])
def test_an_invite_is_found_as_people_send_it(text, address):
    invite = Invite(address, 24680, new_code())
    assert read_invite(text.format(invite.line.split()[-1])) == invite


@pytest.mark.parametrize("text", ["", "host/CODE", "host:0/CODE", "host:99999/CODE", "host:24680"])
def test_what_is_no_invite_is_refused(text):
    with pytest.raises(InputError, match="no invite"):
        read_invite(text)


def test_a_link_with_a_port_is_no_invite():
    assert not is_invite("http://localhost:8080/board?b=32&m=h0")
    assert is_invite("localhost:8080/ABC") and is_invite("Do minesweeper join x")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
    | st.sampled_from(["race", "coop", "dig", "normal", "Ann", BOARD.code, "code", 0, 1, 10]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=2), inner),
)  # fmt: skip
KINDS = st.sampled_from(sorted(messages._KINDS))
SOUND = [
    ["greeting", 1, "n"],
    ["table", "coop", "Expert", [["Ann", True, 10, 0]]],
    ["newround", "t", "coop", BOARD.code, "normal", 0, 0],
    ["newround", "t", "race", BOARD.code, "normal", 0, 0],
    ["acts", 0, [["Ann", 5, "dig", 28], ["Bo", 2, "progress", 3]]],
    ["acts", 0, [["Ann", 5, "chord", 19], ["Cy", 2, "flag", 29]]],
    ["proposal", "t", 0, "dig", 28],
    ["hello", 1, "p", "Cy"],
]


@st.composite
def changed(draw, value):
    if not isinstance(value, list) or not value or draw(st.integers(0, 5)) == 0:
        return draw(VALUES)
    place = draw(st.integers(0, len(value) - 1))
    return [*value[:place], draw(changed(value[place])), *value[place + 1 :]]


LINES = st.one_of(
    st.binary(max_size=40),
    st.one_of(
        st.sampled_from(SOUND),
        st.sampled_from(SOUND).flatmap(changed),
        st.tuples(KINDS, st.lists(VALUES, max_size=6)).map(lambda pair: [pair[0], *pair[1]]),
    ).map(lambda value: json.dumps(value).encode()),
)


@given(LINES)
def test_any_line_is_a_message_or_is_refused(line):
    with suppress(BadPeerError):
        message = read_message(line)
        assert read_message(write_message(message)) == message
        assert json.loads(write_message(message)) == json.loads(line)


@given(st.lists(LINES, max_size=4), st.integers(2, 3))
def test_nothing_that_a_peer_sends_breaks_a_host_or_a_guest(time, lines, mode):
    with Friends(time, BOARD).begin("Bo") as friends:
        caller = Caller(friends)
        caller.hello()
        caller.say(*lines)
        assert the_game_goes_on(friends)
        friends.join("Di")
        begun = [json.dumps(line).encode() for line in (*SOUND[:2], SOUND[mode])]
        for line in [*begun, *lines]:
            with suppress(OSError):
                friends.wires["Di"].ends[0].sendall(line + b"\n")
            friends.parties["Di"].listen()
        assert friends["Di"].game.opened

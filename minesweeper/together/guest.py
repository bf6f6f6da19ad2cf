"""A player's side of a live game. It keeps the host's order of acts, and comes back after a cut."""

import socket
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread

from minesweeper.clock import Stopwatch
from minesweeper.engine.board import Board
from minesweeper.errors import InputError
from minesweeper.records.player_name import read_name
from minesweeper.together import messages as talk
from minesweeper.together.invite import Invite, proof_of
from minesweeper.together.link import Allowance, Link
from minesweeper.together.messages import Act, BadPeerError, Deed, Refusal

Dial = Callable[[], Future[socket.socket]]

_LONGEST_LINE = 20_000  # Bytes. The largest board's code fits.
_DIAL_SECONDS = 6
_BETWEEN_TRIES_MS = 500
_GIVE_UP_MS, _GIVE_UP_IF_REFUSED_MS = 120_000, 15_000
_FIRST_TRIES = 7  # They outlast a connection of our own that the host still holds.
_ACTS_A_SECOND, _ACTS_AT_ONCE = 150, 300  # With the cursor, well within the host's limits.
_CURSORS_A_SECOND = 60
_OTHER_VERSION = "The host has another version of the game. Both of you should get the newest."
_REFUSALS = {
    Refusal.CODE: "That code is wrong. Copy the line from the lobby again: each has a new code.",
    Refusal.VERSION: _OTHER_VERSION,
    Refusal.NAME: "Someone there has your name. Change it under Together, or with --name.",
    Refusal.FULL: f"The game is full, with {talk.MOST_PLAYERS} players. Ask for a place.",
    Refusal.LIMIT: "The host dropped you for sending too much. Join again with the same line.",
    Refusal.CLOSED: "The host has left.",
}
_HOST_IS_GONE = "The host has gone."
_NOT_A_HOST = "What answers at {place} is no Minesweeper host. Check the address and the port."
_FAILURES: dict[type[Exception], str] = {
    socket.gaierror: "No machine is called {address}. Check its name, or use the host's address.",
    UnicodeError: "No machine can be called {address}. Copy the line from the lobby again.",
    ConnectionRefusedError: (
        "Nobody is hosting at {place}. Check that the lobby is open, and copy its line again."
    ),
    ConnectionError: (
        "{place} closed the connection. Check that the lobby is open, and any tunnel to it."
    ),
    BadPeerError: _NOT_A_HOST,
    OSError: (
        "No answer from {place}. Check that you are on the host's network, and that its firewall "
        "lets port {port} in. From elsewhere, use a VPN or ssh -L."
    ),
}


def dial(invite: Invite) -> Future[socket.socket]:
    """In a thread, as looking a name up can't be done without waiting."""
    answer = Future[socket.socket]()

    def connect() -> None:
        try:
            answer.set_result(socket.create_connection(invite[:2], _DIAL_SECONDS))
        except (OSError, UnicodeError) as error:
            answer.set_exception(error)

    Thread(target=connect, daemon=True).start()
    return answer


class Round:
    """One round, as a guest knows it."""

    def __init__(self, told: talk.NewRound, me: str) -> None:
        self.token, self.mode, self.kind, self.me = told.token, told.mode, told.kind, me
        self.board = Board.from_code(told.board)
        if not self.board.start:
            raise BadPeerError
        self.clock = Stopwatch(told.ms)
        self.joined_ms = 0 if told.yours else told.ms
        self.acts: list[Act] = []  # In the host's order.
        self.pending = deque[Act]()  # Our own, which have no place in it yet.
        self.unsent = deque[Act]()  # The last of those.
        self._before_us = told.yours  # Made under our name, by a program that has ended.
        self._placed = 0

    def propose(self, deed: Deed, value: int, ms: int | None = None) -> None:
        act = Act(self.me, max(0, self.clock.ms) if ms is None else ms, deed, value)
        self.pending.append(act)
        self.unsent.append(act)

    def go_on_from(self, told: talk.NewRound) -> None:
        """After a cut, send again what the host did not get."""
        arrived = max(0, told.yours - max(self._placed, self._before_us))
        self.unsent = deque(list(self.pending)[arrived:])

    def place(self, told: talk.Acts) -> None:
        if not 0 <= told.first <= len(self.acts):
            raise BadPeerError
        for act in told.acts[len(self.acts) - told.first :]:
            talk.check_act(act, self.mode, self.board.level)
            self.acts.append(act._replace(player=read_name(act.player)))
            if act.player == self.me:
                self._placed += 1
                if self._placed > self._before_us and self.pending:
                    self.pending.popleft()

    def go_on_alone(self) -> None:
        self.acts += self.pending
        self.pending.clear()
        self.unsent.clear()


class Guest:
    def __init__(self, invite: Invite, name: str, dialling: Dial | None = None) -> None:
        self.invite, self.name = invite, name
        self.table: talk.Table | None = None  # Until the host has let us in.
        self.round: Round | None = None
        self.ended = ""  # Why there is no coming back.
        self.cursor = 0
        self._dial = dialling or partial(dial, invite)
        self._call: Future[socket.socket] | None = self._dial()
        self._link: Link | None = None
        self._is_seated = self._knows_the_round = False
        self._away, self._since_trying = Stopwatch(), Stopwatch()
        self._tries = self._cursor_told = 0
        self._acts = Allowance(_ACTS_A_SECOND, _ACTS_AT_ONCE)
        self._cursors = Allowance(_CURSORS_A_SECOND, 2)

    @property
    def is_cut_off(self) -> bool:
        return bool(self.table) and not (self._is_seated or self.ended)

    @property
    def players(self) -> list[talk.Player]:
        return self.table.players if self.table else []

    @property
    def present(self) -> list[str]:
        return [player.name for player in self.players if player.is_here]

    def listen(self) -> bool:
        """Returns whether there is any news."""
        before = self._state()
        try:
            if not (self._link or self.ended):
                self._connect()
            for message in self._link.receive() if self._link else ():
                if self._link:
                    self._take(self._link, message)
        except InputError:
            self._lose(BadPeerError())
        except (OSError, UnicodeError, BadPeerError) as error:
            self._lose(error)
        if self.ended and self.round:
            self.round.go_on_alone()
        return self._state() != before

    def _state(self) -> object:
        acts = len(self.round.acts) if self.round else 0
        return self.table, self.round, acts, self.ended, self._is_seated

    def speak(self) -> None:
        if not (self._link and self._is_seated):
            return
        link, playing = self._link, self.round
        link.keep_alive()
        if link.is_backed_up:
            return
        while playing and self._knows_the_round and playing.unsent and self._acts.take():
            link.send(talk.Proposal(playing.token, *playing.unsent.popleft()[1:]))
        if self.cursor != self._cursor_told and self._cursors.take():
            self._cursor_told = self.cursor
            link.send(talk.Cursor(self.cursor))

    def _connect(self) -> None:
        if not self._call and self._since_trying.ms >= _BETWEEN_TRIES_MS:
            self._call = self._dial()
        if self._call and self._call.done():
            call, self._call = self._call, None
            self._link = Link(call.result(), _LONGEST_LINE)

    def _take(self, link: Link, message: talk.Message) -> None:
        match message:
            case talk.Greeting(talk.VERSION, nonce):
                link.send(talk.Hello(talk.VERSION, proof_of(self.invite.code, nonce), self.name))
            case talk.Greeting():
                self.close(_OTHER_VERSION)
            case talk.Refused(Refusal.NAME) if self._tries < _FIRST_TRIES:
                self._tries += 1
                self._hang_up()
            case talk.Refused(Refusal.CODE) if self.table:  # Another lobby has its port now.
                self.close(_HOST_IS_GONE)
            case talk.Refused(reason):
                self.close(_REFUSALS[reason])
            case talk.Table(players=players) if 0 < len(players) <= talk.MOST_PLAYERS:
                for player in players:
                    read_name(player.name)
                self.table, self._is_seated, self._tries = message, True, 0
            case talk.NewRound() if self._is_seated:
                if self.round and self.round.token == message.token:
                    self.round.go_on_from(message)
                else:
                    self.round = Round(message, self.name)
                self._knows_the_round = True
            case talk.Acts() if self.round and self._knows_the_round:
                self.round.place(message)
            case talk.Ping():
                pass
            case _:
                raise BadPeerError

    def _lose(self, error: Exception) -> None:
        self._hang_up()
        was_cut = isinstance(error, ConnectionResetError)
        was_refused = isinstance(error, ConnectionRefusedError)
        if was_cut and not self.table and self._tries < _FIRST_TRIES:
            self._tries += 1
        elif not self.table or isinstance(error, BadPeerError):
            words = next(words for kind, words in _FAILURES.items() if isinstance(error, kind))
            self.close(words.format(place=self.invite.place, **self.invite._asdict()))
        elif self._away.ms > (_GIVE_UP_IF_REFUSED_MS if was_refused else _GIVE_UP_MS):
            self.close(_HOST_IS_GONE)

    def _hang_up(self) -> None:
        if self._link:
            self._link.close()
        if self._is_seated:
            self._away = Stopwatch()
        self._link, self._since_trying, self._cursor_told = None, Stopwatch(), 0
        self._is_seated = self._knows_the_round = False

    def close(self, why: str = "You have left.") -> None:
        self._hang_up()
        self.ended = why
        if self.table:
            players = [one._replace(is_here=one.name == self.name) for one in self.table.players]
            self.table = self.table._replace(players=players)

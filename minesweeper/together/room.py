"""The host's side. It lets friends in, and gives each act its place in one order.

It plays no game itself: the host's player is a guest like any other.
"""

import errno
import hmac
import os
import secrets
import socket
from collections import Counter
from contextlib import suppress

from minesweeper.clock import Stopwatch
from minesweeper.engine.board import Board
from minesweeper.engine.level import Kind, Level
from minesweeper.errors import InputError, UnavailableError, quoted
from minesweeper.records.player_name import read_name
from minesweeper.together import messages as talk
from minesweeper.together.invite import Invite, new_code, own_addresses, proof_of
from minesweeper.together.link import Allowance, Link
from minesweeper.together.messages import Act, BadPeerError, Mode, Refusal

USUAL_PORT = 24680
COUNTDOWN_MS = 3000
_EVERYWHERE = "0.0.0.0"
_LONGEST_LINE = 256  # Bytes.
_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE = 300, 2000
_ACTS_A_CELL, _SPARE_ACTS = 10, 2000  # For one player, in one round.
_MOST_STRANGERS = 16  # Connections that have not shown the code yet.
_HELLO_MS = 10_000
_PAUSE_MS = 1000  # After a wrong code, before the next from that address is looked at.
_ABSENT_MS = 2500  # Of silence, after which a name may be taken by a new connection.
_ACTS_A_MESSAGE = 50


class _Stranger:
    def __init__(self, connection: socket.socket, address: str) -> None:
        self.link, self.address = Link(connection, _LONGEST_LINE), address
        self.nonce, self.age = secrets.token_hex(16), Stopwatch()
        self.link.send(talk.Greeting(talk.VERSION, self.nonce))


class _Seat:
    """A player who is connected, and what they have been told."""

    def __init__(self, link: Link) -> None:
        self.link = link
        self.allowance = Allowance(_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE)
        self.cursor = self.acts_told = 0
        self.table_told: talk.Table | None = None
        self.round_told = ""


def listen(address: str | None, port: int | None) -> socket.socket:
    """With no port it takes the usual one, or any if that is in use."""
    address = address or _EVERYWHERE
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        return socket.create_server((address, USUAL_PORT if port is None else port), family=family)
    except (OSError, TypeError) as error:  # The second is for a name that no host can have.
        if port is None:
            return listen(address, 0)
        if getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES):
            cause = os.strerror(errno.EADDRINUSE if port >= 1024 else errno.EACCES).lower()
            raise UnavailableError(f"port {port}: {cause}; pick another with --port") from None
        known = ", ".join(own_addresses())
        raise InputError(f"{quoted(address)} is not this machine's address; try {known}") from None


class Room:
    def __init__(self, listener: socket.socket, host: str, mode: Mode, level: Level) -> None:
        listener.setblocking(False)
        self._listener, self.host, self.mode, self.level = listener, host, mode, level
        address, port = listener.getsockname()[:2]
        self.addresses = own_addresses() if address in (_EVERYWHERE, "::") else [address]
        self.invite = Invite(self.addresses[0], port, new_code())
        self._strangers: list[_Stranger] = []
        self._wrong_codes: dict[str, Stopwatch] = {}  # Since the last, by address.
        self._seats: dict[str, _Seat | None] = {host: None}  # None while that player is away.
        self._wins = Counter[str]()
        self._round: talk.NewRound | None = None
        self._played = level  # In that round.
        self._clock = Stopwatch()
        self._acts: list[Act] = []
        self._counts = Counter[str]()  # Of each player's acts.

    def own_door(self) -> socket.socket:
        """A connection for the host's player."""
        theirs, ours = socket.socketpair()
        self.admit(ours, "")
        return theirs

    def admit(self, connection: socket.socket, address: str) -> None:
        self._strangers.append(_Stranger(connection, address))
        if len(self._strangers) > _MOST_STRANGERS:
            # So that idle connections from one place lock no friend out.
            ((busiest, _),) = Counter(one.address for one in self._strangers).most_common(1)
            self._send_away(next(one for one in self._strangers if one.address == busiest))

    def begin(self, board: Board, kind: Kind, winner: str = "") -> None:
        """`winner` is that of the round before."""
        self._wins[winner] += 1
        self._seats = {
            name: seat for name, seat in self._seats.items() if seat or name == self.host
        }
        self._round = talk.NewRound(secrets.token_hex(8), self.mode, board.code, kind, 0, 0)
        self._played, self._clock = board.level, Stopwatch(-COUNTDOWN_MS)
        self._acts, self._counts = [], Counter()

    def serve(self) -> None:
        """Do what can be done at once."""
        with suppress(OSError):
            connection, (address, *_) = self._listener.accept()
            self.admit(connection, address)
        self._wrong_codes = {at: age for at, age in self._wrong_codes.items() if age.ms < _PAUSE_MS}
        for stranger in list(self._strangers):
            self._hear_stranger(stranger)
        for name, seat in list(self._seats.items()):
            if seat:
                self._hear(name, seat)
        players = [
            talk.Player(name, bool(seat), seat.cursor if seat else 0, self._wins[name])
            for name, seat in self._seats.items()
        ]
        table = talk.Table(self.mode, self.level.title, players)
        for name, seat in self._seats.items():
            if seat:
                self._tell(name, seat, table)

    def _hear_stranger(self, stranger: _Stranger) -> None:
        try:
            if stranger.age.ms > _HELLO_MS:
                raise TimeoutError
            said = [] if stranger.address in self._wrong_codes else stranger.link.receive()
            if not said:
                return
            if not isinstance(hello := said[0], talk.Hello) or hello.name != read_name(hello.name):
                raise BadPeerError
        except (OSError, BadPeerError, InputError):
            self._send_away(stranger)
            return
        if refusal := self._refusal(stranger, hello):
            stranger.link.send(talk.Refused(refusal))
            self._send_away(stranger)
            return
        self._strangers.remove(stranger)
        if absent := self._seats.get(hello.name):
            absent.link.close()
        self._seats[hello.name] = _Seat(stranger.link)

    def _refusal(self, stranger: _Stranger, hello: talk.Hello) -> Refusal | None:
        if hello.version != talk.VERSION:
            return Refusal.VERSION
        expected = proof_of(self.invite.code, stranger.nonce)
        if not hmac.compare_digest(hello.proof.encode(), expected.encode()):
            self._wrong_codes[stranger.address] = Stopwatch()
            return Refusal.CODE
        if hello.name not in self._seats:
            return Refusal.FULL if len(self._seats) >= talk.MOST_PLAYERS else None
        seat = self._seats[hello.name]
        return Refusal.NAME if seat and seat.link.silence.ms < _ABSENT_MS else None

    def _send_away(self, stranger: _Stranger) -> None:
        self._strangers.remove(stranger)
        stranger.link.close()

    def _hear(self, name: str, seat: _Seat) -> None:
        try:
            for message in seat.link.receive():
                self._take(name, seat, message)
        except (OSError, BadPeerError) as error:
            if isinstance(error, BadPeerError):
                seat.link.send(talk.Refused(Refusal.LIMIT))
            seat.link.close()
            self._seats[name] = None
            if not self._round and name != self.host:  # There is nothing to come back to.
                del self._seats[name]

    def _take(self, name: str, seat: _Seat, message: talk.Message) -> None:
        if not seat.allowance.take():
            raise BadPeerError
        match message:
            case talk.Proposal(token, ms, deed, value):
                if self._round and token == self._round.token:
                    # Racers keep their own time, so that a slow link costs them nothing.
                    is_own = self._round.mode == Mode.RACE
                    self._order(Act(name, ms if is_own else max(0, self._clock.ms), deed, value))
            case talk.Cursor(at):
                seat.cursor = at
            case talk.Ping():
                pass
            case _:
                raise BadPeerError

    def _order(self, act: Act) -> None:
        assert self._round
        talk.check_act(act, self._round.mode, self._played)
        if self._counts[act.player] >= _ACTS_A_CELL * self._played.cells + _SPARE_ACTS:
            raise BadPeerError
        self._counts[act.player] += 1
        self._acts.append(act)

    def _tell(self, name: str, seat: _Seat, table: talk.Table) -> None:
        seat.link.keep_alive()
        if seat.link.is_backed_up:
            return
        if table != seat.table_told:
            seat.table_told = table
            seat.link.send(table)
        if self._round and seat.round_told != self._round.token:
            seat.round_told, seat.acts_told = self._round.token, 0
            seat.link.send(self._round._replace(ms=self._clock.ms, yours=self._counts[name]))
        if acts := self._acts[seat.acts_told : seat.acts_told + _ACTS_A_MESSAGE]:
            seat.link.send(talk.Acts(seat.acts_told, acts))
            seat.acts_told += len(acts)

    def close(self) -> None:
        self._listener.close()
        for stranger in list(self._strangers):
            self._send_away(stranger)
        for seat in filter(None, self._seats.values()):
            seat.link.send(talk.Refused(Refusal.CLOSED))
            seat.link.close()

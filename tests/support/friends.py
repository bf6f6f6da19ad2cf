"""Friends on one machine: parties in this process, and a relay between real programs."""

import re
import select
import socket
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress

from minesweeper.engine.level import Kind
from minesweeper.together.guest import Guest
from minesweeper.together.messages import Mode
from minesweeper.together.party import Party
from minesweeper.together.room import COUNTDOWN_MS, Room, listen


class NoStore:
    problem = ""

    def xp_at_once(self):
        return 0

    def select(self, *_):
        return []

    def save(self, _):
        pass

    leave = save
    take_in = xp_at_once


class Wire:
    """Between one guest and the room. No byte moves until the test says so."""

    def __init__(self, room, address="friend"):
        self.room, self.address, self.ends = room, address, ()
        self.is_stalled = False

    def dial(self):
        self.cut()
        (guests, near), (far, rooms) = socket.socketpair(), socket.socketpair()
        self.ends = near, far
        for end in self.ends:
            end.setblocking(False)
        self.room.admit(rooms, self.address)
        answer = Future()
        answer.set_result(guests)
        return answer

    def carry(self, to_room=4096, to_guest=4096):
        for source, target, most in zip(self.ends, self.ends[::-1], (to_room, to_guest)):  # noqa: B905
            with suppress(OSError):
                if most and not self.is_stalled:
                    data = source.recv(most)
                    target.sendall(data) if data else target.shutdown(socket.SHUT_WR)

    def cut(self):
        for end in self.ends:
            end.close()
        self.ends = ()


class Friends:
    """A host called Ann and her guests, on the clock of the `time` fixture."""

    def __init__(self, time, board, mode="coop", store=None):
        self.time, self.board = time, board
        self.room = Room(listen("127.0.0.1", 0), "Ann", Mode(mode), board.level)
        self.parties = {"Ann": Party.hosting(store or NoStore(), self.room)}
        self.wires = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for party in self.parties.values():
            party.close()
        for wire in self.wires.values():
            wire.cut()

    def __getitem__(self, name):
        return self.parties[name].session

    def join(self, name, store=None, code=None, key=None):
        """As a new program. An earlier one under this key has been killed."""
        key = key or name
        if key in self.wires:
            self.wires[key].cut()
            self.parties[key].guest.close()
        wire = self.wires[key] = Wire(self.room, key)
        invite = self.room.invite._replace(code=code or self.room.invite.code)
        self.parties[key] = Party(store or NoStore(), Guest(invite, name, wire.dial))
        return self.parties[key].guest

    def turn(self):
        for party in self.parties.values():
            party.listen()
        for wire in self.wires.values():
            wire.carry()

    def settle(self, seconds=0.0, turns=12):
        for _ in range(turns):
            self.turn()
            self.time.wait(seconds / turns)

    def begin(self, *names):
        for name in names:
            self.join(name)
        self.settle()
        self.room.begin(self.board, Kind.NORMAL)
        self.settle()
        self.settle(COUNTDOWN_MS / 1000)
        return self


class Relay:
    """On loopback. It delays what it carries, may carry it in pieces, and can be cut."""

    def __init__(self, port, delay=0.0, piece=4096):
        self.target, self.delay, self.piece = ("127.0.0.1", port), delay, piece
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.connections = 0
        self._wants_a_cut, self._is_over = threading.Event(), False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._is_over = True
        self._thread.join()

    def cut(self):
        self._wants_a_cut.set()

    def _run(self):
        other_end, on_the_way = {}, deque()
        while not self._is_over:
            for source in select.select([self.listener, *other_end], [], [], 0.002)[0]:
                if source is self.listener:
                    self._connect(other_end)
                    continue
                data = b""
                with suppress(OSError):
                    data = source.recv(self.piece)
                on_the_way.append((time.monotonic() + self.delay, other_end[source], data))
                if not data:
                    del other_end[source]
            while on_the_way and on_the_way[0][0] <= time.monotonic():
                _, target, data = on_the_way.popleft()
                with suppress(OSError):
                    target.sendall(data) if data else target.shutdown(socket.SHUT_RDWR)
            if self._wants_a_cut.is_set() or self._is_over:
                self._wants_a_cut.clear()
                for end in {*other_end, *other_end.values()}:
                    end.close()
                other_end.clear()
        self.listener.close()

    def _connect(self, other_end):
        near, _ = self.listener.accept()
        try:
            far = socket.create_connection(self.target)
        except OSError:
            near.close()
            return
        for end in near, far:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        other_end |= {near: far, far: near}
        self.connections += 1


def invite_in(text):
    """The port and the code."""
    port, code = re.search(r"minesweeper join 127\.0\.0\.1:(\d+)/(\w+)", text).groups()
    return int(port), code

"""One connection, which never waits: messages in and out, within limits."""

import socket
from contextlib import suppress

from minesweeper.clock import Stopwatch
from minesweeper.together.messages import BadPeerError, Message, Ping, read_message, write_message

_BYTES_A_TURN = 4096  # So that a flood holds up no key.
_PING_MS, _SILENCE_MS = 1000, 10_000


class Allowance:
    """So many a second, of which some may be saved up."""

    def __init__(self, a_second: int, saved: int) -> None:
        self._a_second, self._most = a_second, saved
        self._left = float(saved)
        self._clock, self._counted_ms = Stopwatch(), 0

    def take(self) -> bool:
        ms = self._clock.ms
        self._left = min(self._most, self._left + (ms - self._counted_ms) * self._a_second / 1000)
        self._counted_ms = ms
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Link:
    def __init__(self, connection: socket.socket, longest_line: int) -> None:
        connection.setblocking(False)
        with suppress(OSError):  # The host's own link is no TCP.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self._longest_line = connection, longest_line
        self._unread = self._unsent = b""
        self.silence, self._since_sending = Stopwatch(), Stopwatch()

    @property
    def is_backed_up(self) -> bool:
        """Callers send nothing new meanwhile, so a peer who stalls costs no memory."""
        return bool(self._unsent)

    def send(self, message: Message) -> None:
        self._unsent += write_message(message)
        self._since_sending = Stopwatch()
        self._flush()

    def keep_alive(self) -> None:
        if self._unsent:
            self._flush()
        elif self._since_sending.ms >= _PING_MS:
            self.send(Ping())

    def _flush(self) -> None:
        with suppress(OSError):  # `receive` finds out that the connection is gone.
            self._unsent = self._unsent[self._socket.send(self._unsent) :]

    def receive(self) -> list[Message]:
        """Raises OSError once the connection is lost, and BadPeerError."""
        try:
            data = self._socket.recv(_BYTES_A_TURN)
        except BlockingIOError:
            if self.silence.ms > _SILENCE_MS:
                raise TimeoutError from None
            return []
        if not data:
            raise ConnectionResetError
        self.silence = Stopwatch()
        *lines, self._unread = (self._unread + data).split(b"\n")
        if max(map(len, [*lines, self._unread])) > self._longest_line:
            raise BadPeerError
        return list(map(read_message, lines))

    def close(self) -> None:
        with suppress(OSError):  # Unread bytes would reset the connection, and lose our last words.
            self._socket.recv(1 << 20)
        self._socket.close()

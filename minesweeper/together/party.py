"""All that one program holds of a live game: its guest, its room if it hosts, and its session."""

import socket
from concurrent.futures import Future

from minesweeper.storage.store import Store
from minesweeper.together.coop import CoopSession
from minesweeper.together.guest import Guest
from minesweeper.together.messages import Mode
from minesweeper.together.race import RaceSession
from minesweeper.together.room import Room


class Party:
    def __init__(self, store: Store, guest: Guest, room: Room | None = None) -> None:
        self._store, self.guest, self.room = store, guest, room
        self.session: RaceSession | CoopSession | None = None

    @classmethod
    def hosting(cls, store: Store, room: Room) -> "Party":
        def dial() -> Future[socket.socket]:
            answer = Future[socket.socket]()
            answer.set_result(room.own_door())
            return answer

        return cls(store, Guest(room.invite, room.host, dial), room)

    def listen(self) -> bool:
        """Send and take in what can be at once. Returns whether there is anything new to show."""
        self.guest.speak()
        if self.room:
            self.room.serve()
        if not self.guest.listen():
            return False
        if playing := self.guest.round:
            if not self.session or self.session.round is not playing:
                self._leave_the_game()
                session = RaceSession if playing.mode == Mode.RACE else CoopSession
                self.session = session(self._store, playing)
            self.session.follow()
        return True

    def _leave_the_game(self) -> None:
        if self.session:
            self.session.tick()  # Its clock ran on while its screen was left.
            self._store.leave(self.session.saver)

    def close(self) -> None:
        if self.room:
            self.listen()  # So that the last move reaches the guests.
            self.room.close()
        else:
            self.guest.speak()
        self.guest.close()
        self._leave_the_game()

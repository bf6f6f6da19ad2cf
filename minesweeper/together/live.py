"""What a race and a co-op game share: one clock, which nothing stops, and coming back to it."""

from abc import ABC, abstractmethod

from minesweeper.clock import Stopwatch, stamp
from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.play.session import Session
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.stored import new_uid
from minesweeper.storage.store import Store
from minesweeper.together.guest import Round
from minesweeper.together.messages import Act, Deed


def mines_hit(game: Game, move: Move, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    if move not in (Move.DIG, Move.CHORD):
        return ()
    targets = game.targets(cells[0], chord=move == Move.CHORD)
    return tuple(game.grid.cell(index) for index in targets if game.board.mine_array[index])


class LiveSession(Session, ABC):
    def __init__(self, store: Store, playing: Round) -> None:
        board = playing.board
        assert board.start
        entries = [Entry(0, Move.START, (board.start,))]
        record = Record(board.level, playing.kind, Origin(playing.mode), stamp(), entries, board)
        super().__init__(store, record)
        # So that coming back stores no second game.
        self.saver.uid = new_uid(playing.token, playing.me)
        self.stopwatch = Stopwatch(playing.clock.ms)
        self.round = playing
        self.want_again: list[str] = []
        self._followed = 0

    def follow(self) -> None:
        """Take in the acts that the host has put in order."""
        for act in self.round.acts[self._followed :]:
            self._followed += 1
            if act.deed != Deed.AGAIN:
                self.take(act)
            elif act.player not in self.want_again:
                self.want_again.append(act.player)
        self._set_clock()

    @abstractmethod
    def take(self, act: Act) -> None: ...

    def ask_for_another(self) -> None:
        self.round.propose(Deed.AGAIN, 0)

    def is_over_for(self, players: list[str]) -> bool:
        return bool(self.timeline.ending)

    def close(self) -> None:
        """Its screen may be left while the game goes on. The party closes it."""

    def attend(self, attended: bool) -> None:
        """Friends play on while this player reads Help."""

    def save(self) -> None:
        """Not in the countdown, nor a game that was over before this player came."""
        if self.stopwatch.ms >= max(0, self.round.joined_ms):
            super().save()

    def _note_sleep(self) -> None:
        pass

    def _set_clock(self) -> None:
        if self.timeline.ending:
            self.stopwatch.stop_at(self.timeline.ms)

"""A race: an ordinary game for each player, and the others' progress."""

from contextlib import suppress
from typing import NamedTuple

from minesweeper.clock import Stopwatch
from minesweeper.engine.cell import Cell
from minesweeper.errors import InputError
from minesweeper.phrases import seconds
from minesweeper.play.messages import percent_dug
from minesweeper.records.pace import Ghost
from minesweeper.records.record import Entry, Move, Result
from minesweeper.storage.faults import StorageError
from minesweeper.storage.store import Store
from minesweeper.together.guest import Round
from minesweeper.together.live import LiveSession, mines_hit
from minesweeper.together.messages import Act, Deed

FREEZE_MS = 5000


class Racer(NamedTuple):
    ghost: Ghost  # It grows as the race goes on.
    mines: list[int]  # When each was hit.

    @property
    def has_finished(self) -> bool:
        return self.ghost.result == Result.WON

    def is_frozen(self, ms: int) -> bool:
        return bool(self.mines) and ms < self.mines[-1] + FREEZE_MS and not self.has_finished


class RaceSession(LiveSession):
    def __init__(self, store: Store, playing: Round) -> None:
        super().__init__(store, playing)
        self._at_the_start = self.game.opened
        self._racers: dict[str, Racer] = {}
        with suppress(StorageError, InputError):  # Then the player begins the board again.
            store.take_in()
            for row in store.select("WHERE uid = ?", self.saver.uid):
                self.saver = store.saver_of(row.id)
                self.stopwatch = Stopwatch(max(self.stopwatch.ms, self.timeline.ms))
        self._tell(Deed.PROGRESS)
        self._set_clock()

    @property
    def frozen_ms(self) -> int:
        """How much longer."""
        if not self.timeline.lives_used or self.timeline.ending:
            return 0
        hit = next(entry for entry in reversed(self.record.entries) if entry.move == Move.LIFE)
        return max(0, hit.ms + FREEZE_MS - self.stopwatch.ms)

    def play(self, move: Move, *cells: Cell, power: str = "") -> bool:
        self._require_allowed(move)
        if self.frozen_ms or self.stopwatch.ms < 0:
            return False
        opened = self.game.opened
        if mines := mines_hit(self.game, move, cells):
            self.record.entries.append(Entry(self.stopwatch.ms, Move.LIFE, mines))
            self.timeline.advance()
        changed = super().play(move, *cells, power=power)
        if mines or self.game.opened > opened:
            self._tell(Deed.MINE if mines else Deed.PROGRESS)
        return changed

    def _tell(self, deed: Deed) -> None:
        """Our own bar does not wait for the host."""
        self.round.propose(deed, self.game.opened, self.timeline.ms)
        self._note(self.round.pending[-1])

    def take(self, act: Act) -> None:
        if act.player != self.round.me or act.ms > self.racer(act.player).ghost.times[-1]:
            self._note(act)

    def _note(self, act: Act) -> None:
        racer = self.racer(act.player)
        if racer.has_finished:
            return
        ghost, level = racer.ghost, self.record.level
        ghost.times.append(max(ghost.times[-1], act.ms))
        ghost.opened.append(max(ghost.opened[-1], act.value))
        if act.deed == Deed.MINE:
            racer.mines.append(act.ms)
        if act.value == level.cells - level.mines:
            self._racers[act.player] = racer._replace(ghost=ghost._replace(result=Result.WON))

    def racer(self, name: str) -> Racer:
        return self._racers.setdefault(name, Racer(Ghost([0], [self._at_the_start], name=name), []))

    def standings(self) -> list[Racer]:
        """The furthest first, and of those the earliest."""
        racers = self._racers.values()
        return sorted(racers, key=lambda racer: (-racer.ghost.opened[-1], racer.ghost.times[-1]))

    def is_over_for(self, players: list[str]) -> bool:
        return all(self.racer(name).has_finished for name in players)

    @property
    def winner(self) -> str:
        first = self.standings()[0]
        return first.ghost.name if first.has_finished else ""

    def where_it_was_decided(self) -> str:
        """Between the first two. Empty until someone has won."""
        first, *others = self.standings()
        if not (first.has_finished and others):
            return ""
        winner, second = first.ghost, others[0].ghost
        moments = sorted(ms for ms in {*winner.times, *second.times} if ms <= winner.times[-1])
        leads = {ms: winner.opened_at(ms) - second.opened_at(ms) for ms in moments}
        if min(leads.values()) >= 0:
            return f"{winner.name} was never behind {second.name}."
        last_chance = max(ms for ms in moments if leads[ms] <= 0)
        lead = next((ms for ms in moments if ms > last_chance), last_chance)
        dug = percent_dug(self.record.level, winner.opened_at(lead))
        decided = f"{winner.name} passed {second.name} for good at {seconds(lead)}, with {dug}% dug"
        if any(ms <= lead <= ms + FREEZE_MS for ms in others[0].mines):
            return f"{decided}, while {second.name} was frozen."
        return f"{decided}."

"""Co-op: one board, on which every player plays the same acts in the host's order.

The record holds only what has its place in that order. The player sees it with their own acts that
are still on their way, so no key waits for the network.
"""

from collections import Counter
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG, HIDDEN
from minesweeper.records.record import Entry, Move
from minesweeper.records.timeline import EFFECTS
from minesweeper.storage.store import Store
from minesweeper.together.guest import Round
from minesweeper.together.live import LiveSession, mines_hit
from minesweeper.together.messages import Act, Deed

LIVES = 3
_HELP = (Deed.HINT, Deed.ODDS)
_MISSES = {Deed.DIG: Deed.MISS, Deed.CHORD: Deed.MISS_CHORD}
_MISSES |= dict.fromkeys((Deed.FLAG, Deed.UNFLAG, Deed.FLAG_CHORD), Deed.MISS_RIGHT)


class Blast(NamedTuple):
    player: str
    mine: Index
    before: Position
    ms: int


def _targets(game: Game, deed: Deed, index: Index) -> list[Index]:
    """The cells that it would dig, flag or unflag."""
    cell = game.grid.cell(index)
    if deed in (Deed.DIG, Deed.CHORD):
        return game.targets(cell, chord=deed == Deed.CHORD)
    if deed == Deed.FLAG_CHORD:
        return game.flag_targets(*cell)
    needed = {Deed.FLAG: HIDDEN, Deed.UNFLAG: FLAG}.get(deed)
    return [index] if game.show[index] == needed else []


def _entries(game: Game, act: Act, is_own: bool, has_a_spare_life: bool) -> list[Entry]:
    """None for an act that a friend's has made needless. A friend's is stored as its outcome."""
    cell = game.grid.cell(act.value)
    targets = tuple(map(game.grid.cell, _targets(game, act.deed, act.value)))
    if act.deed == Deed.POINT or (not targets and (act.deed in _MISSES or not is_own)):
        return []
    move = Move.FLAG if act.deed == Deed.UNFLAG else Move(act.deed)
    by = "" if is_own else act.player
    mines = mines_hit(game, move, (cell,))
    entries = [Entry(act.ms, Move.LIFE, mines, by)] if mines and has_a_spare_life else []
    if is_own:
        return [*entries, Entry(act.ms, move, () if act.deed in _HELP else (cell,))]
    if move in (Move.DIG, Move.CHORD):
        return [*entries, Entry(act.ms, Move.FRIEND_DIG, targets, by)]
    return [Entry(act.ms, Move.FRIEND_FLAG, (target,), by) for target in targets]


class CoopSession(LiveSession):
    def __init__(self, store: Store, playing: Round) -> None:
        self._foreseen: Game | None = None
        super().__init__(store, playing)
        self.blasts: list[Blast] = []
        self.points: dict[str, Act] = {}  # Each player's last.
        self.opened_by = Counter[str]()

    @property
    def game(self) -> Game:
        return self._foreseen or self.timeline.game

    @property
    def lives(self) -> int:
        return LIVES - len(self.blasts)

    def mark(self, cell: Cell, question_marks: bool = False) -> bool:
        return super().mark(cell)  # A question mark says nothing to the others.

    def play(self, move: Move, *cells: Cell, power: str = "") -> bool:
        self._require_allowed(move)
        if self.timeline.ending or self.stopwatch.ms < 0:
            return False
        assert self.record.board and self.record.board.start
        deed, index = Deed(move), self.game.grid.index(*(cells or [self.record.board.start])[0])
        if deed == Deed.FLAG and self.game.show[index] == FLAG:
            deed = Deed.UNFLAG
        changes = bool(_targets(self.game, deed, index))
        self.round.propose(deed if changes else _MISSES.get(deed, deed), index)
        if changes:
            self._foreseen = self._foreseen or self.timeline.game.copy()
            self._foresee(self._foreseen, self.round.pending[-1])
        return changes

    def point(self, cell: Cell) -> None:
        self.round.propose(Deed.POINT, self.game.grid.index(*cell))
        self.points[self.round.me] = self.round.pending[-1]

    @staticmethod
    def _foresee(game: Game, act: Act) -> None:
        """Only the host's order can end the game."""
        for entry in _entries(game, act, is_own=True, has_a_spare_life=True):
            EFFECTS[entry.move].apply(game, entry)
        game.status = "playing"

    def follow(self) -> None:
        steps = self.timeline.step
        super().follow()
        self._foreseen = None
        if self.round.pending and not self.timeline.ending:
            self._foreseen = self.timeline.game.copy()
            for act in self.round.pending:
                if act.deed != Deed.AGAIN:
                    self._foresee(self._foreseen, act)
        if self.timeline.step > steps:
            self.save()

    def take(self, act: Act) -> None:
        timeline, game = self.timeline, self.timeline.game
        if timeline.ending:
            return
        if act.deed == Deed.POINT:
            self.points[act.player] = act
        act = act._replace(ms=max(act.ms, timeline.ms))
        entries = _entries(game, act, act.player == self.round.me, self.lives > 1)
        if act.deed in (Deed.DIG, Deed.CHORD):
            for mine in mines_hit(game, Move(act.deed), (game.grid.cell(act.value),))[:1]:
                self.blasts.append(Blast(act.player, game.grid.index(*mine), game.position, act.ms))
        opened = game.opened
        self.record.entries.extend(entries)
        timeline.seek(len(self.record.entries))
        self.opened_by[act.player] += game.opened - opened

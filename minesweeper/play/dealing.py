"""A session's first dig, for which its board is dealt."""

import math

from minesweeper.clock import Stopwatch
from minesweeper.drills.needing import deal_needing
from minesweeper.engine.cell import Cell
from minesweeper.engine.level import Kind
from minesweeper.generator.deal import Dealing, deal
from minesweeper.generator.draw import source_of
from minesweeper.play.session import Session


class Dealer:
    def __init__(self, session: Session, start: Cell) -> None:
        self._session, self._start = session, start
        self._begin(session.record.kind)

    def work(self, ms: float = math.inf) -> bool:
        """Deal for this long at most, and return whether the dig is made.

        Raises NoBoardError where no fair board is found. The player may then `fall_back`.
        """
        spent = Stopwatch()
        try:
            while spent.ms < ms:
                self.progress = next(self._dealing)
        except StopIteration as done:
            self._session.first_dig(done.value, self._kind)
            return True
        return False

    @property
    def next_best(self) -> Kind:
        if self._session.needs:
            return Kind.NORMAL
        return Kind.HARD if self._kind == Kind.EVIL else Kind.RANDOM

    @property
    def offer(self) -> str:
        return f"Play a {self.next_best} board instead?"

    def fall_back(self) -> None:
        kind = self.next_best
        self._session.needs = None
        self._begin(kind)

    def _begin(self, kind: Kind) -> None:
        record = self._session.record
        self._kind = kind
        self.progress = 0.0
        source = source_of(record.seed)
        if technique := self._session.needs:
            self._dealing: Dealing = deal_needing(record.level, technique, self._start, source)
        else:
            self._dealing = deal(record.level, kind, self._start, source)

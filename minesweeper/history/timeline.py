"""Play a record's entries on the engine, and measure the game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from minesweeper.engine.game import Game, stand_in
from minesweeper.engine.show import QUESTION
from minesweeper.history.record import Entry, Move, Origin, Record, Result
from minesweeper.history.scoring import ASSISTANCE

_MARK_EVERY = 100  # Entries.


class Effect(NamedTuple):
    apply: Callable[[Game, Entry], bool]
    cells: int | None = 1  # How many it takes; None for any number.


EFFECTS = {
    Move.START: Effect(lambda game, entry: game.reveal(*entry.cells[0])),
    Move.DIG: Effect(lambda game, entry: game.reveal(*entry.cells[0])),
    Move.FLAG: Effect(lambda game, entry: game.flag(*entry.cells[0])),
    Move.QUESTION: Effect(lambda game, entry: game.toggle(*entry.cells[0], QUESTION)),
    Move.CHORD: Effect(lambda game, entry: game.chord(*entry.cells[0])),
    Move.FLAG_CHORD: Effect(lambda game, entry: game.flag_chord(*entry.cells[0])),
    Move.MISS: Effect(lambda game, entry: False),
    Move.UNDO: Effect(lambda game, entry: game.undo(), 0),
    Move.HINT: Effect(lambda game, entry: False, 0),
    Move.ODDS: Effect(lambda game, entry: False, 0),
    Move.UNCOVER: Effect(lambda game, entry: game.probe(entry.cells), None),
    Move.AUTO_FLAG: Effect(lambda game, entry: game.flag_along(entry.cells), None),
    Move.SHIELD: Effect(lambda game, entry: game.shield(), 0),
}


class Summary(NamedTuple):
    """A game up to its first end: what comes after undoing a loss is practice."""

    result: Result
    ms: int
    three_bv: int
    solved: int
    clicks: int

    @property
    def seconds(self) -> float:
        return self.ms / 1000

    @property
    def speed(self) -> float:
        """3BV/s."""
        return self.solved / self.seconds if self.ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.solved / self.clicks if self.clicks else 0.0


class Timeline:
    """The game after the first `step` entries of a record."""

    def __init__(self, record: Record, step: int | None = None, seekable: bool = False) -> None:
        """A `seekable` one keeps copies of itself on the way, so that any step is soon reached."""
        self.record = record
        self._marks: list[dict[str, Any]] | None = [] if seekable else None
        self._rewind()
        self.seek(len(record.entries) if step is None else step)

    def _rewind(self) -> None:
        board = self.record.board
        self.game = Game(board, self.record.rules) if board else Game(stand_in(self.record.level))
        self.step = 0
        self.assisted = False
        self.ending: Summary | None = None
        self.went_on = False  # After its ending.
        self._clicks = 0
        self._first_dig = 0  # How many of the game's moves it took to open the board.

    @property
    def ms(self) -> int:
        return self.record.entries[self.step - 1].ms if self.step else 0

    @property
    def can_undo(self) -> bool:
        """The first dig stays: the board was dealt for it, and another might hit a mine."""
        return self.game.status != "won" and self.game.moves > self._first_dig

    @property
    def secret(self) -> bool:
        """Whether the game may yet be played on, so that its board must not be given away."""
        return self.summary().result == Result.UNFINISHED and self.record.origin != Origin.IMPORTED

    def seek(self, step: int) -> None:
        marks = self._marks
        if (
            marks
            and not (mark := marks[: step // _MARK_EVERY + 1][-1])["step"] <= self.step <= step
        ):
            vars(self).update(mark, game=mark["game"].copy())
        elif step < self.step:
            self._rewind()
        while self.step < step:
            if marks is not None and self.step == len(marks) * _MARK_EVERY:
                marks.append(vars(self) | {"game": self.game.copy()})
            self.advance()

    def advance(self) -> bool:
        """Play the next entry, and return whether it changed the game."""
        entry, game = self.record.entries[self.step], self.game
        effect = EFFECTS[entry.move]
        changed = effect.apply(game, entry)
        self.step += 1
        self.went_on = self.ending is not None
        self._clicks += effect.cells == 1  # A click is a move on one cell.
        self.assisted |= entry.move in ASSISTANCE
        if game.opened:
            self._first_dig = self._first_dig or game.moves
        if game.status != "playing" and not self.ending:
            self.ending = self.summary()
        return changed

    def summary(self) -> Summary:
        if self.ending:
            return self.ending
        game = self.game
        three_bv = game.board.three_bv if self.record.board else 0
        if game.status == "playing":
            result = Result.ABANDONED if self.record.abandoned else Result.UNFINISHED
            return Summary(result, self.ms, three_bv, 0, self._clicks)
        return Summary(Result(game.status), self.ms, three_bv, game.solved_three_bv(), self._clicks)

"""Play a record's entries on the engine, and measure the game."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from minesweeper.engine.game import Game, stand_in
from minesweeper.engine.grid import CellSet, Index
from minesweeper.engine.show import FLAG, QUESTION
from minesweeper.errors import InputError, quoted
from minesweeper.records.record import FRIENDS_MOVES, Entry, Flaw, Move, Origin, Record, Result
from minesweeper.records.scoring import ASSISTANCE

_LEFT = (Move.START, Move.DIG, Move.MISS)
_RIGHT = (Move.FLAG, Move.QUESTION, Move.FLAG_CHORD, Move.MISS_RIGHT)
_CHORD = (Move.CHORD, Move.MISS_CHORD)


class Clicks(NamedTuple):
    """Clicks as ms-toollib counts them, since that is how players compare games.

    An effective click opens a cell, or puts the first flag on a mine.
    """

    left: int = 0
    right: int = 0
    chord: int = 0
    effective: int = 0
    flagged: CellSet = 0  # The cells that have had a flag.
    idle: int = 0  # The clicks that changed nothing.

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord

    def on_other_mines(self, old: CellSet, new: CellSet) -> "Clicks":
        """Flags are judged by the final layout, as an exported replay has no other."""
        gain = (self.flagged & new).bit_count() - (self.flagged & old).bit_count()
        return self._replace(effective=self.effective + gain)

    def after(self, move: Move, changed: bool, marked: list[Index], game: Game) -> "Clicks":
        """`marked` are the cells that the move has put a mark on or taken one off."""
        left, right, chord, effective, flagged, idle = self
        if not changed and move in _LEFT + _RIGHT + _CHORD:
            idle += 1
        if move in _LEFT:
            left += 1
            if changed and game.status != "lost":
                effective += 1
        elif move in _CHORD:
            chord += 1
            if changed:
                effective += 1
        elif move in _RIGHT:
            right += max(1, len(marked))
            new = sum(1 << index for index in marked if game.show[index] == FLAG)
            effective += (new & game.board.bits & ~flagged).bit_count()
            flagged |= new
        no_flags = game.mines_left == game.board.level.mines
        if no_flags and not game.opened and game.status == "playing":
            return Clicks(effective=effective)  # The game has not begun after all.
        return Clicks(left, right, chord, effective, flagged, idle)


_COPY_EVERY = 100  # Entries.
_MAX_MS = 10**12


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
    Move.MISS_RIGHT: Effect(lambda game, entry: False),
    Move.MISS_CHORD: Effect(lambda game, entry: False),
    Move.UNDO: Effect(lambda game, entry: game.undo(), 0),
    Move.HINT: Effect(lambda game, entry: False, 0),
    Move.ODDS: Effect(lambda game, entry: False, 0),
    Move.UNCOVER: Effect(lambda game, entry: game.probe(entry.cells), None),
    Move.AUTO_FLAG: Effect(lambda game, entry: game.flag_along(entry.cells), None),
    Move.MINES_MOVE: Effect(lambda game, entry: game.move_mines(entry.cells), None),
    Move.SHIELD: Effect(lambda game, entry: game.shield(), 0),
    Move.LIFE: Effect(lambda game, entry: game.spare(entry.cells), None),
    Move.FRIEND_DIG: Effect(lambda game, entry: game.reveal_all(entry.cells), None),
    Move.FRIEND_FLAG: Effect(lambda game, entry: game.flag(*entry.cells[0])),
}


class Summary(NamedTuple):
    """A game up to its first end: what comes after undoing a loss is practice."""

    result: Result
    ms: int
    three_bv: int
    solved: int
    clicks: Clicks
    no_flags: bool

    @property
    def estimated_ms(self) -> int | None:
        """What the whole board would have taken at this pace."""
        return round(self.ms * self.three_bv / self.solved) if self.solved and self.ms else None

    @property
    def seconds(self) -> float:
        return self.ms / 1000

    @property
    def speed(self) -> float:
        """3BV/s."""
        return self.solved / self.seconds if self.ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.solved / self.clicks.total if self.clicks.total else 0.0


class Timeline:
    """The game after the first `step` entries of a record."""

    def __init__(self, record: Record, step: int | None = None, seekable: bool = False) -> None:
        """A `seekable` one keeps snapshots on the way, so that any step is soon reached."""
        self.record = record
        self._seekable = seekable
        self._snapshots: list[dict[str, Any]] = []  # Of all its attributes.
        self._rewind()
        self.seek(len(record.entries) if step is None else step)

    def _rewind(self) -> None:
        board = self.record.board
        self.game = Game(board, self.record.rules) if board else Game(stand_in(self.record.level))
        self.step = 0
        self.assisted = False
        self.helped = False  # By more than power-ups, which are earned.
        self.ending: Summary | None = None
        self.went_on = False  # After its ending.
        self.is_alone = True  # Until a friend moves.
        self.lives_used = 0
        self.clicks = Clicks()
        self._has_flagged = False
        self.probed = False  # Where marks can win: they were all placed, and did not.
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
        over = self.ending or self.record.abandoned or self.record.origin == Origin.IMPORTED
        return not over

    @property
    def flaw(self) -> Flaw:
        if self.probed and not self.record.flaw:
            return Flaw.PROBE
        return self.record.flaw

    def three_bv_by_others(self) -> int:
        """The 3BV that power-ups or friends opened, even if it was then undone and dug by hand."""
        board, grid = self.game.board, self.game.grid
        opened = bytearray(grid.size)
        for entry in self.record.entries[: self.step]:
            if entry.move in (Move.UNCOVER, Move.FRIEND_DIG):
                for cell in entry.cells:
                    opened[grid.index(*cell)] = 1
        openings = [patch for patch in board.openings if any(opened[index] for index in patch)]
        return len(openings) + (grid.bits(opened) & board.lonely_bits).bit_count()

    def seek(self, step: int) -> None:
        if self._snapshots:
            nearest = self._snapshots[min(step // _COPY_EVERY, len(self._snapshots) - 1)]
            if not nearest["step"] <= self.step <= step:
                vars(self).update(nearest, game=nearest["game"].copy())
        elif step < self.step:
            self._rewind()
        while self.step < step:
            if self._seekable and self.step == len(self._snapshots) * _COPY_EVERY:
                self._snapshots.append(dict(vars(self), game=self.game.copy()))
            self.advance()

    def advance(self) -> bool:
        """Play the next entry, and return whether it changed the game."""
        entry = self.record.entries[self.step]
        game = self.game
        marked = game.flag_targets(*entry.cells[0]) if entry.move == Move.FLAG_CHORD else []
        mines = game.board.bits
        changed = EFFECTS[entry.move].apply(game, entry)
        if entry.move == Move.MINES_MOVE:
            self.clicks = self.clicks.on_other_mines(mines, game.board.bits)
        if changed and entry.move in (Move.FLAG, Move.QUESTION):
            marked = [game.grid.index(*entry.cells[0])]
        self.step += 1
        self.went_on = self.ending is not None
        self.clicks = self.clicks.after(entry.move, changed, marked, game)
        self._has_flagged |= bool(marked) or entry.move == Move.AUTO_FLAG
        if game.rules.flags_win and game.opened and game.status == "playing":
            self.probed |= not game.mines_left
        self.assisted |= entry.move in ASSISTANCE
        self.helped |= entry.move in ASSISTANCE and not entry.by
        self.is_alone &= entry.move not in FRIENDS_MOVES
        if entry.move == Move.LIFE:
            self.lives_used += 1
        if game.opened and not self._first_dig:
            self._first_dig = game.moves
        if game.status != "playing" and not self.ending:
            self.ending = self.summary()
        return changed

    def summary(self, measured: bool = True) -> Summary:
        """Without `measured`, an unfinished game's solved 3BV is left at 0, which is quicker."""
        if self.ending:
            return self.ending
        game = self.game
        dealt = self.record.board is not None
        if game.status != "playing":
            result = Result(game.status)
        elif self.record.abandoned:
            result = Result.ABANDONED
        else:
            result = Result.UNFINISHED
        three_bv = game.board.three_bv if dealt else 0
        solved = game.solved_three_bv() if dealt and measured else 0
        if solved and not self.is_alone:
            solved = max(0, solved - self.three_bv_by_others())
        return Summary(result, self.ms, three_bv, solved, self.clicks, not self._has_flagged)


def without_practice(record: Record) -> Record:
    """The record up to the game's first end, which is the part that its summary measures."""
    timeline = Timeline(record, 0)
    while not timeline.ending and timeline.step < len(record.entries):
        timeline.advance()
    return record._replace(entries=record.entries[: timeline.step])


def check_record(record: Record) -> None:
    """Refuse a record that no game could have left. Nothing is played, so no game is too long."""
    for date in (record.started, "" if record.day is None else record.day):
        if not (isinstance(date, str) and re.fullmatch("[-+0-9T :.Z]{0,35}", date)):
            raise InputError(f"{quoted(date)} is not a date")
    grid = record.level.grid
    sound: set[int] = set()
    previous_ms = 0
    for number, (ms, move, cells, _) in enumerate(record.entries, 1):
        try:
            if not previous_ms <= ms <= _MAX_MS:
                raise InputError("its time is out of order")
            if EFFECTS[move].cells not in (None, len(cells)):
                raise InputError("its move has the wrong number of cells")
            if id(cells) not in sound:  # A long record's entries share their cells.
                sound.add(id(cells))
                for cell in cells:
                    grid.index(*cell)
        except InputError as error:
            raise InputError(f"entry {number}: {error}") from None
        previous_ms = ms

"""A game as the moves that say something about its player."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper.coach.hint import easiest_safe_move
from minesweeper.coach.review import Cause, FlagVerdict, Reviewer
from minesweeper.engine.cell import Cell, steps_apart
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import FLAG, IS_OPEN
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import Entry, Move, Record
from minesweeper.records.scoring import ASSISTANCE

FAR = 5  # Cells from the click before.
# Of a wrong flag, which may go unnoticed until a chord, and of the guess that a hint has spared.
_USUAL_RISK = 0.3


class Outcome(StrEnum):
    SOLVED = "solved"
    MISSED = "missed"
    HINTED = "hinted"
    GAMBLE = "gamble"


class Played(NamedTuple):
    step: int
    outcome: Outcome
    cell: Cell  # What the technique proves, or else where the click was.
    ms: int  # Since the last move that did something.
    technique: Technique | None = None
    reduced: bool = False
    risk: float = 0.0
    is_fatal: bool = False
    is_flag: bool = False
    travel: int = 0  # Cells, since the last move that did something.
    jump_ms: int = 0  # Since the click before, if that was far away.


class _Walk:
    def __init__(self, record: Record) -> None:
        self.reviewer = Reviewer(record, from_flags=True)
        self._game, self._entries = self.reviewer.timeline.game, record.entries
        self.moves: list[Played] = []
        self._place: Cell | None = None  # Of the last click.
        self._since_ms = self._travel = 0
        self._given_away = set[Index]()
        self._follows_help = False
        self._blamed_flags = set[Index]()

    def take(self, step: int, entry: Entry) -> None:
        if entry.move in ASSISTANCE:
            self._take_help(step, entry)
        elif entry.move != Move.MINES_MOVE:
            self._take_click(step, entry)

    def _take_help(self, step: int, entry: Entry) -> None:
        """What help has shown, and the move that follows it, are not the player's own."""
        game = self._game
        if entry.move == Move.AUTO_FLAG or not game.opened:
            return
        if entry.move == Move.HINT:
            self._take_hint(step, entry)
        elif entry.move == Move.ODDS:
            view = self.reviewer.view()
            self._given_away.update(view.safe, view.mines)
        elif entry.move == Move.UNDO:
            self._given_away.update(indices_of(game.show.translate(IS_OPEN)))
        self._follows_help = True
        self._since_ms = entry.ms

    def _take_hint(self, step: int, entry: Entry) -> None:
        """The cursor is not recorded, but the hint moves it to where the next click most likely
        is."""
        view, grid = self.reviewer.view(), self._game.grid
        if not view.safe:
            return
        later = (one.cells[0] for one in self._entries[step : step + 3] if len(one.cells) == 1)
        proof, position = easiest_safe_move(view, next(later, self._place or (1, 1)))
        if proof.cell not in self._given_away and proof.technique in TAUGHT:
            form = proof.technique, proof.is_reduced(position.show)
            cell, waited = grid.cell(proof.cell), entry.ms - self._since_ms
            self.moves.append(Played(step, Outcome.HINTED, cell, waited, *form, _USUAL_RISK))
        for deduction in proof.deductions:
            self._given_away.update(deduction.cells)

    def _take_click(self, step: int, entry: Entry) -> None:
        game, cell = self._game, entry.cells[0]
        jump = steps_apart(self._place or cell, cell)
        self._travel += jump
        waited = entry.ms - self._entries[max(0, step - 1)].ms
        self._place = cell
        played, touched = self._judged(step, entry)
        if not touched:
            return
        is_own = not (self._follows_help or self._given_away.intersection(touched))
        if played and is_own and not (played.risk and game.shielded):
            jump_ms = waited if jump >= FAR else 0
            self.moves.append(played._replace(travel=self._travel, jump_ms=jump_ms))
        self._since_ms, self._travel, self._follows_help = entry.ms, 0, False

    def _judged(self, step: int, entry: Entry) -> tuple[Played | None, list[Index]]:
        """What the click says, if anything, and the cells that it digs or flags."""
        game, ms = self._game, entry.ms - self._since_ms
        digs, flags = self.reviewer.digs(), self.reviewer.flags()
        touched = [game.grid.index(*one.cell) for one in digs or flags]
        if flags:
            flag = flags[0]
            if flag.technique not in TAUGHT:
                return None, touched
            played = Played(step, Outcome.SOLVED, flag.safe_cell or flag.cell, ms, flag.technique)
            played = played._replace(reduced=flag.reduced, is_flag=True)
            if flag.verdict == FlagVerdict.WRONG:
                self._blamed_flags.update(touched)
                played = played._replace(outcome=Outcome.MISSED, risk=_USUAL_RISK)
            return played, touched
        if not digs:
            return None, touched
        dig = max(digs, key=lambda j: (j.risk, j.technique.level if j.technique else 0))
        if entry.move == Move.CHORD and dig.risk:
            around = game.around(game.grid.index(*entry.cells[0]), (FLAG,))
            if self._blamed_flags.intersection(around):  # The flag was the mistake.
                return None, touched
        if dig.cause == Cause.GAMBLE:
            return Played(step, Outcome.GAMBLE, dig.cell, ms, risk=dig.risk), touched
        if dig.technique not in TAUGHT or dig.cause == Cause.OPENING:
            return None, touched
        outcome = Outcome.MISSED if dig.cause else Outcome.SOLVED
        cell = dig.proven_cell or dig.cell
        played = Played(step, outcome, cell, ms, dig.technique, dig.reduced, dig.risk)
        return played._replace(is_fatal=any(game.board.mine_array[i] for i in touched)), touched


def played_moves(record: Record) -> list[Played]:
    """Up to the game's first end."""
    walk = _Walk(record)
    for entry in walk.reviewer:
        if walk.reviewer.timeline.ending:
            break
        walk.take(walk.reviewer.timeline.step, entry)
    return walk.moves

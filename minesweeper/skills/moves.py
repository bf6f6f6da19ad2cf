"""A game as the moves that say something about its player."""

from enum import StrEnum
from typing import NamedTuple

from minesweeper.coach.hint import easiest_safe_move
from minesweeper.coach.review import Cause, FlagJudgement, FlagVerdict, Judgement, Reviewer
from minesweeper.engine.cell import Cell, steps_apart
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import COVERED, FLAG, IS_OPEN, OPEN
from minesweeper.generator.logic import Attempt
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import NOT_THE_PLAYERS, Entry, Move, Record
from minesweeper.records.scoring import ASSISTANCE
from minesweeper.skills.account import Click, Part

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


class Walk:
    """A game up to its first end."""

    def __init__(self, record: Record) -> None:
        self.reviewer = Reviewer(record, from_flags=True)
        self._game, self._entries = self.reviewer.timeline.game, record.entries
        self.moves: list[Played] = []
        self.clicks: list[Click] = []
        self._place: Cell | None = None  # Of the last click.
        self._since_ms = self._travel = 0
        self._given_away = set[Index]()
        self._follows_help = False
        self._blamed_flags = set[Index]()
        self._logic: Attempt | None = None
        self._last_move: Cell | None = None  # That did something.
        self.timeline = timeline = self.reviewer.timeline
        for entry in self.reviewer:
            if timeline.ending:
                break
            if entry.move in ASSISTANCE:
                self._take_help(timeline.step, entry)
            elif entry.move not in NOT_THE_PLAYERS:
                self._take_click(timeline.step, entry)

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
        self._travel += steps_apart(self._place or cell, cell)
        self._place = cell
        digs, flags = self.reviewer.digs(), self.reviewer.flags()
        part = self._part_of(entry, digs, flags)
        self.clicks.append(Click(step, entry.ms, part))
        if part != Part.IDLE:
            self._last_move = cell
        if not (touched := [game.grid.index(*one.cell) for one in digs or flags]):
            return
        played = self._judged_flag(step, flags[0]) if flags else self._judged_dig(step, digs)
        is_own = not (self._follows_help or self._given_away.intersection(touched))
        if played and is_own and not (played.risk and game.shielded):
            self.moves.append(played._replace(ms=entry.ms - self._since_ms, travel=self._travel))
        self._since_ms, self._travel, self._follows_help = entry.ms, 0, False

    def _part_of(self, entry: Entry, digs: list[Judgement], flags: list[FlagJudgement]) -> Part:
        cell = entry.cells[0]
        changes_a_mark = (
            entry.move in (Move.FLAG, Move.QUESTION) and self._game.at(*cell) in COVERED
        )
        if not (digs or flags or changes_a_mark):
            return Part.IDLE
        if any(dig.risk for dig in digs) or any(f.verdict != FlagVerdict.PROVEN for f in flags):
            return Part.GUESSING
        if any(one.technique not in (None, Technique.ONE_NUMBER) for one in digs or flags):
            return Part.PATTERNS
        is_far = steps_apart(self._last_move or cell, cell) >= FAR
        return Part.SEARCHING if is_far else Part.READING

    def _judged_flag(self, step: int, flag: FlagJudgement) -> Played | None:
        if flag.technique not in TAUGHT:
            return None
        played = Played(step, Outcome.SOLVED, flag.safe_cell or flag.cell, 0, flag.technique)
        played = played._replace(reduced=flag.reduced, is_flag=True)
        if flag.verdict != FlagVerdict.WRONG:
            return played
        self._blamed_flags.add(self._game.grid.index(*flag.cell))
        return played._replace(outcome=Outcome.MISSED, risk=_USUAL_RISK)

    def _judged_dig(self, step: int, digs: list[Judgement]) -> Played | None:
        game, entry = self._game, self._entries[step]
        dig = max(digs, key=lambda j: (j.risk, j.technique.level if j.technique else 0))
        if entry.move == Move.CHORD and dig.risk:
            around = game.around(game.grid.index(*entry.cells[0]), (FLAG,))
            if self._blamed_flags.intersection(around):  # The flag was the mistake.
                return None
        is_fatal = any(one.cell in game.board.mines for one in digs)
        if dig.cause == Cause.GAMBLE:
            risk = self._avoidable_risk(dig)
            return Played(step, Outcome.GAMBLE, dig.cell, 0, risk=risk, is_fatal=is_fatal)
        if dig.technique not in TAUGHT or dig.cause == Cause.OPENING:
            return None
        outcome = Outcome.MISSED if dig.cause else Outcome.SOLVED
        cell = dig.proven_cell or dig.cell
        return Played(step, outcome, cell, 0, dig.technique, dig.reduced, dig.risk, is_fatal)

    def _avoidable_risk(self, dig: Judgement) -> float:
        """Its risk if every safe move would have settled the cell, and else none."""
        game = self._game
        cell = 1 << game.grid.index(*dig.cell)
        if not self._logic or self._logic.mines != game.board.bits:
            self._logic = Attempt(game.grid, game.board.bits, 0)
        logic = self._logic  # What it proved for an earlier gamble still holds.
        logic.decide(game.showing(OPEN))
        while True:
            logic.use_single_numbers()
            if logic.cleared or not cell & (logic.hidden_safe | logic.hidden_mines):
                return dig.risk
            if not (logic.use_two_numbers() or logic.use_full_logic()):
                return 0.0

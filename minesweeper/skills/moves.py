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


class Played(NamedTuple):
    """A meeting with a technique, at the entry at `step`. The technique proves `cell`."""

    step: int
    outcome: Outcome
    cell: Cell
    ms: int  # Since the last move that did something.
    technique: Technique
    reduced: bool = False
    risk: float = 0.0
    is_fatal: bool = False
    is_flag: bool = False
    travel: int = 0  # Cells, since the last move that did something.


class Gambles(NamedTuple):
    """Guesses that were no miss, and that playing on would have made needless."""

    times: int = 0
    risk: float = 0.0  # The chance that one of them loses the game.
    worst_step: int = 0
    is_fatal: bool = False


class Walk:
    """A game up to its first end."""

    def __init__(self, record: Record) -> None:
        self.reviewer = Reviewer(record, from_flags=True)
        self._game, self._entries = self.reviewer.timeline.game, record.entries
        self.moves: list[Played] = []
        self.gambles: list[Gambles] = []  # One each.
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
        if flags and flags[0].verdict == FlagVerdict.WRONG and flags[0].technique in TAUGHT:
            self._blamed_flags.add(touched[0])
        if not (self._follows_help or self._given_away.intersection(touched)):
            if flags:
                self._take_flag(flags[0], entry.ms - self._since_ms)
            else:
                self._take_dig(digs, entry)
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

    def _take_flag(self, flag: FlagJudgement, ms: int) -> None:
        risk = _USUAL_RISK if flag.verdict == FlagVerdict.WRONG else 0.0
        if flag.technique in TAUGHT and not (risk and self._game.shielded):
            outcome = Outcome.MISSED if risk else Outcome.SOLVED
            met = flag.step, outcome, flag.safe_cell or flag.cell, ms, flag.technique, flag.reduced
            self.moves.append(Played(*met, risk, is_flag=True, travel=self._travel))

    def _take_dig(self, digs: list[Judgement], entry: Entry) -> None:
        game = self._game
        dig = max(digs, key=lambda j: (j.risk, j.technique.level if j.technique else 0))
        if dig.risk and game.shielded:
            return
        if entry.move == Move.CHORD and dig.risk:
            around = game.around(game.grid.index(*entry.cells[0]), (FLAG,))
            if self._blamed_flags.intersection(around):  # The flag was the mistake.
                return
        is_fatal = any(one.cell in game.board.mines for one in digs)
        if dig.cause == Cause.GAMBLE:
            if self._was_avoidable(dig):
                self.gambles.append(Gambles(1, dig.risk, dig.step, is_fatal))
        elif dig.technique in TAUGHT and dig.cause != Cause.OPENING:
            outcome = Outcome.MISSED if dig.cause else Outcome.SOLVED
            cell, ms = dig.proven_cell or dig.cell, entry.ms - self._since_ms
            met = dig.step, outcome, cell, ms, dig.technique, dig.reduced
            self.moves.append(Played(*met, dig.risk, is_fatal, travel=self._travel))

    def _was_avoidable(self, dig: Judgement) -> bool:
        """Whether playing every safe move would have settled the cell."""
        game = self._game
        cell = 1 << game.grid.index(*dig.cell)
        if not self._logic or self._logic.mines != game.board.bits:
            self._logic = Attempt(game.grid, game.board.bits, 0)
        logic = self._logic  # What it proved for an earlier gamble still holds.
        logic.decide(game.showing(OPEN))
        while True:
            logic.use_single_numbers()
            if logic.cleared or not cell & (logic.hidden_safe | logic.hidden_mines):
                return True
            if not (logic.use_two_numbers() or logic.use_full_logic()):
                return False

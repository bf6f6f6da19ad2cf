"""Judge each dig and each flag of a game by what could be known when it was made."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from enum import StrEnum
from functools import lru_cache, partial
from itertools import islice, takewhile
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import EXPLODED, OPEN, UNMARKED
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.steps import Proof
from minesweeper.proofs.techniques import TAUGHT, Technique
from minesweeper.records.record import Entry, Guesses, Move, Record
from minesweeper.records.scoring import ASSISTANCE
from minesweeper.records.timeline import EFFECTS, Timeline
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.clues import Frontier, settle
from minesweeper.solver.guess import guess
from minesweeper.solver.unavoidable import can_never_be_settled


class Verdict(StrEnum):
    """From the best to the worst."""

    PROVEN = "proven"
    FORCED = "forced"
    UNKNOWN = "unknown"  # The solver's budget ran out before it could tell.
    NEEDLESS = "needless"
    BLUNDER = "blunder"


class Cause(StrEnum):
    """Why a risk was taken that could have been spared."""

    OPENING = "opening"  # One of the first clicks, in search of a good start.
    GAMBLE = "gamble"  # For speed, with nothing safe in sight.
    MISS = "miss"  # A safe cell was in sight. Only this says anything about a technique.


class FlagVerdict(StrEnum):
    PROVEN = "proven"
    GUESSED = "guessed"  # It was right, but nothing proved it.
    WRONG = "wrong"


MISTAKES = (Verdict.NEEDLESS, Verdict.BLUNDER)

_IN_SIGHT = 2  # Cells from a move.
_TIME_TO_SEE_MS = 500
_MOMENT_MS = 1000  # A safe cell that the player opens so soon after a move was not missed.
_SLIP_MS = 2000  # A wrong flag that is taken off so soon was a slip of the hand.
_OPENING_SHARE = 0.25  # Of the board, after which no click is an early guess.


class Judgement(NamedTuple):
    step: int  # The entry's place in the record.
    cell: Cell
    verdict: Verdict = Verdict.PROVEN
    risk: float = 0.0
    technique: Technique | None = None  # What proves `proven_cell`.
    reduced: bool = False
    safe_cell: Cell | None = None  # The easiest that was safe instead: in sight, if one was.
    best: Cell | None = None  # The hint's guess, where nothing was safe.
    best_risk: float = 0.0
    exact: bool = True
    cause: Cause | None = None  # Of a mistake.
    proven_cell: Cell | None = None  # The cell itself, or else `safe_cell`.
    is_early: bool = False  # It was forced although other cells were safe.


class FlagJudgement(NamedTuple):
    step: int
    cell: Cell
    verdict: FlagVerdict
    technique: Technique | None = None  # What proves the mine, or what a wrong flag missed.
    reduced: bool = False
    safe_cell: Cell | None = None  # That a wrong flag missed.
    is_slip: bool = False  # It was wrong, and soon taken off.


def judge(
    view: Survey,
    index: Index,
    mine: bool,
    rule: Guesses = Guesses.LUCK,
    on_show: Collection[Index] | None = None,
) -> Judgement:
    """`on_show` are the cells that had been provable long enough to be seen; by default, all."""
    grid, risk = view.position.grid, view.chances[index]
    exact = view.solution.exact
    judgement = Judgement(0, grid.cell(index), risk=risk, exact=exact or not risk)
    if risk == 0:
        return _with_proof(judgement, view, [index])
    safe = view.safe
    if risk < 1 and not (safe and (exact or mine)):  # A safe cell may have a proof out of reach.
        return judgement._replace(verdict=Verdict.FORCED if exact else Verdict.UNKNOWN)
    # Under the other rules it pays to wait, as a guess is safe once nothing else is.
    if rule == Guesses.LUCK and can_never_be_settled(view, index):
        return judgement._replace(verdict=Verdict.FORCED, is_early=True)
    seen = _in_sight(view, index, on_show)
    proofs = [_with_proof(judgement, view, seen)] if seen else []
    if risk == 1 and (on_show is None or index in on_show):  # The mine may be plainer to see.
        proofs.append(_with_proof(judgement, view, [index]))
    judgement = (
        min(proofs, key=_difficulty) if proofs else _with_proof(judgement, view, safe or [index])
    )
    safe_cell = judgement.proven_cell
    if safe_cell == judgement.cell:
        safe_cell = _with_proof(judgement, view, safe).proven_cell if safe else None
    is_miss = proofs and judgement.technique in TAUGHT
    return judgement._replace(
        verdict=Verdict.BLUNDER if risk == 1 else Verdict.NEEDLESS,
        safe_cell=safe_cell,
        cause=Cause.MISS if is_miss else Cause.GAMBLE,
    )


def _difficulty(judgement: Judgement) -> int:
    assert judgement.technique
    return judgement.technique.tier


def _in_sight(view: Survey, index: Index, on_show: Collection[Index] | None) -> list[Index]:
    step_to = partial(view.position.grid.step_between, index)
    near = (safe for safe in view.safe if max(map(abs, step_to(safe))) <= _IN_SIGHT)
    return [safe for safe in near if on_show is None or safe in on_show]


def _with_proof(judgement: Judgement, view: Survey, goals: list[Index]) -> Judgement:
    """Of a right move only the name is wanted, so the mines of single numbers need no steps."""
    grid = view.position.grid
    plain = set() if judgement.risk else set(indices_of(view.frontier.mines)).difference(goals)
    prover = Prover(view, view.position.with_mines_shown(plain))
    proof = prover.prove(goals, grid.index(*judgement.cell))
    return judgement._replace(
        technique=proof.technique,
        reduced=proof.is_reduced(view.position.show),
        proven_cell=grid.cell(proof.cell),
    )


def with_best_guess(judgement: Judgement, view: Survey) -> Judgement:
    """Where nothing was safe. The search is slow."""
    if view.solution.exact and not view.safe and (best := guess(view)):
        return judgement._replace(best=view.position.grid.cell(best), best_risk=view.chances[best])
    return judgement


class Reviewer:
    """Walks through a game. At each step it can judge the entry that comes next.

    With `from_flags`, a mine that the player has proven and flagged needs no proof again, so a
    deduction is named once: at the flag, and not at the chord that follows.
    """

    def __init__(self, record: Record, from_flags: bool) -> None:
        self.timeline = Timeline(record, 0)
        self._record, self._game, self._from_flags = record, self.timeline.game, from_flags
        self._flagged = set[Index]()
        self._settled: Frontier | None = None  # It holds until an undo takes its numbers away.
        self._past = deque[tuple[int, Position]]()  # Each with the time when it was left.
        self._has_deduced = False
        # Undo brings a position back, perhaps time after time.
        self._settle = lru_cache(maxsize=2)(settle)
        self._survey = lru_cache(maxsize=3)(survey)

    def __iter__(self) -> Iterator[Entry]:
        """Each entry, before it is played."""
        for entry in self._record.entries:
            self.entry = entry
            while self._past and self._past[0][0] <= entry.ms - _TIME_TO_SEE_MS:
                self._past.popleft()
            yield entry
            if not self._past or self._past[-1][0] != entry.ms:
                self._past.append((entry.ms, self._game.position))
            if entry.move == Move.UNDO:
                self._settled, self._flagged = None, set()
            self.timeline.advance()

    def _position(self) -> Position:
        return self._game.position.with_mines_shown(self._flagged)

    def view(self) -> Survey:
        return self._survey(self._position())

    def _on_show(self) -> set[Index]:
        """The cells that were provable half a second ago."""
        view = self._survey(self._past[0][1]) if self._past else self.view()
        return {*view.safe, *view.mines}

    def _entries_within(self, ms: int) -> Iterator[Entry]:
        """This one, and those that follow it so soon."""
        entries = self._record.entries
        coming = (entries[step] for step in range(self.timeline.step, len(entries)))
        return takewhile(lambda entry: entry.ms - self.entry.ms <= ms, coming)

    def _passed_over(self, on_show: set[Index]) -> set[Index]:
        """Without the cells that this click opens, or one a moment later."""
        if not on_show:
            return on_show
        later = self._game.copy()
        for entry in self._entries_within(_MOMENT_MS):
            if entry.move in ASSISTANCE or later.status != "playing":
                break
            EFFECTS[entry.move].apply(later, entry)
        return {index for index in on_show if later.show[index] not in OPEN}

    def _is_plain(self, index: Index) -> bool:
        """Whether single numbers settle it."""
        found = self._settled
        if not (found and (found.safe[index] or found.mines[index])):
            found = self._settled = self._settle(self._position(), listing=False)
        return bool(found.safe[index] or found.mines[index])

    def digs(self) -> list[Judgement]:
        """One for each cell that the entry digs."""
        entry, game = self.entry, self._game
        if entry.move not in (Move.START, Move.DIG, Move.CHORD):
            return []
        targets = game.targets(entry.cells[0], entry.move == Move.CHORD)
        judgements = [self._dig(index)._replace(step=self.timeline.step) for index in targets]
        self._has_deduced |= any(j.technique and not j.risk for j in judgements)
        return judgements

    def _dig(self, index: Index) -> Judgement:
        game = self._game
        is_mine = game.board.mine_array[index] > 0
        if not game.opened:
            return Judgement(0, game.grid.cell(index))
        if not is_mine and self._is_plain(index):
            return Judgement(0, game.grid.cell(index), technique=Technique.ONE_NUMBER)
        view = self._survey(game.position) if index in self._flagged else self.view()
        on_show = self._on_show() if view.chances[index] else set()
        judgement = judge(view, index, is_mine, self._record.guesses, self._passed_over(on_show))
        if judgement.cause == Cause.GAMBLE and judgement.verdict == Verdict.NEEDLESS:
            has_begun = self._has_deduced and not on_show.isdisjoint(view.safe)
            if not has_begun and game.opened < _OPENING_SHARE * self._record.level.cells:
                return judgement._replace(cause=Cause.OPENING)
        return judgement

    def flags(self) -> list[FlagJudgement]:
        """One for each flag that the entry places, once the game has begun."""
        entry, game = self.entry, self._game
        if not game.opened or game.status != "playing":
            return []
        targets = []
        if entry.move == Move.FLAG_CHORD:
            targets = game.flag_targets(*entry.cells[0])
        elif entry.move == Move.FLAG and game.at(*entry.cells[0]) in UNMARKED:
            targets = [game.grid.index(*entry.cells[0])]
        judgements = list(map(self._flag, targets))
        for index, judgement in zip(targets, judgements, strict=True):
            if judgement.verdict == FlagVerdict.PROVEN and self._from_flags:
                self._flagged.add(index)
        return judgements

    def _flag(self, index: Index) -> FlagJudgement:
        step, cell = self.timeline.step, self._game.grid.cell(index)
        if self._game.board.mine_array[index]:
            if self._is_plain(index):
                return FlagJudgement(step, cell, FlagVerdict.PROVEN, Technique.ONE_NUMBER)
            if self.view().chances[index] < 1:
                return FlagJudgement(step, cell, FlagVerdict.GUESSED)
            proven = _with_proof(Judgement(step, cell), self.view(), [index])
            return FlagJudgement(step, cell, FlagVerdict.PROVEN, proven.technique, proven.reduced)
        if self._is_taken_back():
            return FlagJudgement(step, cell, FlagVerdict.WRONG, is_slip=True)
        seen = _in_sight(self.view(), index, self._passed_over(self._on_show()))
        if not seen:
            return FlagJudgement(step, cell, FlagVerdict.WRONG)
        missed = _with_proof(Judgement(step, cell), self.view(), [index] if index in seen else seen)
        form = missed.technique, missed.reduced
        return FlagJudgement(step, cell, FlagVerdict.WRONG, *form, missed.proven_cell)

    def _is_taken_back(self) -> bool:
        following = islice(self._entries_within(_SLIP_MS), 1, None)
        marks = (entry for entry in following if entry.move in (Move.FLAG, Move.QUESTION))
        return any(entry.cells == self.entry.cells for entry in marks)


def review(record: Record, progress: Callable[[float], object] = float) -> list[Judgement]:
    """Of the digs. Each is named by what proves it from the numbers alone."""
    judgements: list[Judgement] = []
    reviewer = Reviewer(record, from_flags=False)
    for _ in reviewer:
        for dig in reviewer.digs():
            if dig.technique != Technique.ONE_NUMBER:
                progress(dig.step / len(record.entries))
            judgements.append(with_best_guess(dig, reviewer.view()) if dig.risk else dig)
    return judgements


def review_flags(record: Record) -> list[FlagJudgement]:
    """None while the game is secret, as a verdict would tell where a mine is."""
    reviewer = Reviewer(record, from_flags=True)
    flags = [flag for _ in reviewer for flag in reviewer.flags()]
    return [] if reviewer.timeline.secret else flags


def fatal_cell(game: Game) -> Index:
    return next(indices_of(game.show, EXPLODED))


def fatal_proof(timeline: Timeline) -> tuple[Proof, Position] | None:
    """Why the cell that lost the game was a mine, if that could be known."""
    if timeline.game.status != "lost":
        return None
    view = survey(timeline.game.previous_position())
    fatal = fatal_cell(timeline.game)
    if view.chances[fatal] < 1:
        return None
    return Prover(view).prove([fatal], fatal), view.position

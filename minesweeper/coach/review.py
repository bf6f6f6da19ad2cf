"""Judge each dig of a game by what could be known when it was made."""

from collections import Counter
from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import EXPLODED
from minesweeper.notation.cell import Cell
from minesweeper.phrases import counted
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.steps import Proof
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Entry, Move, Record
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import Survey, survey
from minesweeper.solver.clues import plainly_safe
from minesweeper.solver.guess import guess


class Verdict(StrEnum):
    """From the best to the worst."""

    PROVEN = "proven"
    FORCED = "forced"
    UNKNOWN = "unknown"  # The solver's budget ran out before it could tell.
    NEEDLESS = "needless"
    BLUNDER = "blunder"


MISTAKES = (Verdict.NEEDLESS, Verdict.BLUNDER)
Named = tuple[Technique | None, bool]  # And whether its numbers were reduced.

_PLAIN: Named = Technique.ONE_NUMBER, False
_LARGE = 2500  # Cells.


class Judgement(NamedTuple):
    step: int  # The entry's place in the record.
    cell: Cell
    verdict: Verdict = Verdict.PROVEN
    risk: float = 0.0
    technique: Technique | None = None  # What proves the cell, or else the easiest on offer.
    reduced: bool = False
    safe_cell: Cell | None = None  # The easiest that was provably safe instead.
    best: Cell | None = None  # The hint's guess, where nothing was safe.
    best_risk: float = 0.0
    exact: bool = True


class Delay(NamedTuple):
    ms: int
    step: int
    entry: Entry


def judge(
    view: Survey, index: Index, mine: bool, step: int = 0, guessing: bool = True
) -> Judgement:
    """Without `guessing`, the slow search for the best guess is left out."""
    grid = view.position.grid
    risk = view.chances[index]
    safe, exact = view.safe, view.solution.exact
    if risk == 0:
        verdict = Verdict.PROVEN
    elif risk == 1:
        verdict = Verdict.BLUNDER
    elif safe and (exact or mine):  # A cell that was safe may have had a proof out of our reach.
        verdict = Verdict.NEEDLESS
    else:
        verdict = Verdict.FORCED if exact else Verdict.UNKNOWN
    judgement = Judgement(step, grid.cell(index), verdict, risk, exact=exact or not risk)
    if risk and safe:
        goals = safe
    elif risk in (0, 1):
        goals = [index]
    else:
        goals = []
    if goals:
        # Of a proven dig only the name is wanted, so the mines of single numbers need no steps.
        plain = () if risk else indices_of(view.frontier.mines)
        proof = Prover(view, view.position.with_mines_shown(plain)).prove(goals, index)
        judgement = judgement._replace(
            technique=proof.technique,
            reduced=proof.is_reduced(view.position.show),
            safe_cell=grid.cell(proof.cell) if risk and safe else None,
        )
    if guessing and exact and not safe and (best := guess(view)):
        judgement = judgement._replace(best=grid.cell(best), best_risk=view.chances[best])
    return judgement


def review(record: Record, progress: Callable[[float], object] = float) -> list[Judgement]:
    judgements: list[Judgement] = []
    for _, digs in judged_moves(record):
        if digs and digs[0].technique != Technique.ONE_NUMBER:
            progress(digs[0].step / len(record.entries))
        judgements += digs
    return judgements


def judged_moves(
    record: Record, guessing: bool = True
) -> Iterator[tuple[Timeline, list[Judgement]]]:
    """The game before each entry, and a judgement for each cell that the entry digs."""
    timeline = Timeline(record, 0)
    game = timeline.game
    proven: dict[Index, Named] = {}  # A proof lasts until an undo takes its numbers away.
    # Undo brings a position back, perhaps time after time.
    settled = lru_cache(maxsize=2)(plainly_safe)
    surveyed = lru_cache(maxsize=2)(survey)
    for step, entry in enumerate(record.entries):
        digs = []
        for index in _targets(game, entry):
            if game.opened and proven.get(index) != _PLAIN:
                proven |= dict.fromkeys(settled(game.position), _PLAIN)
            if index in proven or not game.opened:
                named = proven.get(index, (None, False))
                digs.append(Judgement(step, game.grid.cell(index), Verdict.PROVEN, 0.0, *named))
                continue
            view = surveyed(game.position)
            digs.append(judge(view, index, game.board.mine_array[index] > 0, step, guessing))
            if record.level.cells > _LARGE:
                proven |= _named_proofs(view, index)
        yield timeline, digs
        if entry.move == Move.UNDO:
            proven = {}
        timeline.advance()


def _named_proofs(view: Survey, here: Index) -> dict[Index, Named]:
    """On a large board one survey must serve many digs, though an easier proof may come up."""
    prover = Prover(view)
    if view.safe:
        prover.prove(view.safe, here)
    proofs = (prover.prove([cell], cell) for cell, mine in prover.known.settled.items() if not mine)
    return {proof.cell: (proof.technique, proof.is_reduced(view.position.show)) for proof in proofs}


def fatal_cell(game: Game) -> Index:
    return next(indices_of(game.show, EXPLODED))


def fatal_proof(record: Record) -> tuple[Proof, Position] | None:
    """Why the cell that lost the game was a mine, if that could be known."""
    timeline = Timeline(record, 0)
    while not timeline.ending and timeline.step < len(record.entries):
        timeline.advance()
    if timeline.game.status != "lost":
        return None
    view = survey(timeline.game.previous_position())
    fatal = fatal_cell(timeline.game)
    if view.chances[fatal] < 1:
        return None
    return Prover(view).prove([fatal], fatal), view.position


def _targets(game: Game, entry: Entry) -> list[Index]:
    digs = entry.move in (Move.START, Move.DIG, Move.CHORD)
    return game.targets(entry.cells[0], entry.move == Move.CHORD) if digs else []


def tally(judgements: list[Judgement]) -> str:
    verdicts = Counter(judgement.verdict for judgement in judgements)
    counts = []
    for verdict in Verdict:
        if verdict == Verdict.BLUNDER:
            counts.append(counted(verdicts[verdict], verdict))
        elif verdict != Verdict.UNKNOWN or verdicts[verdict]:
            counts.append(f"{verdicts[verdict]} {verdict}")
    return f"Digs: {', '.join(counts)}."


def time_spent(record: Record, judgements: list[Judgement], most: int = 8) -> str:
    """The seconds before each kind of move, the most first."""
    kinds = {
        j.step: j.technique.label if j.technique and not j.risk else "guesses" for j in judgements
    }
    spent: Counter[str] = Counter()
    for ms, step, entry in delays(record):
        spent[kinds.get(step, "flags" if "flag" in entry.move else "idle clicks")] += ms
    parts = [f"{kind} {ms / 1000:.1f}" for kind, ms in spent.most_common(most) if ms >= 50]
    return f"Seconds: {', '.join(parts)}." if parts else "Seconds: none."


def delays(record: Record) -> list[Delay]:
    """The time before each move, the longest first."""
    moves = [(step, e) for step, e in enumerate(record.entries) if e.move != Move.MINES_MOVE]
    gaps = [Delay(entry.ms - last.ms, step, entry) for (_, last), (step, entry) in pairwise(moves)]
    return sorted(gaps, key=lambda delay: -delay.ms)

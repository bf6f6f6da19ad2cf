"""What one game says about its player."""

import json
from collections.abc import Sequence
from math import prod
from statistics import fmean, median
from typing import NamedTuple

from minesweeper.coach.waste import Waste, wasted_clicks
from minesweeper.engine.cell import Cell, steps_apart
from minesweeper.proofs.techniques import BY_NAME, Technique, Tier
from minesweeper.records.record import Record, Result
from minesweeper.skills.account import Account, Part, Style, account_of
from minesweeper.skills.moves import FAR, Outcome, Played, Walk

METHOD = 5  # Raise it when `study` changes, and stored games are studied again.
Form = tuple[Technique, bool]  # And whether it is reduced.

_PAUSE_MS, _AWAY_MS = 60_000, 300_000
_STALL_MS = {Tier.ONE: 3500, Tier.TWO: 4500, Tier.MORE: 8000}
_STALL_PACES = 6
_NEAR = 2  # Cells of travel.
_ONE_PATTERN = 3  # The most steps between the cells that one pattern settles.
_MOST_MS_A_CELL = 250
_LEAST_COST_MS, _LEAST_COST = 1500, 0.05  # The second is a share of the game's time.
_FEWEST_FOR_A_TREND = 12


class Gambles(NamedTuple):
    """Guesses that were no miss, and that playing on would have made needless."""

    times: int = 0
    risk: float = 0.0  # The chance that one of them loses the game.
    worst_step: int = 0
    is_fatal: bool = False


class Lapse(NamedTuple):
    """A miss, a hint or a slow move, at the entry at `step`. The technique proves `cell`."""

    step: int
    cell: Cell
    technique: Technique
    reduced: bool
    outcome: Outcome
    ms: int
    risk: float


class TechniqueStats(NamedTuple):
    times: list[int]  # Milliseconds of thought for those that were solved, the oldest first.
    seen: int = 0
    missed: int = 0
    hinted: int = 0
    risk: float = 0.0  # The games that these should be expected to lose.
    stuck_ms: int = 0  # Before the hints.
    lost: int = 0  # The games that its misses did lose.

    @property
    def median_seconds(self) -> float | None:
        return median(self.times) / 1000 if self.times else None

    @property
    def usual_ms(self) -> float:
        """The mean without the slowest tenth. Unlike a median, it shows slowness in some cases."""
        return fmean(sorted(self.times)[: len(self.times) - len(self.times) // 10])

    @property
    def trend(self) -> float | None:
        """The latest third's time over that of the rest."""
        cut = len(self.times) * 2 // 3
        if len(self.times) < _FEWEST_FOR_A_TREND:
            return None
        return median(self.times[cut:]) / median(self.times[:cut])


def added_up(parts: list[TechniqueStats]) -> TechniqueStats:
    counts = (sum(values) for values in zip(*(part[1:] for part in parts), strict=True))
    return TechniqueStats([ms for part in parts for ms in part.times], *counts)


class Study(NamedTuple):
    techniques: dict[Form, TechniqueStats]
    lapses: list[Lapse]
    slowest: Lapse | None  # The move that took the most thought, even if it was no stall.
    ms: int
    gambles: Gambles = Gambles()
    account: Account | None = None  # Of a win with no help.
    click_lapses: Sequence[tuple[int, Cell]] = ()  # A step, and a number that cost too many clicks.

    @property
    def moments(self) -> list[Lapse]:
        """The costliest first."""
        moments = [*self.lapses, self.slowest] if self.slowest else self.lapses
        return sorted(moments, key=self.cost_of, reverse=True)

    def cost_of(self, lapse: Lapse) -> float:
        """A risk counts as that share of the game's time."""
        return lapse.ms + lapse.risk * self.ms

    @property
    def costliest(self) -> Lapse | None:
        """None unless it mattered. A hint always does, as the player was stuck."""
        least = max(_LEAST_COST_MS, _LEAST_COST * self.ms)
        for lapse in self.moments:
            if lapse.outcome == Outcome.HINTED or self.cost_of(lapse) >= least:
                return lapse
        return None

    def written(self) -> str:
        techniques = [[*form, *stats] for form, stats in self.techniques.items()]
        return json.dumps([techniques, *self[1:]], separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> "Study":
        techniques, lapses, slowest, ms, gambles, account, at = json.loads(text)
        return cls(
            {
                (BY_NAME[name], reduced): TechniqueStats(*rest)
                for name, reduced, *rest in techniques
            },
            [_read_lapse(*fields) for fields in lapses],
            _read_lapse(*slowest) if slowest else None,
            ms,
            Gambles(*gambles),
            _read_account(*account) if account else None,
            [(step, (x, y)) for step, (x, y) in at],
        )


def _read_account(style: str, is_usual: bool, three_bv: int, *tables: dict[str, int]) -> Account:
    by_part = ({Part(name): value for name, value in table.items()} for table in tables)
    return Account(Style(style), is_usual, three_bv, *by_part)


def _read_lapse(
    step: int, cell: list[int], name: str, reduced: bool, outcome: str, ms: int, risk: float
) -> Lapse:
    return Lapse(step, (cell[0], cell[1]), BY_NAME[name], reduced, Outcome(outcome), ms, risk)


class _Hand(NamedTuple):
    """How quickly the player moved in this game, when there was nothing to think about."""

    pace: float  # Milliseconds for an easy move nearby.
    a_cell: float  # And for each cell of travel.

    def travel_ms(self, move: Played) -> float:
        return min(0.75 * move.ms, max(0, move.travel - 1) * self.a_cell)


def _hand(moves: list[Played]) -> _Hand:
    easy = [m for m in moves if m.technique == Technique.ONE_NUMBER and not m.risk]
    near, far = [m for m in easy if m.travel <= _NEAR], [m for m in easy if m.travel >= FAR]
    pace = median(move.ms for move in near) if near else 0
    if min(len(near), len(far)) < 5:
        return _Hand(pace, 0)
    a_cell = median((move.ms - pace) / (move.travel - 1) for move in far)
    return _Hand(pace, max(0, min(_MOST_MS_A_CELL, a_cell)))


def _thought(moves: list[Played], hand: _Hand) -> list[Played]:
    """Each meeting with a technique, with its time of thought.

    A player often works a pattern out, and then flags the plain mines beside it before anything
    else. So the extra time before those flags goes to the pattern. The pattern's other cells,
    which follow quickly, are no new meeting with it.
    """
    met: list[Played] = []
    for move in moves:
        if not move.technique:
            continue
        move = move._replace(ms=round(move.ms - hand.travel_ms(move)))
        if move.technique != Technique.ONE_NUMBER:
            place = len(met) - 1
            while place >= 0 and _is_a_plain_flag_beside(met[place], move):
                extra = max(0, round(met[place].ms - hand.pace))
                met[place] = met[place]._replace(ms=met[place].ms - extra)
                move = move._replace(ms=move.ms + extra)
                place -= 1
            if place >= 0 and _is_the_same_pattern(met[place], move):
                continue
        met.append(move)
    return met


def _is_a_plain_flag_beside(earlier: Played, move: Played) -> bool:
    is_plain = earlier.technique == Technique.ONE_NUMBER and earlier.outcome == Outcome.SOLVED
    return earlier.is_flag and is_plain and steps_apart(earlier.cell, move.cell) <= _ONE_PATTERN


def _is_the_same_pattern(earlier: Played, move: Played) -> bool:
    alike = earlier.technique == move.technique and move.outcome == Outcome.SOLVED
    return alike and 2 * move.ms < earlier.ms and move.travel <= FAR


def _stats(move: Played) -> TechniqueStats:
    if move.outcome == Outcome.MISSED:
        return TechniqueStats([], 1, missed=1, risk=move.risk, lost=int(move.is_fatal))
    if move.outcome == Outcome.HINTED:
        return TechniqueStats([], 1, hinted=1, risk=move.risk, stuck_ms=min(move.ms, _PAUSE_MS))
    return TechniqueStats([move.ms] if 0 < move.ms <= _PAUSE_MS else [], 1)


def _as_lapse(move: Played) -> Lapse:
    assert move.technique
    return Lapse(
        move.step, move.cell, move.technique, move.reduced, move.outcome, move.ms, move.risk
    )


def _lapses(met: list[Played], hand: _Hand) -> list[Lapse]:
    lapses: list[Lapse] = []
    for lapse in map(_as_lapse, met):
        stall_ms = max(_STALL_MS[lapse.technique.tier], _STALL_PACES * hand.pace)
        if lapse.outcome == Outcome.SOLVED and not stall_ms <= lapse.ms < _AWAY_MS:
            continue
        # Several guesses or hints at one pattern would all be the same drill.
        before = [one for one in lapses[-1:] if Outcome.SOLVED not in (one.outcome, lapse.outcome)]
        if not any(steps_apart(one.cell, lapse.cell) <= _ONE_PATTERN for one in before):
            lapses.append(lapse)
    return lapses


def _gambles(moves: list[Played]) -> Gambles:
    risky = [move for move in moves if move.outcome == Outcome.GAMBLE and move.risk]
    if not risky:
        return Gambles()
    worst = max(risky, key=lambda move: move.risk)
    risk = 1 - prod(1 - move.risk for move in risky)
    return Gambles(len(risky), risk, worst.step, risky[-1].is_fatal)


def _digs_beside_openings(record: Record, walk: Walk) -> list[int]:
    """The steps that dug a number which an opening would have opened for nothing."""
    board = walk.timeline.game.board
    steps = (click.step for click in walk.clicks if click.part != Part.IDLE)
    cells = {step: board.grid.index(*record.entries[step].cells[0]) for step in steps}
    rim = board.grid.grow(board.blank_bits) & ~board.blank_bits
    return [step for step, index in cells.items() if rim >> index & 1]


def study(record: Record) -> Study:
    walk = Walk(record)
    moves = walk.moves
    hand = _hand(moves)
    met = _thought(moves, hand)
    by_form: dict[Form, list[TechniqueStats]] = {}
    for move in met:
        assert move.technique
        by_form.setdefault((move.technique, move.reduced), []).append(_stats(move))
    timed = [move for move in met if move.outcome == Outcome.SOLVED and 100 < move.ms < _AWAY_MS]
    slowest = max(timed, key=lambda move: move.ms, default=None)
    summary, account = walk.timeline.summary(), None
    wasted = wasted_clicks(record)
    is_plain = walk.timeline.is_alone and not (walk.timeline.assisted or walk.timeline.lives_used)
    if summary.result == Result.WON and summary.ms and is_plain:
        account = account_of(walk.timeline, walk.clicks)
        if spare := [one for one in wasted if one.kind != Waste.IDLE]:
            account.worst_steps[Part.EXTRA_MOVES] = max(spare, key=lambda one: one.clicks).step
        elif spare_digs := _digs_beside_openings(record, walk):
            account.worst_steps[Part.EXTRA_MOVES] = spare_digs[-1]
    return Study(
        {form: added_up(parts) for form, parts in by_form.items()},
        _lapses(met, hand),
        _as_lapse(slowest) if slowest else None,
        summary.ms,
        _gambles(moves),
        account,
        [(one.step, record.level.grid.cell(one.at)) for one in wasted if one.opens],
    )

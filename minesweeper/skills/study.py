"""What one game says about its player."""

import json
from math import prod
from statistics import fmean, median
from typing import Any, NamedTuple

from minesweeper.engine.cell import Cell, steps_apart
from minesweeper.proofs.techniques import BY_NAME, Technique, Tier
from minesweeper.records.record import Record, Result
from minesweeper.skills.account import Account, Part, Style, account_of
from minesweeper.skills.moves import FAR, Gambles, Outcome, Played, Walk

METHOD = 6  # Raise it when `study` changes, and stored games are studied again.
Form = tuple[Technique, bool]  # And whether it is reduced.

_PAUSE_MS, _AWAY_MS = 60_000, 300_000
_STALL_MS = {Tier.ONE: 3500, Tier.TWO: 4500, Tier.MORE: 8000}
_STALL_PACES = 6
_NEAR = 2  # Cells of travel.
_ONE_PATTERN = 3  # The most steps between the cells that one pattern settles.
_MOST_MS_A_CELL = 250
_LEAST_COST_MS, _LEAST_COST = 1500, 0.05  # The second is a share of the game's time.
_FEWEST_FOR_A_TREND = 12


class TechniqueStats(NamedTuple):
    times: list[int]  # Milliseconds of thought for those that were solved, the oldest first.
    seen: int = 0
    missed: int = 0
    hinted: int = 0
    risk: float = 0.0  # The games that these should be expected to lose.
    stuck_ms: int = 0  # Before the hints.
    lost: int = 0  # The games that its misses did lose.

    @property
    def failures(self) -> int:
        return self.missed + self.hinted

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


class Study(NamedTuple):
    techniques: dict[Form, TechniqueStats]
    lapses: list[Played]  # Misses, hints and stalls.
    slowest: Played | None  # The move that took the most thought, even if it was no stall.
    ms: int
    gambles: Gambles = Gambles()
    account: Account | None = None  # Of a win with no help.

    @property
    def moments(self) -> list[Played]:
        """The costliest first."""
        moments = [*self.lapses, self.slowest] if self.slowest else self.lapses
        return sorted(moments, key=self.cost_of, reverse=True)

    def cost_of(self, lapse: Played) -> float:
        """A risk counts as that share of the game's time."""
        return lapse.ms + lapse.risk * self.ms

    @property
    def costliest(self) -> Played | None:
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
        forms, lapses, slowest, ms, gambles, account = json.loads(text)
        return cls(
            {(BY_NAME[name], reduced): TechniqueStats(*rest) for name, reduced, *rest in forms},
            [_read_played(*fields) for fields in lapses],
            _read_played(*slowest) if slowest else None,
            ms,
            Gambles(*gambles),
            _read_account(*account) if account else None,
        )


def _read_account(style: str, is_usual: bool, three_bv: int, *tables: dict[str, int]) -> Account:
    by_part = ({Part(name): value for name, value in table.items()} for table in tables)
    return Account(Style(style), is_usual, three_bv, *by_part)


def _read_played(step: int, outcome: str, cell: Cell, ms: int, name: str, *rest: Any) -> Played:
    return Played(step, Outcome(outcome), (cell[0], cell[1]), ms, BY_NAME[name], *rest)


class _Hand(NamedTuple):
    """How quickly the player moved in this game, when there was nothing to think about."""

    pace: float  # Milliseconds for an easy move nearby.
    a_cell: float  # And for each cell of travel.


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
        if hand.a_cell and move.travel > 1:
            travel_ms = min(0.75 * move.ms, (move.travel - 1) * hand.a_cell)
            move = move._replace(ms=round(move.ms - travel_ms))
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


def _stats(moves: list[Played]) -> TechniqueStats:
    missed = [move for move in moves if move.outcome == Outcome.MISSED]
    waits = [min(move.ms, _PAUSE_MS) for move in moves if move.outcome == Outcome.HINTED]
    times = [m.ms for m in moves if m.outcome == Outcome.SOLVED and 0 < m.ms <= _PAUSE_MS]
    risk, lost = sum(move.risk for move in moves), sum(move.is_fatal for move in missed)
    return TechniqueStats(times, len(moves), len(missed), len(waits), risk, sum(waits), lost)


def _lapses(met: list[Played], hand: _Hand) -> list[Played]:
    lapses: list[Played] = []
    for lapse in met:
        stall_ms = max(_STALL_MS[lapse.technique.tier], _STALL_PACES * hand.pace)
        if lapse.outcome == Outcome.SOLVED and not stall_ms <= lapse.ms < _AWAY_MS:
            continue
        # Several guesses or hints at one pattern would all be the same drill.
        before = [one for one in lapses[-1:] if Outcome.SOLVED not in (one.outcome, lapse.outcome)]
        if not any(steps_apart(one.cell, lapse.cell) <= _ONE_PATTERN for one in before):
            lapses.append(lapse)
    return lapses


def _together(gambles: list[Gambles]) -> Gambles:
    if not gambles:
        return Gambles()
    worst = max(gambles, key=lambda one: one.risk)
    risk = 1 - prod(1 - one.risk for one in gambles)
    return Gambles(len(gambles), risk, worst.worst_step, gambles[-1].is_fatal)


def study(record: Record) -> Study:
    walk = Walk(record)
    hand, timeline = _hand(walk.moves), walk.timeline
    met = _thought(walk.moves, hand)
    by_form: dict[Form, list[Played]] = {}
    for move in met:
        by_form.setdefault((move.technique, move.reduced), []).append(move)
    timed = [move for move in met if move.outcome == Outcome.SOLVED and 100 < move.ms < _AWAY_MS]
    summary = timeline.summary()
    is_plain = timeline.is_alone and not (timeline.assisted or timeline.lives_used)
    has_account = summary.result == Result.WON and summary.ms and is_plain
    return Study(
        {form: _stats(moves) for form, moves in by_form.items()},
        _lapses(met, hand),
        max(timed, key=lambda move: move.ms, default=None),
        summary.ms,
        _together(walk.gambles),
        account_of(timeline, walk.clicks) if has_account else None,
    )

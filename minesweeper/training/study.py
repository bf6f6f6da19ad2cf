"""What one game says about its player."""

import json
from itertools import pairwise
from statistics import fmean, median
from typing import NamedTuple

from minesweeper.coach.review import MISTAKES, judged_moves
from minesweeper.engine.show import OPEN
from minesweeper.notation.cell import Cell, steps_apart
from minesweeper.proofs.techniques import BY_NAME, TAUGHT, Technique, Tier
from minesweeper.records.record import Entry, Record

METHOD = 2  # Raise it when `study` changes, and stored games are studied again.
Form = tuple[Technique, bool]  # And whether it is reduced.

_PAUSE_MS, _AWAY_MS = 60_000, 300_000
_STALL_MS = {Tier.ONE: 3500, Tier.TWO: 4500, Tier.MORE: 8000}
_STALL_PACES = 6
_NEAR, _FAR = 2, 5  # Cells of travel.
_ONE_PATTERN = 3  # The most steps between the cells that one pattern settles.
_MOST_MS_A_CELL = 250
_FEWEST_FOR_A_TREND = 12


class Encounter(NamedTuple):
    """A dig that a technique proved, or a mistake that was made while it was on offer."""

    technique: Technique
    reduced: bool
    ms: int  # Of thought, without travel and flagging.
    missed: bool


class Lapse(NamedTuple):
    """A mistake or a long stall, before the entry at `step`."""

    step: int
    technique: Technique


class TechniqueStats(NamedTuple):
    times: list[int]  # Milliseconds, the oldest first.
    seen: int = 0
    missed: int = 0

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
    tallies: dict[Form, TechniqueStats]
    lapses: list[Lapse]

    def written(self) -> str:
        return json.dumps(
            [[[*form, *tally] for form, tally in self.tallies.items()], self.lapses],
            separators=(",", ":"),
        )

    @classmethod
    def read(cls, text: str) -> "Study | None":
        """None where the text is damaged."""
        try:
            tallies, lapses = json.loads(text)
            return cls(
                {
                    (BY_NAME[t], bool(r)): TechniqueStats(list(map(abs, ms)), max(1, n), +m)
                    for t, r, ms, n, m in tallies
                },
                [Lapse(int(step), BY_NAME[name]) for step, name in lapses],
            )
        except (ValueError, TypeError, KeyError, RecursionError):
            return None


class _Dig(NamedTuple):
    step: int
    seen: Encounter
    travel: int
    flags: int
    is_new_drill: bool


def _digs(record: Record) -> list[_Dig]:
    """A dig's time runs from the dig before, as flagging is part of working a pattern out."""
    digs, since = list[_Dig](), list[Entry]()
    passed_over: list[Cell] = []  # Safe cells that were on offer at a mistake.
    for timeline, judged in judged_moves(record, guessing=False):
        if timeline.ending:
            break
        entry = record.entries[timeline.step]
        if len(entry.cells) == 1:
            since.append(entry)
        if not judged:
            continue
        worst = max(
            judged, key=lambda j: (j.verdict in MISTAKES, j.technique.level if j.technique else 0)
        )
        if worst.technique and worst.technique in TAUGHT:
            missed = worst.verdict in MISTAKES
            seen = Encounter(worst.technique, worst.reduced, entry.ms - since[0].ms, missed)
            travel = sum(steps_apart(a.cells[0], b.cells[0]) for a, b in pairwise(since))
            drill = not missed
            if offer := worst.safe_cell:
                # Several guesses past one pattern would all be the same drill.
                passed_over = [cell for cell in passed_over if timeline.game.at(*cell) not in OPEN]
                drill = all(steps_apart(offer, cell) > _ONE_PATTERN for cell in passed_over)
                passed_over.append(offer)
            digs.append(_Dig(timeline.step, seen, travel, max(0, len(since) - 2), drill))
        since = [entry]
    return digs


def _hand_speed(digs: list[_Dig]) -> tuple[float, float]:
    """The milliseconds for an easy move nearby, and for each cell of travel, by this game's own."""
    easy = [d for d in digs if d.seen.technique == Technique.ONE_NUMBER and not d.flags]
    near, far = [d for d in easy if d.travel <= _NEAR], [d for d in easy if d.travel >= _FAR]
    pace = median(d.seen.ms for d in near) if near else 0
    if min(len(near), len(far)) < 5:
        return pace, 0
    return pace, max(
        0, min(_MOST_MS_A_CELL, median((d.seen.ms - pace) / (d.travel - 1) for d in far))
    )


def study(record: Record) -> Study:
    digs, found, last = _digs(record), Study({}, []), None
    pace, a_cell = _hand_speed(digs)
    for step, seen, travel, flags, is_new_drill in digs:
        by_hand = flags * pace + max(0, travel - flags - 1) * a_cell
        ms = round(max(seen.ms / 4, seen.ms - by_hand))
        stalled = max(_STALL_MS[seen.technique.tier], _STALL_PACES * pace) <= ms < _AWAY_MS
        if is_new_drill and (seen.missed or stalled):
            found.lapses.append(Lapse(step, seen.technique))
        # The other cells of a pattern that has just been seen are no new meeting with it.
        same = last and last.technique == seen.technique != Technique.ONE_NUMBER
        if not (last and same and 2 * ms < last.ms and travel <= _FAR and not seen.missed):
            last, form = seen._replace(ms=ms), (seen.technique, seen.reduced)
            times, count, missed = found.tallies.get(form, TechniqueStats([]))
            if seen.missed:
                missed += 1
            elif 0 < ms <= _PAUSE_MS:
                times.append(ms)
            found.tallies[form] = TechniqueStats(times, count + 1, missed)
    return found

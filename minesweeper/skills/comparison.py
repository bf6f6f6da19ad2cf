"""A player's wins beside those of people who are one step faster, or else beside their own best.

`field.json` holds lines that were fitted to ranked players' games by `tests/run.py field`.
"""

import json
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from math import log
from statistics import fmean
from typing import NamedTuple

from minesweeper.engine.level import Level
from minesweeper.skills.account import Account, Part, Style

FEWEST_WINS = 3
_FEWEST_FOR_OWN_BEST = 5
STEP = 0.9  # Of the player's time.
GROWTH = 0.6  # A player's time grows about as a board's 3BV to this power.
COUNTED = (Part.EXTRA_MOVES, Part.IDLE)
_BEST_SHARE = 1 / 3


class Against(StrEnum):
    FIELD = "field"
    OWN_BEST = "own-best"


class Gap(NamedTuple):
    """In a mean win. Only the parts that are COUNTED have a target in clicks."""

    part: Part
    ms: float
    target_ms: float
    clicks: float
    target_clicks: float

    @property
    def lost_ms(self) -> float:
        """With no more such clicks than the others make, any gap is that of the tempo."""
        if self.part in COUNTED and self.clicks <= self.target_clicks:
            return 0
        return max(0, self.ms - self.target_ms)


class Comparison(NamedTuple):
    against: Against
    wins: int
    gaps: list[Gap]  # One for each part.

    @property
    def ms(self) -> float:
        return sum(gap.ms for gap in self.gaps)

    @property
    def target_ms(self) -> float:
        return sum(gap.target_ms for gap in self.gaps)


class Line(NamedTuple):
    """A figure, by the logarithms of a player's pace and of a board's 3BV."""

    base: float
    by_pace: float
    by_three_bv: float

    def at(self, pace: float, three_bv: float) -> float:
        return max(0, self.base + self.by_pace * log(pace) + self.by_three_bv * log(three_bv))


class Field(NamedTuple):
    """The ranked players of one level and style."""

    paces: tuple[float, float]  # The quickest player's, and the slowest's.
    three_bvs: tuple[float, float]  # Nine in ten of their boards lie between.
    shares: dict[Part, Line]  # Of a win's time.
    clicks: dict[Part, Line]  # For each 3BV.
    gamble_risk: float  # In a win.


@cache
def fitted_fields() -> dict[str, Field]:
    found = json.loads((files("minesweeper.skills") / "field.json").read_bytes())

    def lines(table: dict[str, list[float]]) -> dict[Part, Line]:
        return {Part(name): Line(*line) for name, line in table.items()}

    return {
        name: Field(paces, three_bvs, lines(shares), lines(clicks), gamble_risk)
        for name, (paces, three_bvs, shares, clicks, gamble_risk) in found["fields"].items()
    }


def field_name(level: Level, style: Style) -> str:
    return f"{level.shape} {level.size} {style}"


def pace_of(win: Account) -> float:
    """Its time, with the board's 3BV taken out."""
    return float(win.total_ms / win.three_bv**GROWTH)


def _gaps(wins: Sequence[Account], ms: dict[Part, float], clicks: dict[Part, float]) -> list[Gap]:
    """`ms` and `clicks` are the targets."""
    gaps = []
    for part in Part:
        own_ms = fmean(win.ms[part] for win in wins)
        own_clicks = fmean(win.clicks.get(part, 0) for win in wins)
        gaps.append(Gap(part, own_ms, ms[part], own_clicks, clicks.get(part, 0)))
    return gaps


def beside_the_field(wins: Sequence[Account], field: Field) -> Comparison | None:
    """None where no such players, or no such boards, were measured."""
    pace = STEP * fmean(map(pace_of, wins))
    three_bv = fmean(win.three_bv for win in wins)
    if not field.paces[0] <= pace <= field.paces[1]:
        return None
    if not field.three_bvs[0] <= three_bv <= field.three_bvs[1]:
        return None
    shares = {part: line.at(pace, three_bv) for part, line in field.shares.items()}
    target_ms = STEP * fmean(win.total_ms for win in wins)
    ms = {part: target_ms * share / sum(shares.values()) for part, share in shares.items()}
    clicks = {part: three_bv * line.at(pace, three_bv) for part, line in field.clicks.items()}
    return Comparison(Against.FIELD, len(wins), _gaps(wins, ms, clicks))


def beside_own_best(wins: Sequence[Account]) -> Comparison:
    """The quickest third for their 3BV, as if they had been played on the boards of all."""
    best = sorted(wins, key=pace_of)[: max(1, round(_BEST_SHARE * len(wins)))]
    size = fmean(win.three_bv**GROWTH for win in wins)
    three_bv = fmean(win.three_bv for win in wins)
    ms = {part: size * fmean(w.ms[part] / w.three_bv**GROWTH for w in best) for part in Part}
    clicks = {part: three_bv * fmean(w.clicks[part] / w.three_bv for w in best) for part in COUNTED}
    return Comparison(Against.OWN_BEST, len(wins), _gaps(wins, ms, clicks))


def usual_style(wins: Sequence[Account]) -> Style:
    without = sum(win.style == Style.NO_FLAGS for win in wins)
    return Style.NO_FLAGS if 2 * without > len(wins) else Style.FLAGS


def field_of(level: Level, wins: Sequence[Account]) -> Field | None:
    """The players of that level and style, if most of these wins were played as theirs were."""
    if 2 * sum(win.is_like_the_field for win in wins) <= len(wins):
        return None
    return fitted_fields().get(field_name(level, usual_style(wins)))


def compare(level: Level, wins: Sequence[Account]) -> Comparison | None:
    """Of the wins in the player's usual style. None if they are too few."""
    field, style = field_of(level, wins), usual_style(wins)
    wins = [win for win in wins if win.style == style]
    if field and len(wins) >= FEWEST_WINS and (found := beside_the_field(wins, field)):
        return found
    return beside_own_best(wins) if len(wins) >= _FEWEST_FOR_OWN_BEST else None

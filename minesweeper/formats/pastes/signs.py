"""`--signs`: which of our signs each sign of a pasted grid stands for.

A foreign sign joins the alphabet while the grid is looked for, and takes its meaning only once it
is known to be a cell. So a title, a label or a size line keeps its own letters and digits.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.lines import EMPTY, Line, visible

Signs = Mapping[str, str]  # Our sign for each foreign one, with letters as capitals.
NO_SIGNS: Signs = {}
EMPTY_NAME = "empty"  # Stands in the option where a sign would.
STROKES = "-+=_~:"  # They draw rules, and some people write cells with them.
_RULE = re.compile(rf"[{STROKES}|─-╿\s,;\"'>]*")  # A line of a frame, or under a title.

_FIRST_STAND_IN = 0xF0000  # For private use, so no text holds these.
_FIELD = r""" *+"?+[^\s,;"]?+"?+ *+"""
_SEPARATED_ROW = re.compile(rf"{_FIELD}([,;\t]){_FIELD}(?:\1{_FIELD})*+")
_ORNAMENTED_TITLE = re.compile(r"([^\w\s]++) .*[A-Za-z]{3}.* \1")  # Such as --- Board ---.


class UnclearSignsError(InputError):
    """`--signs` could settle it, by naming these."""

    def __init__(self, line: Line, cause: str, signs: str) -> None:
        super().__init__(str(line.error(cause)))
        self.signs = signs


class Alphabet(NamedTuple):
    signs: str
    marks: str  # Those of them that prose and figures seldom hold.
    legend: str
    blanks: str
    covers: str  # What no blank touches: hidden cells, or a board's mines.
    strokes: str = STROKES  # With the stand-ins for those that are named.
    meanings: Signs = NO_SIGNS
    stand_ins: Signs = NO_SIGNS  # For signs that might be taken for markup, a frame or a separator.
    outer_digits: str = "0123"  # All that an outer row of digits alone can hold.

    def for_grid(self, signs: Signs, shape: str) -> "Alphabet":
        stand_ins = {
            sign: chr(_FIRST_STAND_IN + place)
            for place, sign in enumerate(signs)
            if sign not in self.signs + EMPTY and not re.fullmatch("[0-9A-Z]", sign)
        }
        meanings = {stand_ins.get(sign, sign): ours for sign, ours in signs.items()}
        return self._replace(
            signs=self.signs + "".join(meanings),
            marks=self.marks + "".join(sign for sign in meanings if not sign.isdigit()),
            strokes=STROKES + "".join(stand_ins.get(sign, "") for sign in STROKES),
            meanings=meanings,
            stand_ins=stand_ins,
            outer_digits=self.outer_digits if shape == SQUARE else "012345678",
        )

    def protected(self, line: str) -> str:
        """With the stand-ins, and with a sign in each empty field if those are named."""
        if EMPTY in self.meanings and (row := _SEPARATED_ROW.fullmatch(line)):
            line = row[1].join(field.strip(' "') or EMPTY for field in line.split(row[1]))
        if _ORNAMENTED_TITLE.fullmatch(line[:200]):
            return line
        cells, arrow, comment = line.partition(" <- ")
        for sign, stand_in in self.stand_ins.items():
            cells = cells.replace(sign, stand_in).replace(sign.lower(), stand_in)
        return cells + arrow + comment

    def as_written(self, text: str) -> str:
        return text.translate({ord(stand_in): sign for sign, stand_in in self.stand_ins.items()})

    def meant(self, cells: Iterable[str]) -> str:
        return "".join(self.meanings.get(sign, sign) for sign in cells)

    def only_draws(self, text: str) -> bool:
        if len(set(text).intersection(self.strokes, self.meanings)) > 1:
            return False  # A rule has one stroke, so two named ones are cells.
        return bool(_RULE.fullmatch(text.translate(dict.fromkeys(map(ord, self.strokes), "-"))))

    def has_room_beside(self, cells: str, in_use: set[str]) -> bool:
        """Whether cells with no sign of their own could lie along these. Both are in our signs."""
        either = in_use.intersection(self.blanks) - {"0"}  # Covers, where nothing else is.
        covers = in_use.intersection(self.covers) or either
        may_be_blank = (in_use - covers).isdisjoint(self.blanks) and covers.isdisjoint(cells)
        return may_be_blank or not covers


def position_signs(text: str) -> Signs:
    return _parse(text, "HF*?012345678", "?=H x=F")


def board_signs(text: str) -> Signs:
    return _parse(text, "*.S012345678", "x=* o=.")


def _parse(text: str, ours: str, example: str) -> Signs:
    """`ours` are the signs that may stand on the right of a pair."""
    meanings: dict[str, str] = {}
    for pair in visible(text).split() or [""]:
        if not (match := re.fullmatch(f"(?i)(.|{EMPTY_NAME})=(.)", pair)):
            raise InputError(
                f"it takes pairs of single signs with spaces between, as in '{example}', "
                f"not {quoted(pair)}"
            )
        sign, meaning = match[1], match[2].upper()
        if sign.lower() == EMPTY_NAME:
            sign = EMPTY
        elif len(sign.upper()) == 1:
            sign = sign.upper()
        if meaning not in set(ours):
            known = " ".join(char for char in ours if not char.isdigit())
            raise InputError(f"it takes {known} or 0-8 after each =, not {quoted(match[2])}")
        meaning = meaning.replace("?", "*")  # Both are a shown mine.
        if meanings.setdefault(sign, meaning) != meaning:
            raise InputError(
                f"it gives {quoted(match[1])} two meanings; letter case does not count"
            )
    return meanings

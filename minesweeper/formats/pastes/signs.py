"""`--signs`: which of our signs each sign of a pasted grid stands for.

A foreign sign joins the alphabet while the grid is looked for, and takes its meaning only once it
is known to be a cell. So a title, a label or a size line keeps its own letters and digits.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.lines import EMPTY, UNSEEN, Line, lines_of, plain_signs

Signs = Mapping[str, str]  # Our sign for each foreign one, with letters as capitals.
NO_SIGNS: Signs = {}
EMPTY_NAME = "empty"  # Stands in the option where a sign would.
STROKES = "-+=_~:"  # They draw rules, and some people write cells with them.
_RULE = re.compile(rf"[{STROKES}|─-╿\s,;\"'>]*")  # A line of a frame, or under a title.

_FIRST_STAND_IN = 0xF0000  # For private use, so no text holds these.
_FIELD = r""" *+"?+[^\s,;"]?+"?+ *+"""
_SEPARATED_ROW = re.compile(rf"(?<![^\r\n]){_FIELD}([,;\t]){_FIELD}(?:\1{_FIELD})*+(?![^\r\n])")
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
    outer_digits: str = "0123"  # All that an outer row of digits alone can hold.

    def only_draws(self, text: str) -> bool:
        if len(set(text).intersection(self.strokes, self.meanings)) > 1:
            return False  # A rule has one stroke, so two named ones are cells.
        return bool(_RULE.fullmatch(text.translate(dict.fromkeys(map(ord, self.strokes), "-"))))

    def for_grid(self, signs: Signs, shape: str) -> "Alphabet":
        stand_ins = self._stand_ins(signs)
        meanings = {stand_ins.get(sign, sign): ours for sign, ours in signs.items()}
        strokes = [stand_in for sign, stand_in in stand_ins.items() if sign in STROKES]
        return self._replace(
            signs=self.signs + "".join(meanings),
            marks=self.marks + "".join(sign for sign in meanings if not sign.isdigit()),
            strokes=self.strokes + "".join(strokes),
            meanings=meanings,
            outer_digits=self.outer_digits if shape == SQUARE else "012345678",
        )

    def protect_text(self, text: str, signs: Signs) -> str:
        """Put in stand-ins for the signs that tidying the text would drop or change."""
        if EMPTY in signs:
            text = _SEPARATED_ROW.sub(_with_empty_fields_shown, text)
        for sign, stand_in in self._stand_ins(signs).items():
            run = sign * 5  # So many bars are a spoiler.
            if [plain_signs(line).text for line in lines_of(run)] != [run]:
                text = text.replace(sign, stand_in)
        return text

    def protect_lines(self, lines: list[Line], signs: Signs) -> list[Line]:
        """Put in stand-ins for the rest, which might be taken for a frame or a separator."""
        stand_ins = self._stand_ins(signs)
        stand_ins |= {sign.lower(): stand_in for sign, stand_in in stand_ins.items()}
        table = {ord(sign): stand_in for sign, stand_in in stand_ins.items() if len(sign) == 1}

        def protected(text: str) -> str:
            if _ORNAMENTED_TITLE.fullmatch(text[:200]):
                return text
            cells, arrow, comment = text.partition(" <- ")
            return cells.translate(table) + arrow + comment

        return [Line(line.number, protected(line.text), protected(line.raw)) for line in lines]

    def _stand_ins(self, signs: Signs) -> dict[str, str]:
        return {
            sign: chr(_FIRST_STAND_IN + place)
            for place, sign in enumerate(signs)
            if sign not in self.signs + EMPTY and not re.fullmatch("[0-9A-Z]", sign)
        }


def _with_empty_fields_shown(row: re.Match[str]) -> str:
    return row[1].join(field.strip(' "') or EMPTY for field in row[0].split(row[1]))


def position_signs(text: str) -> Signs:
    return _parse(text, "HF*?012345678", "?=H x=F")


def board_signs(text: str) -> Signs:
    return _parse(text, "*.S012345678", "x=* o=.")


def _parse(text: str, ours: str, example: str) -> Signs:
    """`ours` are the signs that may stand on the right of a pair."""
    meanings: dict[str, str] = {}
    for pair in UNSEEN.sub("", text).split() or [""]:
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

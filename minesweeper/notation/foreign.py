"""`--signs`: which of our signs each sign of a pasted grid stands for.

A foreign sign joins the alphabet while the grid is looked for, and takes its meaning only once it
is known to be a cell. So a title, a label or a size line keeps its own letters and digits.
"""

import re
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.notation.lines import UNSEEN, Line, lines_of
from minesweeper.notation.row import RULE, Alphabet
from minesweeper.notation.signs import plain_signs

_FIRST_STAND_IN = 0xF0000  # For private use, so no text holds these.
_ORNAMENTED_TITLE = re.compile(r"([^\w\s]++) .*[A-Za-z]{3}.* \1")


class Signs(NamedTuple):
    meanings: dict[str, str]  # By foreign sign, with letters as capitals.

    def __str__(self) -> str:
        return " ".join(f"{sign.lower()}={ours}" for sign, ours in self.meanings.items())

    def added_to(self, alphabet: Alphabet) -> Alphabet:
        stand_ins = self._stand_ins(alphabet)
        meanings = {stand_ins.get(sign, sign): ours for sign, ours in self.meanings.items()}
        rules = [stand_in for sign, stand_in in stand_ins.items() if RULE.fullmatch(sign)]
        return alphabet._replace(
            signs=alphabet.signs + "".join(meanings),
            marks=alphabet.marks + "".join(sign for sign in meanings if not sign.isdigit()),
            rules=alphabet.rules + "".join(rules),
            meanings=meanings,
        )

    def kept_in_text(self, text: str, alphabet: Alphabet) -> str:
        """With stand-ins for the signs that tidying the text would drop or change."""
        for sign, stand_in in self._stand_ins(alphabet).items():
            run = sign * 5  # So many bars are a spoiler.
            if [plain_signs(line).text for line in lines_of(run)] != [run]:
                text = text.replace(sign, stand_in)
        return text

    def kept_in_lines(self, lines: list[Line], alphabet: Alphabet) -> list[Line]:
        """With stand-ins for the rest, which might be taken for a frame or a separator."""
        stand_ins = self._stand_ins(alphabet)
        stand_ins |= {sign.lower(): stand_in for sign, stand_in in stand_ins.items()}
        table = {ord(sign): stand_in for sign, stand_in in stand_ins.items() if len(sign) == 1}

        def kept(text: str) -> str:
            if _ORNAMENTED_TITLE.fullmatch(text[:200]):
                return text
            cells, arrow, comment = text.partition(" <- ")
            return cells.translate(table) + arrow + comment

        if not table:
            return lines
        return [Line(line.number, kept(line.text), kept(line.raw)) for line in lines]

    def _stand_ins(self, alphabet: Alphabet) -> dict[str, str]:
        return {
            sign: chr(_FIRST_STAND_IN + place)
            for place, sign in enumerate(self.meanings)
            if sign not in alphabet.signs and not re.fullmatch("[0-9A-Z]", sign)
        }


NO_SIGNS = Signs({})


def position_signs(text: str | None) -> Signs:
    return _parse(text, "HF*?012345678", "?=H x=F")


def board_signs(text: str | None) -> Signs:
    return _parse(text, "*.S012345678", "x=* o=.")


def _parse(text: str | None, ours: str, example: str) -> Signs:
    """`ours` are the signs that may stand on the right of a pair."""
    if text is None:
        return NO_SIGNS
    meanings: dict[str, str] = {}
    for pair in UNSEEN.sub("", text).split() or [""]:
        if not (match := re.fullmatch("(.)=(.)", pair)):
            raise InputError(
                f"--signs takes pairs of single signs with spaces between, as in '{example}', "
                f"not {quoted(pair)}"
            )
        sign, meaning = match[1], match[2].upper()
        if len(sign.upper()) == 1:
            sign = sign.upper()
        if meaning not in set(ours):
            known = " ".join(char for char in ours if not char.isdigit())
            raise InputError(f"--signs takes {known} or 0-8 after each =, not {quoted(match[2])}")
        meaning = meaning.replace("?", "*")  # Both are a shown mine.
        if meanings.setdefault(sign, meaning) != meaning:
            raise InputError(
                f"--signs gives {quoted(match[1])} two meanings; letter case does not count"
            )
    return Signs(meanings)

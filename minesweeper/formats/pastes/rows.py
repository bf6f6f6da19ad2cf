"""The places on one line where a row may stand, beside a name, a bullet or a comment."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from minesweeper.formats.pastes.lines import BARS, EMPTY, Line
from minesweeper.formats.pastes.signs import STROKES, Alphabet

LONGEST_LONE_ROW = 5  # A longer one may be several.
CHANCE_WORD = 3  # A word of prose may well be so many signs of cells.

# After a chat name, a bullet, or a label such as (1), r1 or y=1.
_NAME_END = re.compile(
    r"(?<=\w):(?!:)|:(?= )|[>\])]|^•(?= )|(?i:^(?:r|row|y) ?=? ?[0-9]{1,3}(?= ))"
)
_COMMENT = re.compile(r"<-|←|//| --+ (?=\w)| - (?=[A-Za-z][a-z]{2})|[ \t]\(")
_LABEL = re.compile(r"(?:[0-9]{1,3}|[A-Z])[.:)]?")
_MOST_STARTS = 8  # Of each kind, on one line.


class Row(NamedTuple):
    """The part of a line that may be a row of the grid."""

    line: Line
    words: list[str]  # Cells or runs of cells, perhaps between labels.
    before: str = ""
    after: str = ""
    delimited: bool = False  # By commas, semicolons, tabs or bars, so each word is one cell.

    @property
    def cells(self) -> str:
        return "".join(self.words)

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(map(len, self.words))

    @property
    def rest(self) -> str:
        return f"{self.before} {self.after}".strip()

    def is_clean(self, alphabet: Alphabet) -> bool:
        """Whether it has no stroke inside a word, as a time or an ornament has."""
        runs = (word for word in self.words if word[1:] and not _LABEL.fullmatch(word))
        return not "".join(runs).strip(alphabet.signs + EMPTY)


def words_of(text: str) -> tuple[list[str], bool]:
    """The words, and whether commas, semicolons, tabs or bars stand between them."""
    text = text.upper().strip(" \t>`\"'“”‘’[]{}")
    text = re.sub(f"^[{BARS}]|[{BARS}]$", "", text)
    fields = re.split(f"[,;\t{BARS}]", re.sub("[\"'`“”‘’]", "", text))
    spread = [field.split() for field in fields]
    fewest_fields = 3 if set(text) & set(BARS) else 2  # One bar alone may follow a label.
    if len(fields) >= fewest_fields and all(len(words) <= 1 for words in spread):
        return [words[0] if words else EMPTY for words in spread], True
    return [word for words in spread for word in words], False


def starting_at(start: int, line: Line, alphabet: Alphabet) -> Row:
    """Strokes, lone letters and empty fields count as cells, so that none is dropped unseen."""
    cut = _COMMENT.split(line.text[start:], maxsplit=1)[0]
    words, delimited = words_of(cut)

    def is_cells(word: str) -> bool:
        return not (word.strip(alphabet.signs + STROKES + EMPTY) or re.fullmatch("[0-9]+:", word))

    own = takewhile(lambda word: is_cells(word) or _LABEL.fullmatch(word), words)
    taken = len(list(own)) if any(map(is_cells, words[:2])) else 0
    after = " ".join([*words[taken:], line.text[start + len(cut) :]]).strip()
    return Row(line, words[:taken], line.text[:start], after, delimited)


def possible_rows(line: Line, alphabet: Alphabet) -> Iterator[tuple[Row, bool]]:
    """Each with whether it is set apart, by the line's start or a name, or just follows a word."""
    yield starting_at(0, line, alphabet), True
    for name in islice(_NAME_END.finditer(line.text), _MOST_STARTS):
        yield starting_at(name.end(), line, alphabet), True
    gaps = re.finditer(f"(?i)(?<! [{re.escape(alphabet.marks)}]) +", line.text)  # After no cell.
    for gap in islice(gaps, _MOST_STARTS):
        yield starting_at(gap.end(), line, alphabet), False

"""The cells on one line, apart from the name, bullet or comment beside them."""

import re
from itertools import islice
from typing import NamedTuple

from minesweeper.formats.pastes.lines import BARS, EMPTY, Line
from minesweeper.formats.pastes.signs import Alphabet

LONGEST_LONE_ROW = 5  # A longer one may be several.

# After a chat name, a bullet, or a label such as (1), r1 or y=1.
_NAME_END = re.compile(r"[:>\])]|^[-+•](?= )|(?i:^(?:r|row|y) ?=? ?[0-9]{1,3}(?= ))")
_COMMENT = re.compile(r"<-|←|//|--+ |[ \t]\(")
_LABEL = re.compile(r"(?:[0-9]{1,3}|[A-Z])[.:)]?")
_MOST_STARTS = 8  # The places on one line where a row is looked for.
CHANCE_WORD = 3  # A word of prose may well be so many signs of cells.


class FoundRow(NamedTuple):
    """The part of a line that may be a row of the grid."""

    line: Line
    words: list[str]  # Cells or runs of cells, perhaps between labels.
    rest: str = ""  # The other text on its line.
    delimited: bool = False  # By commas, semicolons, tabs or bars, so each word is one cell.

    @property
    def cells(self) -> str:
        return "".join(self.words)

    @property
    def lengths(self) -> tuple[int, ...]:
        return tuple(map(len, self.words))


def words_of(text: str) -> tuple[list[str], bool]:
    """The words, and whether commas, semicolons, tabs or bars stand between them."""
    text = text.upper().strip(" \t>`\"'“”‘’[]{}")
    text = re.sub(f"^[{BARS}]|[{BARS}]$", "", text)
    fields = re.split(f"[,;\t{BARS}]", text)
    spread = [re.sub("[\"'`“”‘’]", "", field).split() for field in fields]
    fewest_fields = 3 if set(text) & set(BARS) else 2  # One bar alone may follow a label.
    if len(fields) >= fewest_fields and all(len(words) <= 1 for words in spread):
        return [words[0] if words else EMPTY for words in spread], True
    return [word for words in spread for word in words], False


def starting_at(start: int, line: Line, alphabet: Alphabet) -> FoundRow:
    def is_cells(word: str) -> bool:
        return not word.strip(alphabet.signs + EMPTY)

    cut = _COMMENT.split(line.text[start:], maxsplit=1)[0]
    words, delimited = words_of(cut)
    taken = 0
    for place, word in enumerate(words):
        is_label = place in (0, len(words) - 1) and _LABEL.fullmatch(word)
        if not (is_cells(word) or is_label):
            break
        taken += 1
    if not any(map(is_cells, words[:taken])):
        taken = 0
    rest = " ".join([line.text[:start], *words[taken:], line.text[start + len(cut) :]]).strip()
    return FoundRow(line, words[:taken], rest, delimited)


def after_names(line: Line, alphabet: Alphabet) -> list[FoundRow]:
    ends = islice(_NAME_END.finditer(line.text), _MOST_STARTS)
    return [starting_at(end.end(), line, alphabet) for end in ends]


def after_words(line: Line, alphabet: Alphabet) -> list[FoundRow]:
    gaps = islice(re.finditer(" +", line.text), _MOST_STARTS)
    return [starting_at(gap.end(), line, alphabet) for gap in gaps]


def likeliest_row(line: Line, alphabet: Alphabet) -> FoundRow | None:
    """By this line alone: the cells at its start, or after a name."""
    row = starting_at(0, line, alphabet)
    if row.rest or not row.words:
        row = max([row, *after_names(line, alphabet)], key=lambda one: len(one.cells))
        if len(row.cells) < CHANCE_WORD:
            marked = (one for one in after_words(line, alphabet) if is_marked(one, alphabet))
            row = next(marked, row)
    return row if row.words else None


def is_marked(row: FoundRow, alphabet: Alphabet) -> bool:
    """With no colon before it, it takes more than dots or a figure to be a row."""
    clear_marks = set(alphabet.marks) - set(".?")
    return len(row.cells) > CHANCE_WORD and not clear_marks.isdisjoint(row.cells)

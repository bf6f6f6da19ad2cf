"""Where on one line the cells may stand, apart from a name before them and a comment after."""

import re
from collections.abc import Mapping
from itertools import islice, takewhile
from typing import NamedTuple

from minesweeper.notation.lines import Line, cells_of

EMPTY = "∅"  # A table's cell with nothing in it.
BARS = "|│║┃"
LONGEST_LONE_ROW = 5  # A longer one may be several.
RULE = re.compile(r"[-+=_~|:─-╿\s]*")  # A line of a frame, or under a title.

# After a chat name, a bullet, or a label such as (1), r1 or y=1.
_NAME_END = re.compile(r"[:>\])]|^[-+•](?= )|(?i:^(?:r|row|y) ?=? ?[0-9]{1,3}(?= ))")
_COMMENT = re.compile(r"<-|←|//|--+ |[ \t]\(")
_STARRED = re.compile(r"(\*++) [^*A-Za-z]*+[A-Za-z][^*]*\1")  # A title.
_LABEL = re.compile(r"(?:[0-9]{1,3}|[A-Z])[.:)]?")
# Words that hold the signs of cells for other reasons: 3..., #12, 45.21, OK, 9X9.
_ASIDE = re.compile(r"[0-9]*[.?#!]{1,3}|#[0-9]+|[0-9]+(?:\.[0-9]+)+\.?|[A-Z]{1,2}|[0-9]+X[0-9]+")
_NO_CELLS = re.compile(r"(?<=[A-Z])\.{3}(?![^\sA-Z])|[0-9]{4}-[0-9]{2}-[0-9]{2}")  # Hmm..., a date.
_MOST_STARTS = 8  # That are tried on a line.
_CHANCE_WORD = 3  # A word of prose may well be so many signs of cells.


class Alphabet(NamedTuple):
    signs: str
    marks: str  # Those of them that prose and figures seldom hold.
    legend: str
    rules: str = "_"  # What draws a rule, though it may be among the signs.
    meanings: Mapping[str, str] = {}  # Of the foreign signs.


class Row(NamedTuple):
    line: Line
    words: list[str]  # Cells or runs of cells, perhaps between labels.
    rest: str = ""  # The other text on its line.
    delimited: bool = False  # By commas, semicolons, tabs or bars, so each word is one cell.

    @property
    def cells(self) -> str:
        return "".join(self.words)


def words_of(text: str) -> tuple[list[str], bool]:
    """And whether they are delimited."""
    text = text.upper().strip(" \t>`\"'“”‘’[]{}")
    text = text[text[:1] in BARS : len(text) - (text[-1:] in BARS)]
    fields = re.split(f"[,;\t{BARS}]", text)
    spread = [re.sub("[\"'`“”‘’]", "", field).split() for field in fields]
    is_table = len(fields) > 1 + any(bar in text for bar in BARS)
    if is_table and all(len(words) <= 1 for words in spread):
        return [words[0] if words else EMPTY for words in spread], True
    return [word for words in spread for word in words], False


def _starting_at(start: int, line: Line, alphabet: Alphabet) -> Row:
    def is_cells(word: str) -> bool:
        return not word.strip(alphabet.signs + EMPTY)

    cut = _COMMENT.split(line.text[start:], maxsplit=1)[0]
    words, delimited = words_of(cut)
    ends = (0, len(words) - 1) if words[1:] else ()
    fits = (is_cells(w) or (n in ends and _LABEL.fullmatch(w)) for n, w in enumerate(words))
    taken = len(list(takewhile(bool, fits)))
    taken *= any(map(is_cells, words[:taken]))
    rest = " ".join([line.text[:start], *words[taken:], line.text[start + len(cut) :]]).strip()
    return Row(line, words[:taken], rest, delimited)


def _after_names(line: Line, alphabet: Alphabet) -> list[Row]:
    ends = islice(_NAME_END.finditer(line.text), _MOST_STARTS)
    return [_starting_at(end.end(), line, alphabet) for end in ends]


def _after_words(line: Line, alphabet: Alphabet) -> list[Row]:
    gaps = islice(re.finditer(" +", line.text), _MOST_STARTS)
    return [_starting_at(gap.end(), line, alphabet) for gap in gaps]


def likeliest_row(line: Line, alphabet: Alphabet) -> Row | None:
    """By this line alone: the cells at its start, or after a name."""
    row = _starting_at(0, line, alphabet)
    if row.rest or not row.words:
        row = max([row, *_after_names(line, alphabet)], key=lambda one: len(one.cells))
        if len(row.cells) < _CHANCE_WORD:
            marked = (one for one in _after_words(line, alphabet) if _is_marked(one, alphabet))
            row = next(marked, row)
    return row if row.words else None


def _is_marked(row: Row, alphabet: Alphabet) -> bool:
    """With no colon before it, it takes more than dots or a figure to be a row."""
    return len(row.cells) > _CHANCE_WORD and not set(row.cells).isdisjoint(
        set(alphabet.marks) - set(".?")
    )


def row_like(model: Row, line: Line, alphabet: Alphabet, signs: str) -> Row | None:
    """Cells in the shape of a row that is known, where `signs` are those of its grid."""

    def is_figure(row: Row) -> bool:
        return row.cells.isdigit() and len(row.cells) > _CHANCE_WORD

    bare = (r for r in _after_words(line, alphabet) if is_figure(r) or _is_marked(r, alphabet))
    shape = list(map(len, model.words))
    for row in (*_after_names(line, alphabet), *bare):
        if list(map(len, row.words)) == shape and not _between_labels(row).strip(signs):
            return row
    return None


def _is_spaced(row: Row) -> bool:
    return len(row.words) > 2 and all(len(word) == 1 for word in row.words[1:-1])


def _between_labels(row: Row) -> str:
    """What is cells even if the row has a label at each end."""
    return "".join(row.words[1:-1]) if _is_spaced(row) else max(row.words, key=len)


def hides_a_row(text: str, model: Row, signs: str) -> bool:
    """Whether a row of this grid could be cut out of the text, whatever it is joined to."""
    sign, gap = f"[{re.escape(signs)}]", rf"[\s,;'\"{BARS}]++" if _is_spaced(model) else ""
    runs = re.findall(f"{sign}(?:{gap}{sign})*+", _NO_CELLS.sub(" - ", text.upper()))
    width = max(_CHANCE_WORD, len(_between_labels(model)))
    return any(sum(char in signs for char in run) >= width for run in runs)


def is_like_a_row(line: Line, width: int, alphabet: Alphabet) -> bool:
    """Of any grid: it may be ragged, or have a slip in it."""
    cells, words = cells_of(line), re.findall(r"[^\s,;:/\"'`|<>()\[\]]+", line.text.upper())
    if re.fullmatch(r"\W*+\d++ ?[xX×] ?\d++( ?[xX×/] ?\d++)?", line.text):
        return False
    if _STARRED.fullmatch(line.text):
        return False
    strangers = {char for char in cells if char not in alphabet.signs or char == "!"}
    if len(cells) == width and len(strangers) < 3 and not line.text.startswith(("#", "//")):
        return True
    runs = re.findall(r"(?:(?<!\S)\S(?:\s+|$))+", " ".join(words))
    for word in [*words, *(run.replace(" ", "") for run in runs)]:
        own = sum(char in alphabet.signs for char in word)
        is_prose = re.fullmatch(r"[A-Z0-9]+[.?!]{0,3}", word) and own < len(word)
        is_aside = len(words) > 1 and _ASIDE.fullmatch(word)
        is_marked = any(mark in word for mark in alphabet.marks)
        if is_marked and 2 * own >= max(width, len(word)) and not (is_prose or is_aside):
            return True
    return False

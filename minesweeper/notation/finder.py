"""Finding a grid among its surroundings: titles, chat names, comments, frames and folded rows.

A line that holds something like a row is never passed over: it is read, or the text is refused.
"""

import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.notation.limits import MAX_SIDE
from minesweeper.notation.lines import Line, cells_of

EMPTY = "_"  # A table's cell with nothing in it.

_BARS = "|│║┃"
_FRAME = re.compile(r"[-+=_~|:─-╿\s]*")
_NAME_END = re.compile(r"[:>\]]")
_COMMENT = re.compile(r"<-|←|//|--+ |[ \t]\(")
_STARRED = re.compile(r"(\*++) [^*A-Za-z]*+[A-Za-z][^*]*\1")  # A title.
_LONGEST_NAME, _MOST_TEXT = 80, 300_000  # The largest board, as a table, fits.
_LABEL = re.compile(r"(?:[0-9]{1,3}|[A-Z])[.:)]?")


class Alphabet(NamedTuple):
    signs: str
    marks: str  # Those of them that prose and figures seldom hold.
    legend: str


class Row(NamedTuple):
    line: Line
    words: list[str]  # Cells or runs of cells, perhaps between labels.
    dressed: bool = False  # Other text stood on its line.
    rest: str = ""  # That text.
    delimited: bool = False  # By commas, semicolons, tabs or bars, so each word is one cell.

    @property
    def cells(self) -> str:
        return "".join(self.words)


def _words(text: str) -> tuple[list[str], bool]:
    text = text.upper().strip(" \t>`\"'“”‘’[]")
    text = text[text[:1] in _BARS : len(text) - (text[-1:] in _BARS)]
    fields = re.split(f"[,;\t{_BARS}]", text)
    spread = [re.sub("[\"'`“”‘’]", "", field).split() for field in fields]
    if len(fields) <= 1 + any(bar in text for bar in _BARS) or any(
        len(words) > 1 for words in spread
    ):
        return [word for words in spread for word in words], False
    return [words[0] if words else EMPTY for words in spread], True


def _row_in(line: Line, alphabet: Alphabet) -> Row | None:
    """The cells at the start of a line, or after a chat name."""

    def is_cells(word: str) -> bool:
        return not word.strip(alphabet.signs + EMPTY)

    def starting_at(start: int) -> Row:
        cut = _COMMENT.split(line.text[start:], maxsplit=1)[0]
        words, delimited = _words(cut)
        ends = (0, len(words) - 1) if words[1:] else ()
        fits = (is_cells(w) or (n in ends and _LABEL.fullmatch(w)) for n, w in enumerate(words))
        taken = len(list(takewhile(bool, fits)))
        taken *= any(map(is_cells, words[:taken]))
        rest = " ".join([line.text[:start], *words[taken:], line.text[start + len(cut) :]]).strip()
        return Row(line, words[:taken], bool(rest), rest, delimited)

    if (row := starting_at(0)).dressed or not row.words:
        ends = [end.end() for end in _NAME_END.finditer(line.text, 0, _LONGEST_NAME)]
        # With no colon before it, it takes more than dots or a figure to be a row.
        bare = (
            starting_at(gap.end())
            for gap in islice(re.finditer(" +", line.text[:_LONGEST_NAME]), 8)
        )
        marks = set(alphabet.marks) - set(".?")
        plain = [one for one in bare if len(one.cells) > 3 and not marks.isdisjoint(one.cells)]
        row = max([row, *map(starting_at, ends[:5])], key=lambda one: len(one.cells))
        row = row if len(row.cells) > 2 else next(iter(plain), row)
    return row if row.words else None


def _is_like_a_row(line: Line, width: int, alphabet: Alphabet) -> bool:
    cells, words = cells_of(line), re.findall(r"[^\s,;:/\"'`|<>()\[\]]+", line.text.upper())
    if re.fullmatch(r"\W*+\d++ ?[xX×] ?\d++( ?[xX×/] ?\d++)?", line.text):
        return False
    if _STARRED.fullmatch(line.text):
        return False
    strangers = [char for char in cells if char not in alphabet.signs]
    if len(cells) == width and len(set(strangers)) < 3 and not line.text.startswith(("#", "//")):
        return True
    runs = re.findall(r"(?:(?<!\S)\S(?:\s+|$))+", " ".join(words))
    for word in [*words, *(run.replace(" ", "") for run in runs)]:
        own, marks = (
            sum(char in signs for char in word) for signs in (alphabet.signs, alphabet.marks)
        )
        prose = re.fullmatch(r"[A-Z0-9]+[.?]{0,3}", word) and own < len(word)
        punctuation = prose or (
            len(words) > 1 and re.fullmatch(r"[0-9]*[.?#]{1,3}|[A-Z]{1,2}|[0-9]+X[0-9]+", word)
        )
        if marks and 2 * own >= len(word) and not punctuation and 2 * own >= width:
            return True
    return False


def _fitted(rows: list[Row | None]) -> list[Row | None]:
    """What stood beside other text is a row only if it has the shape of the others."""
    widest, beside = max((len(row.cells) for row in rows if row), default=0), [None, *rows, None]
    rows = [  # A small figure among other words, such as a count of votes, is none.
        None
        if row
        and row.cells.isdigit()
        and len(row.cells) < min(4, widest - 2)
        and not (beside[n] or beside[n + 2])
        else row
        for n, row in enumerate(rows)
    ]
    found = [row for row in rows if row]
    models = [row for row in found if not row.dressed] or found
    if len(found) < 2:
        return rows
    count = Counter(len(row.words) for row in models[::-1]).most_common(1)[0][0]
    widths = (
        {len(row.cells) for row in models}
        if not models[0].dressed
        else {len("".join(models[-1].words[:count]))}
    )
    marked = not any(char.isdigit() for row in models for char in row.cells)

    def fit(row: Row | None) -> Row | None:
        if not (row and row.dressed):
            return row
        if not row.line.text.upper().endswith(row.words[-1]):  # A comment may begin with a figure.
            rest = " ".join([row.rest, *row.words[count:]])
            row = row._replace(words=row.words[:count], rest=rest)
        figure = marked and row.cells.isdigit()
        doubtful = re.match(r"\W{1,3} [A-Za-z]", row.line.text) and len(row.cells) <= 3
        labelled = count == len(row.words) > 1 and abs(len(row.cells) - max(widths)) <= 2
        return row if (len(row.cells) in widths or labelled) and not (figure or doubtful) else None

    return list(map(fit, rows))


def _unfolded(row: Row, size_is_stated: bool) -> list[Row]:
    """A single line may be all the rows, as a chat folds them."""
    wide_gaps = [
        part.split()
        for part in re.split(rf"[/{_BARS}]|\s\s", row.line.text.upper())
        if part.strip()
    ]
    lengths = set(map(len, row.words))
    if (
        lengths == {1}
        and not row.dressed
        and len(set(map(len, wide_gaps))) == 1 < len(wide_gaps[0])
        and wide_gaps[1:]
    ):
        return [Row(row.line, words) for words in wide_gaps]
    if lengths == {1} and len(row.words) > 5 and not size_is_stated:
        raise row.line.error(
            "these may be several rows folded into one line; give each a line of its own"
        )
    return [row] if lengths == {1} else [Row(row.line, [word]) for word in row.words]


def find_rows(lines: list[Line], alphabet: Alphabet, size_is_stated: bool) -> list[Row]:
    lines = [line for line in lines if not _FRAME.fullmatch(line.text)]
    if sum(len(line.text) for line in lines) > _MOST_TEXT:
        raise lines[-1].error(f"too much text for one board; sides run from 1 to {MAX_SIDE}")
    unslashed = (line._replace(text=re.sub(r"(?<!/)/(?!/)", "  ", line.text)) for line in lines)
    found = _fitted([_row_in(line, alphabet) for line in unslashed])
    places = [n for n, row in enumerate(found) if row]
    rows = [row for row in found if row]
    if len(rows) == 1:
        rows = _unfolded(rows[0], size_is_stated)
    width = len(rows[-1].cells) if rows else 0
    for place, (line, row) in enumerate(zip(lines, found, strict=True)):
        between = places and places[0] < place < places[-1]
        if row and row.rest and _is_like_a_row(Line(0, f"{row.rest} and more"), width, alphabet):
            raise line.error(
                "this line holds something like a row beside its own; keep one row to a line"
            )
        if not row and (between or _is_like_a_row(line, width or len(cells_of(line)), alphabet)):
            stranger = next((char for char in cells_of(line) if char not in alphabet.signs), "")
            fault = (
                f"{quoted(stranger)} is not a cell"
                if stranger
                else "this is no row like the others"
            )
            raise line.error(f"{fault}; {alphabet.legend}")
    if not rows:
        raise InputError(f"found no board; {alphabet.legend}")
    return rows

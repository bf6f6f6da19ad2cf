"""Finding a grid among its surroundings: titles, chat names, comments, frames and folded rows.

A line that holds something like a row is never passed over: it is read, or the text is refused.
"""

import re
from collections import Counter

from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.bare_lines import with_bare_rows
from minesweeper.formats.pastes.lines import BARS, TOO_MUCH, Line, cells_of
from minesweeper.formats.pastes.rows import (
    CHANCE_WORD,
    LONGEST_LONE_ROW,
    FoundRow,
    after_names,
    after_words,
    is_marked,
    likeliest_row,
    words_of,
)
from minesweeper.formats.pastes.signs import Alphabet
from minesweeper.formats.pastes.stated import Size

_STARRED = re.compile(r"(\*++) [^*A-Za-z]*+[A-Za-z][^*]*\1")  # A title such as ** Board **.
_SIZE = re.compile(r"\W*+\d++ ?[xX×] ?\d++( ?[xX×/] ?\d++)?")  # 9x9, 9x9x10 or 9 x 9 / 10.
# Words that hold the signs of cells for other reasons: 3..., #12, 45.21, OK, 9X9.
_ASIDE = re.compile(r"[0-9]*[.?#!]{1,3}|#[0-9]+|[0-9]+(?:\.[0-9]+)+\.?|[A-Z]{1,2}|[0-9]+X[0-9]+")
_NO_CELLS = re.compile(r"(?<=[A-Z])\.{3}(?![^\sA-Z])|[0-9]{4}-[0-9]{2}-[0-9]{2}")  # Hmm..., a date.
_MOST_TEXT = 300_000  # The largest board, as a table, fits.


def find_rows(
    text: str, lines: list[Line], alphabet: Alphabet, size: Size | None
) -> list[FoundRow]:
    """`lines` are those of `text` that may hold rows, and `size` is what it states."""
    if sum(len(line.text) for line in lines if not alphabet.only_draws(line.text)) > _MOST_TEXT:
        raise lines[-1].error(TOO_MUCH)
    if "#" not in alphabet.meanings:
        lines = _unframed(lines)
    filled = [line for line in lines if not alphabet.only_draws(line.text)]
    unslashed = [line._replace(text=re.sub(r"(?<!/)/(?!/)", "  ", line.text)) for line in filled]
    found = [likeliest_row(line, alphabet) for line in unslashed]
    found = _fitted(_without_stray_figures(found))
    found = _with_rows_alike(found, unslashed, alphabet)
    rows = [row for row in found if row]
    if rows:
        rows = with_bare_rows(rows, lines, text, alphabet, size)
    if len(rows) == 1:
        rows = _unfolded(rows[0], size)
    fault = _fault_in_the_rest(filled, found, rows, alphabet)
    if fault and not _is_prose(filled, found, alphabet):
        raise fault
    if fault or not rows:
        raise InputError(f"found no board; {alphabet.legend}")
    return rows


def _is_prose(lines: list[Line], found: list[FoundRow | None], alphabet: Alphabet) -> bool:
    """Whether no two lines could be rows, so that no single character is to blame."""

    def is_short_word(line: Line) -> bool:
        return line.text.isalpha() and len(line.text) < CHANCE_WORD

    grid_lines = [
        line
        for line, row in zip(lines, found, strict=True)
        if (row and is_marked(row, alphabet))
        or (not is_short_word(line) and _is_like_a_row(line, len(cells_of(line)), alphabet))
    ]
    return len(grid_lines) < 2


def _unframed(lines: list[Line]) -> list[Line]:
    """# is a frame, and no hidden cell, where it runs all round other signs for those."""
    edges = [n for n, line in enumerate(lines) if re.fullmatch("[# ]{3,}", line.text)]
    if len(edges) != 2:
        return lines
    top, bottom = edges
    inner = [re.fullmatch("#([^#]+)#", line.text) for line in lines[top + 1 : bottom]]
    if not (all(inner) and any(match and re.search("[^0-9. ]", match[1]) for match in inner)):
        return lines
    rows = [Line(line.number, line.text[1:-1], line.text[1:-1]) for line in lines[top + 1 : bottom]]
    return [*lines[:top], *rows, *lines[bottom + 1 :]]


def _without_stray_figures(rows: list[FoundRow | None]) -> list[FoundRow | None]:
    """A small figure among other words, such as a count of votes, is no row."""
    widest = max((len(row.cells) for row in rows if row), default=0)
    beside = [None, *rows, None]

    def is_stray(place: int, row: FoundRow) -> bool:
        is_small = row.cells.isdigit() and len(row.cells) < min(4, widest - 2)
        return is_small and not (beside[place] or beside[place + 2])

    return [row if row and not is_stray(n, row) else None for n, row in enumerate(rows)]


def _fitted(rows: list[FoundRow | None]) -> list[FoundRow | None]:
    """What stood beside other text is a row only if it has the shape of the others."""
    found = [row for row in rows if row]
    if len(found) < 2:
        return rows
    alone = [row for row in found if not row.rest]
    models = alone or found
    count = Counter(len(row.words) for row in models[::-1]).most_common(1)[0][0]
    widths = {len(row.cells) for row in alone} or {len("".join(found[-1].words[:count]))}
    marked = not any(char.isdigit() for row in models for char in row.cells)

    def fit(row: FoundRow | None) -> FoundRow | None:
        if not (row and row.rest):
            return row
        if not row.line.text.upper().endswith(row.words[-1]):  # A comment may begin with a figure.
            rest = " ".join([row.rest, *row.words[count:]])
            row = row._replace(words=row.words[:count], rest=rest)
        if marked and row.cells.isdigit():
            return None
        if re.match(r"\W{1,3} [A-Za-z]", row.line.text) and len(row.cells) <= CHANCE_WORD:
            return None  # A bullet or an ornament, before a word.
        labelled = count == len(row.words) > 1 and abs(len(row.cells) - max(widths)) <= 2
        return row if len(row.cells) in widths or labelled else None

    return list(map(fit, rows))


def _with_rows_alike(
    found: list[FoundRow | None], lines: list[Line], alphabet: Alphabet
) -> list[FoundRow | None]:
    """A second look at the lines that gave no row, now that a row's shape is known."""
    rows = [row for row in found if row]
    if not rows:
        return found
    model, signs = rows[len(rows) // 2], _signs_of(rows, alphabet)
    return [
        row or _row_like(model, line, alphabet, signs)
        for row, line in zip(found, lines, strict=True)
    ]


def _signs_of(rows: list[FoundRow], alphabet: Alphabet) -> str:
    """What another row of this grid could hold."""
    seen = set("".join(row.cells for row in rows) if rows[1:] else alphabet.signs)
    signs = seen.intersection(alphabet.marks + "0")
    if seen.intersection("12345678"):
        signs.update(alphabet.outer_digits)
    return "".join(signs) + "*"


def _unfolded(row: FoundRow, size: Size | None) -> list[FoundRow]:
    """A single line may be all the rows, as a chat folds them."""
    parts = re.split(rf"[/{BARS}]|\s\s", row.line.text)
    groups = [words_of(part)[0] for part in parts if part.strip()]
    has_runs = any(word[1:] for word in row.words)
    if size and len(row.cells) == size[0] * size[1] and set(map(len, row.words)) != {size[1]}:
        lengths = list(map(len, row.words if has_runs else groups))
        # The outer groups may hold a name or a comment too.
        if len(lengths) == size[1] and set(lengths[1:-1]) - {size[0]}:
            raise row.line.error("the rows on this line differ in length")
        return [FoundRow(row.line, [cells]) for cells in re.findall("." * size[0], row.cells)]
    if has_runs:
        return [FoundRow(row.line, [word]) for word in row.words]
    are_alike = len(set(map(len, groups))) == 1
    if not row.rest and are_alike and len(groups) > 1 and len(groups[0]) > 1:
        return [FoundRow(row.line, words) for words in groups]
    if len(row.words) > LONGEST_LONE_ROW and not size:
        raise row.line.error(
            "these may be several rows folded into one line; give each a line of its own"
        )
    return [row]


def _fault_in_the_rest(
    lines: list[Line], found: list[FoundRow | None], rows: list[FoundRow], alphabet: Alphabet
) -> InputError | None:
    """Nothing that was left out may look like a row, or stand among them."""
    places, signs = [n for n, row in enumerate(found) if row], _signs_of(rows, alphabet)

    def looks_like_one(line: Line) -> bool:
        if not rows:
            return _is_like_a_row(line, len(cells_of(line)), alphabet)
        hidden = _hides_a_row(line.text, rows[len(rows) // 2], signs)
        return hidden or _is_like_a_row(line, len(rows[-1].cells), alphabet)

    for place, (line, row) in enumerate(zip(lines, found, strict=True)):
        between = places and places[0] < place < places[-1]
        if row and row.rest and looks_like_one(Line(0, f"{row.rest} and more")):
            return line.error(
                "this line holds something like a row beside its own; keep one row to a line"
            )
        if not row and (between or looks_like_one(line)):
            fault = "this is no row like the others"
            if stranger := next((c for c in cells_of(line) if c not in alphabet.signs), ""):
                fault = f"{quoted(stranger)} is not a cell"
            return line.error(f"{fault}; {alphabet.legend}")
    return None


def _row_like(model: FoundRow, line: Line, alphabet: Alphabet, signs: str) -> FoundRow | None:
    """Cells in the shape of a row that is known, where `signs` are those of its grid."""

    def is_figure(row: FoundRow) -> bool:
        return row.cells.isdigit() and len(row.cells) > CHANCE_WORD

    bare = (r for r in after_words(line, alphabet) if is_figure(r) or is_marked(r, alphabet))
    for row in (*after_names(line, alphabet), *bare):
        if row.lengths == model.lengths and not _between_labels(row).strip(signs):
            return row
    return None


def _is_spaced(row: FoundRow) -> bool:
    return len(row.words) > 2 and all(len(word) == 1 for word in row.words[1:-1])


def _between_labels(row: FoundRow) -> str:
    """What is cells even if the row has a label at each end."""
    return "".join(row.words[1:-1]) if _is_spaced(row) else max(row.words, key=len)


def _hides_a_row(text: str, model: FoundRow, signs: str) -> bool:
    """Whether a row of this grid could be cut out of the text, whatever it is joined to."""
    sign = f"[{re.escape(signs)}]"
    gap = rf"[\s,;'\"{BARS}]++" if _is_spaced(model) else ""
    runs = re.findall(f"{sign}(?:{gap}{sign})*+", _NO_CELLS.sub(" - ", text.upper()))
    width = max(CHANCE_WORD, len(_between_labels(model)))
    return any(sum(char in signs for char in run) >= width for run in runs)


def _is_like_a_row(line: Line, width: int, alphabet: Alphabet) -> bool:
    """Of any grid: it may be ragged, or have a slip in it."""
    cells = cells_of(line)
    words = re.findall(r"[^\s,;:/\"'`|<>()\[\]]+", line.text.upper())
    if _SIZE.fullmatch(line.text) or _STARRED.fullmatch(line.text):
        return False
    strangers = {char for char in cells if char not in alphabet.signs or char == "!"}
    if len(cells) == width and len(strangers) < 3 and not line.text.startswith(("#", "//")):
        return True
    runs = re.findall(r"(?:(?<!\S)\S(?:\s+|$))+", " ".join(words))  # Of single signs.
    for word in [*words, *(run.replace(" ", "") for run in runs)]:
        own = sum(char in alphabet.signs for char in word)
        is_prose = re.fullmatch(r"[A-Z0-9]+[.?!]{0,3}", word) and own < len(word)
        is_aside = len(words) > 1 and _ASIDE.fullmatch(word)
        is_marked = any(mark in word for mark in alphabet.marks)
        if is_marked and 2 * own >= max(width, len(word)) and not (is_prose or is_aside):
            return True
    return False

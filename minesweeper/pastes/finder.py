"""Finding a grid among its surroundings: titles, chat names, comments, frames and folded rows.

A line that holds something like a row is never passed over: it is read, or the text is refused.
"""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.pastes.lines import TOO_MUCH, Line, cells_of
from minesweeper.pastes.signs import RULE, Alphabet

Size = tuple[int, int]

EMPTY = "∅"  # A table's cell with nothing in it.
_BARS = "|│║┃"
LONGEST_LONE_ROW = 5  # A longer one may be several.

# After a chat name, a bullet, or a label such as (1), r1 or y=1.
_NAME_END = re.compile(r"[:>\])]|^[-+•](?= )|(?i:^(?:r|row|y) ?=? ?[0-9]{1,3}(?= ))")
_COMMENT = re.compile(r"<-|←|//|--+ |[ \t]\(")
_STARRED = re.compile(r"(\*++) [^*A-Za-z]*+[A-Za-z][^*]*\1")  # A title such as ** Board **.
_SIZE = re.compile(r"\W*+\d++ ?[xX×] ?\d++( ?[xX×/] ?\d++)?")  # 9x9, 9x9x10 or 9 x 9 / 10.
_LABEL = re.compile(r"(?:[0-9]{1,3}|[A-Z])[.:)]?")
# Words that hold the signs of cells for other reasons: 3..., #12, 45.21, OK, 9X9.
_ASIDE = re.compile(r"[0-9]*[.?#!]{1,3}|#[0-9]+|[0-9]+(?:\.[0-9]+)+\.?|[A-Z]{1,2}|[0-9]+X[0-9]+")
_NO_CELLS = re.compile(r"(?<=[A-Z])\.{3}(?![^\sA-Z])|[0-9]{4}-[0-9]{2}-[0-9]{2}")  # Hmm..., a date.
_MOST_STARTS = 8  # The places on one line where a row is looked for.
_CHANCE_WORD = 3  # A word of prose may well be so many signs of cells.
_MOST_TEXT = 300_000  # The largest board, as a table, fits.


class FoundRow(NamedTuple):
    """The part of a line that may be a row of the grid."""

    line: Line
    words: list[str]  # Cells or runs of cells, perhaps between labels.
    rest: str = ""  # The other text on its line.
    delimited: bool = False  # By commas, semicolons, tabs or bars, so each word is one cell.

    @property
    def cells(self) -> str:
        return "".join(self.words)


def find_rows(lines: list[Line], alphabet: Alphabet, size: Size | None) -> list[FoundRow]:
    """`size` is what the text states."""
    if sum(len(line.text) for line in lines if not RULE.fullmatch(line.text)) > _MOST_TEXT:
        raise lines[-1].error(TOO_MUCH)
    rules = _rules(lines, alphabet)
    lines = [line for line in lines if line not in rules]
    if "#" not in alphabet.meanings:
        lines = _unframed(lines)
    unslashed = [line._replace(text=re.sub(r"(?<!/)/(?!/)", "  ", line.text)) for line in lines]
    found = [_likeliest_row(line, alphabet) for line in unslashed]
    found = _fitted(_without_stray_figures(found))
    found = _with_rows_alike(found, unslashed, alphabet)
    rows = [row for row in found if row]
    if len(rows) == 1:
        rows = _unfolded(rows[0], size)
    _check_the_rest(lines, found, rows, alphabet)
    if not rows:
        raise InputError(f"found no board; {alphabet.legend}")
    if "_" in alphabet.signs and not size:
        _check_underscores(rules, rows)
    return rows


def _rules(lines: list[Line], alphabet: Alphabet) -> set[Line]:
    """The lines that only draw. One of `_` or `-` is a row where that sign is a cell."""
    drawing = str.maketrans(dict.fromkeys(alphabet.rules, "_"))
    rules = {line for line in lines if RULE.fullmatch(line.text.translate(drawing))}
    signs = set(alphabet.rules).intersection(alphabet.signs)
    doubtful = [line for line in rules if signs.intersection(line.text)]
    if not doubtful:
        return rules
    others = [
        row for line in lines if line not in rules and (row := _likeliest_row(line, alphabet))
    ]
    in_use = signs & {*alphabet.meanings, *"".join(row.cells for row in others)}
    barred = others and all(row.line.text[0] in _BARS for row in others)

    def is_row(line: Line) -> bool:
        if not (row := _likeliest_row(line, alphabet)):
            return False
        is_lid = barred and line.text[0] not in _BARS
        is_table_rule = row.delimited and any(word[1:] for word in row.words)
        return in_use.issuperset(row.cells) and not (is_lid or is_table_rule)

    return rules - {line for line in doubtful if is_row(line)}


def _check_underscores(rules: set[Line], rows: list[FoundRow]) -> None:
    """Beside a row of numbers, as many `_` may be the only blanks, or the only hidden cells."""
    numbers = {row.line.number: row for row in rows if row.cells.isdigit()}
    for line in sorted(rules):
        row = numbers.get(line.number - 1) or numbers.get(line.number + 1)
        if row and re.sub("[0-9]", "_", row.line.text) == line.text:
            raise line.error(
                "these '_' may be a rule or a row; remove them, write 0 for a blank and H for "
                "hidden, or name them with --signs '_=0' or --signs '_=H'"
            )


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
        if re.match(r"\W{1,3} [A-Za-z]", row.line.text) and len(row.cells) <= _CHANCE_WORD:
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
    parts = re.split(rf"[/{_BARS}]|\s\s", row.line.text)
    groups = [_words_of(part)[0] for part in parts if part.strip()]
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


def _check_the_rest(
    lines: list[Line], found: list[FoundRow | None], rows: list[FoundRow], alphabet: Alphabet
) -> None:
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
            raise line.error(
                "this line holds something like a row beside its own; keep one row to a line"
            )
        if not row and (between or looks_like_one(line)):
            fault = "this is no row like the others"
            if stranger := next((c for c in cells_of(line) if c not in alphabet.signs), ""):
                fault = f"{quoted(stranger)} is not a cell"
            raise line.error(f"{fault}; {alphabet.legend}")


def _words_of(text: str) -> tuple[list[str], bool]:
    """The words, and whether commas, semicolons, tabs or bars stand between them."""
    text = text.upper().strip(" \t>`\"'“”‘’[]{}")
    text = re.sub(f"^[{_BARS}]|[{_BARS}]$", "", text)
    fields = re.split(f"[,;\t{_BARS}]", text)
    spread = [re.sub("[\"'`“”‘’]", "", field).split() for field in fields]
    fewest_fields = 3 if set(text) & set(_BARS) else 2  # One bar alone may follow a label.
    if len(fields) >= fewest_fields and all(len(words) <= 1 for words in spread):
        return [words[0] if words else EMPTY for words in spread], True
    return [word for words in spread for word in words], False


def _starting_at(start: int, line: Line, alphabet: Alphabet) -> FoundRow:
    def is_cells(word: str) -> bool:
        return not word.strip(alphabet.signs + EMPTY)

    cut = _COMMENT.split(line.text[start:], maxsplit=1)[0]
    words, delimited = _words_of(cut)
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


def _after_names(line: Line, alphabet: Alphabet) -> list[FoundRow]:
    ends = islice(_NAME_END.finditer(line.text), _MOST_STARTS)
    return [_starting_at(end.end(), line, alphabet) for end in ends]


def _after_words(line: Line, alphabet: Alphabet) -> list[FoundRow]:
    gaps = islice(re.finditer(" +", line.text), _MOST_STARTS)
    return [_starting_at(gap.end(), line, alphabet) for gap in gaps]


def _likeliest_row(line: Line, alphabet: Alphabet) -> FoundRow | None:
    """By this line alone: the cells at its start, or after a name."""
    row = _starting_at(0, line, alphabet)
    if row.rest or not row.words:
        row = max([row, *_after_names(line, alphabet)], key=lambda one: len(one.cells))
        if len(row.cells) < _CHANCE_WORD:
            marked = (one for one in _after_words(line, alphabet) if _is_marked(one, alphabet))
            row = next(marked, row)
    return row if row.words else None


def _is_marked(row: FoundRow, alphabet: Alphabet) -> bool:
    """With no colon before it, it takes more than dots or a figure to be a row."""
    clear_marks = set(alphabet.marks) - set(".?")
    return len(row.cells) > _CHANCE_WORD and not clear_marks.isdisjoint(row.cells)


def _row_like(model: FoundRow, line: Line, alphabet: Alphabet, signs: str) -> FoundRow | None:
    """Cells in the shape of a row that is known, where `signs` are those of its grid."""

    def is_figure(row: FoundRow) -> bool:
        return row.cells.isdigit() and len(row.cells) > _CHANCE_WORD

    bare = (r for r in _after_words(line, alphabet) if is_figure(r) or _is_marked(r, alphabet))
    shape = list(map(len, model.words))
    for row in (*_after_names(line, alphabet), *bare):
        if list(map(len, row.words)) == shape and not _between_labels(row).strip(signs):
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
    gap = rf"[\s,;'\"{_BARS}]++" if _is_spaced(model) else ""
    runs = re.findall(f"{sign}(?:{gap}{sign})*+", _NO_CELLS.sub(" - ", text.upper()))
    width = max(_CHANCE_WORD, len(_between_labels(model)))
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

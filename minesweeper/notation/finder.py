"""Finding a grid among its surroundings: titles, chat names, comments, frames and folded rows.

A line that holds something like a row is never passed over: it is read, or the text is refused.
"""

import re
from collections import Counter

from minesweeper.errors import InputError, quoted
from minesweeper.notation.limits import MAX_SIDE
from minesweeper.notation.lines import Line, cells_of
from minesweeper.notation.row import (
    BARS,
    LONGEST_LONE_ROW,
    RULE,
    Alphabet,
    Row,
    hides_a_row,
    is_like_a_row,
    likeliest_row,
    row_like,
    words_of,
)

Size = tuple[int, int]

_MOST_TEXT = 300_000  # The largest board, as a table, fits.


def find_rows(lines: list[Line], alphabet: Alphabet, size: Size | None) -> list[Row]:
    """`size` is what the text states."""
    if sum(len(line.text) for line in lines if not RULE.fullmatch(line.text)) > _MOST_TEXT:
        raise lines[-1].error(f"too much text for one board; sides run from 1 to {MAX_SIDE}")
    rules = _rules(lines, alphabet)
    lines = [line for line in lines if line not in rules]
    if "#" not in alphabet.meanings:
        lines = _unframed(lines)
    unslashed = [line._replace(text=re.sub(r"(?<!/)/(?!/)", "  ", line.text)) for line in lines]
    found = _fitted(_without_stray_figures([likeliest_row(line, alphabet) for line in unslashed]))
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
    others = [row for line in lines if line not in rules and (row := likeliest_row(line, alphabet))]
    in_use = signs & {*alphabet.meanings, *"".join(row.cells for row in others)}
    barred = others and all(row.line.text[0] in BARS for row in others)

    def is_row(line: Line) -> bool:
        if not (row := likeliest_row(line, alphabet)):
            return False
        is_lid = barred and line.text[0] not in BARS
        is_table_rule = row.delimited and any(word[1:] for word in row.words)
        return in_use.issuperset(row.cells) and not (is_lid or is_table_rule)

    return rules - {line for line in doubtful if is_row(line)}


def _check_underscores(rules: set[Line], rows: list[Row]) -> None:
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


def _without_stray_figures(rows: list[Row | None]) -> list[Row | None]:
    """A small figure among other words, such as a count of votes, is no row."""
    widest = max((len(row.cells) for row in rows if row), default=0)
    beside = [None, *rows, None]

    def is_stray(place: int, row: Row) -> bool:
        is_small = row.cells.isdigit() and len(row.cells) < min(4, widest - 2)
        return is_small and not (beside[place] or beside[place + 2])

    return [row if row and not is_stray(n, row) else None for n, row in enumerate(rows)]


def _fitted(rows: list[Row | None]) -> list[Row | None]:
    """What stood beside other text is a row only if it has the shape of the others."""
    found = [row for row in rows if row]
    if len(found) < 2:
        return rows
    alone = [row for row in found if not row.rest]
    models = alone or found
    count = Counter(len(row.words) for row in models[::-1]).most_common(1)[0][0]
    widths = {len(row.cells) for row in alone} or {len("".join(found[-1].words[:count]))}
    marked = not any(char.isdigit() for row in models for char in row.cells)

    def fit(row: Row | None) -> Row | None:
        if not (row and row.rest):
            return row
        if not row.line.text.upper().endswith(row.words[-1]):  # A comment may begin with a figure.
            rest = " ".join([row.rest, *row.words[count:]])
            row = row._replace(words=row.words[:count], rest=rest)
        figure = marked and row.cells.isdigit()
        doubtful = re.match(r"\W{1,3} [A-Za-z]", row.line.text) and len(row.cells) <= 3
        labelled = count == len(row.words) > 1 and abs(len(row.cells) - max(widths)) <= 2
        return row if (len(row.cells) in widths or labelled) and not (figure or doubtful) else None

    return list(map(fit, rows))


def _with_rows_alike(
    found: list[Row | None], lines: list[Line], alphabet: Alphabet
) -> list[Row | None]:
    """A second look at the lines that gave no row, now that a row's shape is known."""
    rows = [row for row in found if row]
    if not rows:
        return found
    model, signs = rows[len(rows) // 2], _signs_of(rows, alphabet)
    return [
        row or row_like(model, line, alphabet, signs)
        for row, line in zip(found, lines, strict=True)
    ]


def _signs_of(rows: list[Row], alphabet: Alphabet) -> str:
    """What another row of this grid could hold. In an outer row of digits alone, none is over 3."""
    seen = set("".join(row.cells for row in rows) if rows[1:] else alphabet.signs)
    figures = "0123" if seen.intersection("12345678") else "0" * ("0" in seen)
    return "".join(seen.intersection(alphabet.marks)) + figures + "*"


def _unfolded(row: Row, size: Size | None) -> list[Row]:
    """A single line may be all the rows, as a chat folds them."""
    if size and len(row.cells) == size[0] * size[1] and set(map(len, row.words)) != {size[1]}:
        return [Row(row.line, [cells]) for cells in re.findall("." * size[0], row.cells)]
    if any(word[1:] for word in row.words):
        return [Row(row.line, [word]) for word in row.words]
    parts = re.split(rf"[/{BARS}]|\s\s", row.line.text)
    groups = [words_of(part)[0] for part in parts if part.strip()]
    if not row.rest and groups[1:] and len(set(map(len, groups))) == 1 < len(groups[0]):
        return [Row(row.line, words) for words in groups]
    if len(row.words) > LONGEST_LONE_ROW and not size:
        raise row.line.error(
            "these may be several rows folded into one line; give each a line of its own"
        )
    return [row]


def _check_the_rest(
    lines: list[Line], found: list[Row | None], rows: list[Row], alphabet: Alphabet
) -> None:
    """Nothing that was left out may look like a row, or stand among them."""
    places, signs = [n for n, row in enumerate(found) if row], _signs_of(rows, alphabet)

    def looks_like_one(line: Line) -> bool:
        if not rows:
            return is_like_a_row(line, len(cells_of(line)), alphabet)
        hidden = hides_a_row(line.text, rows[len(rows) // 2], signs)
        return hidden or is_like_a_row(line, len(rows[-1].cells), alphabet)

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

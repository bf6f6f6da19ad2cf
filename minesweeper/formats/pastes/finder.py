"""Finding a grid's rows among titles, chat names, comments and rules.

Each line is accounted for. One that holds nothing but cells is a row. Any other is a row if a part
of it has the shape of the rows. What is left must be unlike a row and outside the grid, or be a
rule. Else the text is refused.
"""

import re
from collections import Counter

from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.labels import is_ruler
from minesweeper.formats.pastes.lines import BARS, EMPTY, TOO_MUCH, Line, cells_of
from minesweeper.formats.pastes.rows import (
    CHANCE_WORD,
    LONGEST_LONE_ROW,
    Row,
    possible_rows,
    starting_at,
    words_of,
)
from minesweeper.formats.pastes.signs import STROKES, Alphabet, UnclearSignsError
from minesweeper.formats.pastes.stated import Size

WAY_OUT = "remove what is no cell, or write the cells out"
_STARRED = re.compile(r"(\*++) [^*A-Za-z]*+[A-Za-z][^*]*\1")  # A title such as ** Board **.
_SIZE = re.compile(r"\W*+\d++ ?[xX×] ?\d++( ?[xX×/] ?\d++)?")  # 9x9, 9x9x10 or 9 x 9 / 10.
# Words that hold the signs of cells for other reasons: 3..., #12, 45.21, OK, 9X9.
_ASIDE = re.compile(r"[0-9]*[.?#!]{1,3}|#[0-9]+|[0-9]+(?:\.[0-9]+)+\.?|[A-Z]{1,2}|[0-9]+X[0-9]+")
_ELLIPSIS = re.compile(r"(?<=[A-Z])\.{3}(?![^\sA-Z])")
_DATE_OR_LINK = re.compile(
    r"\b(?:19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]|\b[0-9]{1,2}/[0-9]{1,2}/20[0-9]{2}\b|https?://\S+"
)
_BULLET = re.compile(r"(?:^|[:>] ?|[a-z] )[-+*] [^-+]")  # Perhaps after a name.
_COUNTER = re.compile(r"(?i)(?:r|row ?|y=|[(\[])[0-9]{1,3}[:)\]]? ")  # Such as r1 or (1).
_MARKDOWN_RULE = re.compile(r"[ :|]*+-[- :]*+\|[- :|]*+")
_LONGEST_FIGURE = 4  # Digits, as in a year.
_MOST_SHAPES = 5  # Of the lines of one grid, with its rulers and longer labels.
_MOST_TEXT = 300_000  # The largest board, as a table, fits.


def find_rows(lines: list[Line], alphabet: Alphabet, size: Size | None) -> list[Row]:
    """`size` is what the text states."""
    lines = lines if "#" in alphabet.meanings else _unframed(lines)
    filled = [line for line in lines if not alphabet.only_draws(line.text)]
    if sum(len(line.text) for line in filled) > _MOST_TEXT:
        raise lines[-1].error(TOO_MUCH)
    rows = _rows_on(filled, alphabet)
    # With a ruler, the size does not say how many of these lines are rows.
    if rows and (not size or size[1] != len(rows) or is_ruler(rows[0]) or is_ruler(rows[-1])):
        rows += _rows_of_strokes(rows, lines, alphabet, bool(size))
        rows.sort(key=lambda row: row.line.number)
    rows = _without_bullets(rows, alphabet, bool(size))
    if len(rows) == 1:
        rows = _unfolded(rows[0], size)
    _check_the_rest(filled, rows, alphabet)
    return rows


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


def _rows_on(lines: list[Line], alphabet: Alphabet) -> list[Row]:
    choices = [_choices(line, alphabet) for line in lines]
    widest = max((len(row.cells) for found in choices for row in found), default=0)
    for place, found in enumerate(choices):
        # A small figure among other words, such as a count of votes, is no row.
        is_small = all(row.cells.isdigit() and len(row.cells) < min(4, widest - 2) for row in found)
        if is_small and sum(map(bool, choices[max(0, place - 1) : place + 2])) == 1:
            found.clear()
    firsts = [found[0] for found in choices if found]
    if not firsts:
        return []
    plain = {row.line: row for row in firsts if not row.rest and row.is_clean(alphabet)}
    votes = Counter(row.lengths for row in firsts)
    model = max(firsts, key=lambda row: (votes[row.lengths], row.line in plain, len(row.cells)))
    usual = Counter(row.lengths for row in (model, *plain.values())).most_common(_MOST_SHAPES)
    shapes = sorted((shape for shape, _ in usual), key=len, reverse=True)
    if plain and not any(char.isdigit() for row in plain.values() for char in row.cells):
        # Beside a grid with no numbers, a figure such as 2024 belongs to its words.
        choices = [[row for row in found if not _is_figure(row, alphabet)] for found in choices]
    rows = [plain.get(found[0].line) or _first_fit(found, shapes) for found in choices if found]
    return [row for row in rows if row]


def _choices(line: Line, alphabet: Alphabet) -> list[Row]:
    """The parts of the line that could be a row, the likeliest first."""
    # Slashes part the rows of a folded line.
    line = line._replace(text=re.sub(r"(?<!/)/(?!/)", "  ", _DATE_OR_LINK.sub("word", line.text)))
    clear_marks = set(alphabet.marks + STROKES) - set(".?")
    has_ornament = re.match(r"\W{1,3} [A-Za-z]{2}", line.text)  # Or a bullet, before a word.
    found = []
    for row, is_set_apart in possible_rows(line, alphabet):
        if row.words and not row.rest and row.is_clean(alphabet):
            return [row]
        if is_set_apart:
            may_be_a_row = row.words and (row.before or row.cells[CHANCE_WORD:] or not has_ornament)
        elif len(row.cells) > CHANCE_WORD and row.is_clean(alphabet):
            # With no colon before it, it takes more than dots or any figure to be a row.
            is_outer_row = row.cells.isdigit() and not _is_figure(row, alphabet)
            may_be_a_row = is_outer_row or not clear_marks.isdisjoint(row.cells)
        else:
            may_be_a_row = not (has_ornament or set(row.cells).isdisjoint(STROKES))
        if may_be_a_row:
            is_clear = is_set_apart and len(row.cells) >= CHANCE_WORD
            found.append(((is_clear, row.is_clean(alphabet), len(row.cells)), row))
    return [row for _, row in sorted(found, key=lambda one: one[0], reverse=True)]


def _is_figure(row: Row, alphabet: Alphabet) -> bool:
    """Whether it is digits alone, and higher ones than an outer row can hold."""
    return row.cells.isdigit() and bool(_between_labels(row).strip(alphabet.outer_digits))


def _first_fit(choices: list[Row], shapes: list[tuple[int, ...]]) -> Row | None:
    for row in choices:
        for shape in shapes:
            # A comment may begin with a figure, and a label may have more digits than another.
            words = row.words[: len(shape)] if row.after else row.words
            leeway = 2 if shape[1:] else 0
            if len(words) == len(shape) and abs(len("".join(words)) - sum(shape)) <= leeway:
                after = " ".join([*row.words[len(shape) :], row.after])
                return row._replace(words=words, after=after)
    return None


def _rows_of_strokes(
    rows: list[Row], lines: list[Line], alphabet: Alphabet, has_size: bool
) -> list[Row]:
    """Those among the lines that show only strokes and bars. The others are rules."""
    model, shapes = rows[len(rows) // 2], {row.lengths for row in rows}
    in_use = set("".join(row.cells for row in rows)).union(alphabet.meanings)
    texts = {line.number: alphabet.as_written(line.text) for line in lines}
    cells = {row.line.number: alphabet.meant(row.cells) for row in rows}
    more = []
    for line in lines:
        if not alphabet.only_draws(line.text) or has_bars(line.text) != has_bars(model.line.text):
            continue
        row = starting_at(0, line, alphabet)
        is_crowded = row.delimited and len(row.cells) > len(row.words)  # As in |---|---|.
        is_ragged = row.words and in_use.issuperset(row.cells) and not (is_crowded or row.rest)
        if row.lengths not in shapes and not is_ragged:
            continue
        rule = line.number + 1 if set(row.cells) == {EMPTY} else line.number
        is_markdown = _is_markdown_rule(rule, texts)
        if is_markdown:
            near = cells.get(rule - 1, "") + cells.get(rule + 1, "")
            has_room = alphabet.has_room_beside(near, set(alphabet.meant(in_use)))
            is_tighter = " " not in line.text and re.search(r"\| \S \|", model.line.text)
            if is_tighter or (in_use.isdisjoint(row.cells) and not has_room):
                continue
        if unknown := set(row.cells) - in_use - {EMPTY}:
            cause = f"this line may be a row or only decoration; {WAY_OUT}"
            raise UnclearSignsError(line, cause, min(unknown))
        if is_markdown and not has_size:
            raise line.error(
                "this line may be a row or part of a heading; "
                "remove it, or put the size on a line above, as 9x9"
            )
        more.append(row)
    return more


def _is_markdown_rule(number: int, texts: dict[int, str]) -> bool:
    """Markdown has one under a table's first line, which may be an empty heading."""
    before, heading, rule = (texts.get(number - up, "") for up in (2, 1, 0))
    is_second = has_bars(heading) and not (has_bars(before) or "+-" in before)
    return is_second and bool(_MARKDOWN_RULE.fullmatch(rule))


def has_bars(text: str) -> bool:
    return not set(text).isdisjoint(BARS)


def _without_bullets(rows: list[Row], alphabet: Alphabet, has_size: bool) -> list[Row]:
    """A stroke or star before each row is a bullet, unless it could be a column of cells."""
    is_list = all(_BULLET.search(row.line.text) for row in rows)
    if not (is_list and all(row.words[1:] and row.words[0] in "-+*" for row in rows)):
        return rows
    bare = [row._replace(words=row.words[1:]) for row in rows]
    if not rows or any(len(row.words) < len(row.cells) for row in bare):
        return bare
    edge = alphabet.meant(row.cells[0] for row in bare)
    if rows[0].words[0] != "*":
        in_use = set(alphabet.meant("".join(row.cells for row in bare)))
        return rows if alphabet.has_room_beside(edge, in_use) else bare
    if rows[2:] and not has_size:
        raise rows[0].line.error(
            "each first * may be a bullet or a mine; remove it, or state the size"
        )
    return rows


def _unfolded(row: Row, size: Size | None) -> list[Row]:
    """A single line may be all the rows, as a chat folds them."""
    parts = re.split(rf"[{BARS}]|\s\s", row.line.text)
    groups = [words_of(part)[0] for part in parts if part.strip()]
    has_runs = any(word[1:] for word in row.words)
    if size and len(row.cells) == size[0] * size[1] and set(row.lengths) != {size[1]}:
        lengths = list(map(len, row.words if has_runs else groups))
        # The outer groups may hold a name or a comment too.
        if len(lengths) == size[1] and set(lengths[1:-1]) - {size[0]}:
            raise row.line.error("the rows on this line differ in length")
        return [
            row._replace(words=[cells], delimited=False)
            for cells in re.findall("." * size[0], row.cells)
        ]
    if has_runs:
        return [row._replace(words=[word], delimited=False) for word in row.words]
    are_alike = len(set(map(len, groups))) == 1
    if not row.rest and are_alike and len(groups) > 1 and len(groups[0]) > 1:
        return [Row(row.line, words) for words in groups]
    if len(row.words) > LONGEST_LONE_ROW and not size:
        raise row.line.error(
            "these may be several rows folded into one line; give each a line of its own"
        )
    return [row]


def _check_the_rest(lines: list[Line], rows: list[Row], alphabet: Alphabet) -> None:
    """Nothing that was left out may look like a row, or stand among them."""
    no_board = InputError(f"found no board; {alphabet.legend}")
    seen = set("".join(row.cells for row in rows) if rows[1:] else alphabet.signs)
    signs = "".join(seen.intersection(alphabet.marks + "0")) + "*"  # What another row could hold.
    if seen.intersection("12345678"):
        signs += alphabet.outer_digits

    def looks_like_one(text: str) -> bool:
        if not rows:
            return _is_like_a_row(text, len(cells_of(text)), alphabet)
        hidden = _hides_a_row(text, rows[len(rows) // 2], signs)
        return hidden or _is_like_a_row(text, len(rows[-1].cells), alphabet)

    by_number = {row.line.number: row for row in rows}
    span = range(rows[0].line.number, rows[-1].line.number) if rows else range(0)
    are_counted = span and all(_COUNTER.match(row.line.text) for row in rows)
    for line in lines:
        row = by_number.get(line.number)
        is_among = line.number in span or (are_counted and _COUNTER.match(line.text))
        if row and row.rest and looks_like_one(f"{row.rest} and more"):
            fault = "this line holds something like a row beside its own; keep one row to a line"
        elif not row and (is_among or looks_like_one(line.text)):
            stranger = cells_of(line.text).lstrip(alphabet.signs)[:1]
            fault = (
                f"{quoted(stranger)} is not a cell"
                if stranger
                else "this is no row like the others"
            )
            fault += f"; {alphabet.legend}"
        else:
            continue
        raise no_board if _is_prose(lines, rows, alphabet) else line.error(fault)
    if not rows:
        raise no_board


def _is_prose(lines: list[Line], rows: list[Row], alphabet: Alphabet) -> bool:
    """Whether no two lines could be rows, so that no single character is to blame."""
    numbers = {row.line.number for row in rows if not row.cells.isdigit()}
    for line in lines:
        is_short_word = line.text.isalpha() and len(line.text) < CHANCE_WORD
        if not is_short_word and _is_like_a_row(line.text, len(cells_of(line.text)), alphabet):
            numbers.add(line.number)
    return len(numbers) < 2


def _is_spaced(row: Row) -> bool:
    return len(row.words) > 2 and all(len(word) == 1 for word in row.words[1:-1])


def _between_labels(row: Row) -> str:
    """What is cells even if the row has a label at each end."""
    return "".join(row.words[1:-1]) if _is_spaced(row) else max(row.words, key=len)


def _hides_a_row(text: str, model: Row, signs: str) -> bool:
    """Whether a row of this grid could be cut out of the text, whatever it is joined to."""
    signs += STROKES if _is_spaced(model) else ""
    sign = f"[{re.escape(signs)}]"
    gap = rf"[\s,;'\"{BARS}]++" if _is_spaced(model) else ""
    text = _ELLIPSIS.sub(" - ", _DATE_OR_LINK.sub("word", text).upper())
    width = max(CHANCE_WORD, len(_between_labels(model)))
    run = f"{sign}(?:{gap}{sign})*+"
    if width > _LONGEST_FIGURE:  # It may have a slip in it, or have lost a cell.
        run, width = rf"{run}(?:{gap}[^\s:/]{gap}{run})?", width - 1
    return any(sum(char in signs for char in found) >= width for found in re.findall(run, text))


def _is_like_a_row(text: str, width: int, alphabet: Alphabet) -> bool:
    """Of any grid: it may be ragged, or have a slip in it."""
    cells = cells_of(text)
    words = re.findall(r"[^\s,;:/\"'`|<>()\[\]]+", text.upper())
    if _SIZE.fullmatch(text) or _STARRED.fullmatch(text):
        return False
    strangers = {char for char in cells if char not in alphabet.signs or char == "!"}
    if len(cells) == width and len(strangers) < 3 and not text.startswith(("#", "//")):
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

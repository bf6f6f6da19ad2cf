"""Row and column labels, on any side. They look like cells, so the text's own evidence decides."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.lines import EMPTY, Line, read_rows
from minesweeper.formats.pastes.rows import Row
from minesweeper.formats.pastes.signs import STROKES, Alphabet, UnclearSignsError

Check = Callable[[list[Line]], None]  # Raises InputError where the rows can't be what was meant.

_CHANCE_RUN = 3  # So many cells may well count up by chance.
_LONGEST_GROUP = 15  # Longer runs of one length are rows, in a folded line that was wrapped.


def _counts(labels: list[str]) -> bool:
    """Up or down by ones, from 0, 1 or A. Single digits may wrap round, or go on as letters."""
    plain = [label.rstrip(".:)") for label in labels]
    if len(plain) < 2 or not all(re.fullmatch("[0-9A-Za-z]{1,3}", label) for label in plain):
        return False
    numbers = [int(label) if label.isdigit() else int(label[0], 36) for label in plain]
    runs = (run for run in (numbers, numbers[::-1]) if run[0] in (0, 1, 10))
    return any(all(b - a == 1 or (a, b) == (9, 0) for a, b in pairwise(run)) for run in runs)


def is_ruler(row: Row) -> bool:
    words = [word for word in row.words if word != EMPTY]
    return any(_counts(run) and run[0] <= run[1] for run in (words, list(row.cells)))


def _is_tens(row: Row) -> bool:
    return row.cells.isdigit() and list(row.cells) == sorted(row.cells)


def _without_ruler(rows: list[Row], side: int) -> list[Row] | None:
    """`side` is 1 for the top and -1 for the bottom. A ruler may have a line of tens above."""
    turned = rows[::side]
    for count in (1, 2):
        ruler = turned[:count][::side]
        if len(turned) > count and is_ruler(ruler[-1]) and (count == 1 or _is_tens(ruler[0])):
            return turned[count:][::side]
    return None


def _without_labels(rows: list[Row], side: int) -> list[Row] | None:
    """`side` is 1 for the left and -1 for the right."""
    for split in (lambda row: row.words, lambda row: list(row.cells)):
        words = [split(row)[::side] for row in rows]
        if all(len(row) > 1 for row in words) and _counts([row[0] for row in words]):
            return [
                row._replace(words=own[1:][::side]) for row, own in zip(rows, words, strict=True)
            ]
    return None


def _readings(rows: list[Row]) -> Iterator[tuple[int, list[Row]]]:
    """Each way to take labels off, with the longest run of them. The first takes none."""
    cuts = (_without_ruler, 1), (_without_ruler, -1), (_without_labels, 1), (_without_labels, -1)
    for chosen in product((False, True), repeat=len(cuts)):
        left: list[Row] | None = rows
        longest = 0
        for (cut, side), wanted in zip(cuts, chosen, strict=True):
            if wanted and left and (left := cut(left, side)):
                longest = max(longest, len(left[0].cells) if cut is _without_ruler else len(left))
        if not left:
            continue
        kept = (left[0].line, left[-1].line)
        rulers = [row for row in (rows[0], rows[-1]) if row.line not in kept and is_ruler(row)]
        if any(len(row.cells.replace(EMPTY, "")) < len(left[0].cells) for row in rulers):
            continue  # A ruler has a label for each column.
        # One line of figures off two leaves too little to check the reading by.
        is_one_line_of_figures = len(left) == 1 and any(map(str.isdigit, left[0].cells))
        if not (is_one_line_of_figures and 0 < longest <= _CHANCE_RUN):
            yield longest, left


def _are_groups(grouped: list[Row], rows: list[Row], alphabet: Alphabet) -> bool:
    """Whether spaces only set runs of cells apart, and stand for no blank, label or line end."""
    (*runs, last), *other_shapes = {row.lengths for row in grouped}
    even = not other_shapes and len(set(runs)) == 1 and last <= runs[0]
    folded = len(rows) <= len(runs) + 1 or last == runs[0] > _LONGEST_GROUP
    ends = ([row.words[end] for row in grouped] for end in (0, -1))
    labelled = any(all(map(str.isdigit, end)) and len(set(end)) > 1 for end in ends)
    signs = alphabet.meant("".join(row.cells for row in rows))
    lacks_blanks = any(map(str.isdigit, signs)) and set(signs).isdisjoint("0.")
    return even and not (folded or labelled or lacks_blanks)


def _check_what_was_cut_off(rows: list[Row], alphabet: Alphabet) -> None:
    """Signs of cells beside every row are cells, unless they count the rows."""
    cut = [
        "".join(char for char in row.rest.upper() if char.isalnum() or char in alphabet.marks)
        for row in rows
    ]
    only_signs = all(signs and not signs.strip(alphabet.signs) for signs in cut)
    glued = rf"[{re.escape(alphabet.signs)}][^\w\s]"  # A cell, and then a tag or the like.
    are_glued = all(re.match(glued, row.after) for row in rows)
    if rows[1:] and (are_glued or (only_signs and not _counts(cut) and set(cut) != {"#"})):
        raise rows[0].line.error(
            f"it is unclear whether {quoted(rows[0].rest)} is part of the row; "
            "leave only spaces or commas between cells"
        )


def _as_cells(rows: list[Row], alphabet: Alphabet) -> list[Line]:
    for row in rows:
        if EMPTY in row.cells and EMPTY not in alphabet.signs:
            raise UnclearSignsError(row.line, f"cell {row.cells.index(EMPTY) + 1} is empty", EMPTY)
        if strokes := set(row.cells).intersection(STROKES).difference(alphabet.signs):
            cause = f"{quoted(min(strokes))} is not a cell; {alphabet.legend}"
            raise UnclearSignsError(row.line, cause, min(strokes))
        if crowded := row.delimited and next((word for word in row.words if word[1:]), None):
            raise row.line.error(f"{quoted(crowded)} stands where one cell should")
    grouped = [row for row in rows if row.words[1:] and max(map(len, row.words)) > 1]
    if grouped and not _are_groups(grouped, rows, alphabet):
        raise grouped[0].line.error(
            "it is unclear what the spaces in this row stand for; write 0 for a blank, and one "
            "row a line"
        )
    return read_cells([Line(row.line.number, row.cells) for row in rows], alphabet)


def read_cells(rows: list[Line], alphabet: Alphabet) -> list[Line]:
    """Rows that hold cells alone, with the foreign signs as what they stand for."""
    checked = read_rows(rows, alphabet.signs, alphabet.legend)
    return [Line(row.number, alphabet.meant(row.text)) for row in checked]


def without_labels(rows: list[Row], alphabet: Alphabet, check: Check, by_chance: int) -> list[Line]:
    """The one reading that passes the check. Where two do, a run of up to `by_chance` is cells."""
    _check_what_was_cut_off(rows, alphabet)
    passed, faults = [], []
    for longest, reading in _readings(rows):
        try:
            check(cells := _as_cells(reading, alphabet))
            passed.append((longest, cells))
        except InputError as error:
            faults.append(error)
    if not passed:
        # A reading that got as far as its signs tells the most.
        if unclear := [fault for fault in faults if isinstance(fault, UnclearSignsError)]:
            raise unclear[-1]
        raise faults[-1] if len(faults) > 1 and len(rows) > _CHANCE_RUN else faults[0]
    (_, cells), *others = passed
    only_labels = all(not char.isdigit() for row in passed[-1][1] for char in row.text)
    if others and (only_labels or max(longest for longest, _ in others) > by_chance):
        raise cells[0].error(
            "the numbers along an edge may be labels or cells; remove any labels, or state the "
            "size above, as 9x9"
        )
    return cells

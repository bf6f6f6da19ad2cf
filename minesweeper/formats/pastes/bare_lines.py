"""An account of what shows no cell and may yet be cells: rules, empty lines and empty fields.

Each line among the rows or next to them is a row, or can't be one in this grid, or is refused.
"""

import re
from collections.abc import Iterator

from minesweeper.engine.limits import MAX_SIDE
from minesweeper.errors import quoted
from minesweeper.formats.pastes.labels import is_ruler
from minesweeper.formats.pastes.lines import BARS, EMPTY, FILLER, TOO_MUCH, Line, split_lines
from minesweeper.formats.pastes.rows import FoundRow, after_names, after_words, starting_at
from minesweeper.formats.pastes.signs import Alphabet, UnclearSignsError
from minesweeper.formats.pastes.stated import Size

_WAY_OUT = "remove what is no cell, or write the cells out"
_AROUND_CELLS = f"{FILLER}{BARS}>`[]{{}}“”\ufeff"
_BULLET = re.compile(r"(?:^|[:>] ?)[-+] [^-+]")  # Perhaps after a name.
_SPACED_STROKES = re.compile(r"(?<!\S)([-+=~]) \1(?!\S)")
_MARKDOWN_RULE = re.compile(r"[ :|]*+-[- :]*+\|[- :|]*+")
_MOST_LABELS = 2  # One at each end of a row.
_MOST_LINES = 8 * MAX_SIDE  # Of one grid, with its rules and empty lines.


def with_bare_rows(
    rows: list[FoundRow], lines: list[Line], text: str, alphabet: Alphabet, size: Size | None
) -> list[FoundRow]:
    grid = _Grid(rows, lines, text, alphabet)
    grid.check_strokes_beside_rows()
    if not size or {len(row.cells) for row in rows} != {size[0]}:
        grid.check_empty_ends()
    if is_ruler(rows[0]) or is_ruler(rows[-1]):
        size = None  # It does not say how many of these lines are rows.
    if size and size[1] == len(rows):
        return rows
    more = []
    for line in grid.other_lines():
        if row := grid.as_row(line):
            if grid.is_row(row, size_needs_it=bool(size)):
                more.append(row)
        elif not size and grid.may_be_spaces_for_cells(line.number):
            raise line.error(f"this line may be a row with spaces for its cells; {_WAY_OUT}")
    return sorted(rows + more, key=lambda row: row.line.number)


class _Grid:
    """The rows that show their cells, as the measure of the lines that don't."""

    def __init__(
        self, rows: list[FoundRow], lines: list[Line], text: str, alphabet: Alphabet
    ) -> None:
        self.rows, self.alphabet = rows, alphabet
        self.lines = {line.number: line for line in lines}
        self.whole = dict(enumerate(split_lines(text), 1))  # With nothing trimmed off.
        self.numbers = [row.line.number for row in rows]
        self.model = rows[len(rows) // 2]
        seen = set("".join(row.cells for row in rows))
        self.in_use = seen.union(alphabet.meanings)
        meant = {alphabet.meanings.get(sign, sign) for sign in seen | (self.in_use - {EMPTY})}
        either = meant.intersection(alphabet.blanks) - {"0"}  # Covers, where nothing else is.
        self.covers = meant.intersection(alphabet.covers) or either
        self.has_blanks = not (meant - self.covers).isdisjoint(alphabet.blanks)
        self.is_barred = _has_bars(self.model.line.text)
        self.delimiter = ""
        if not self.is_barred and all(row.delimited or len(row.cells) == 1 for row in rows):
            self.delimiter = next((d for d in ",;\t" if d in self.whole[self.numbers[-1]]), "")
        self.is_table = bool(self.delimiter) or (self.is_barred and self.model.delimited)

    def has_room_beside(self, cells: str) -> bool:
        """Whether cells with no sign of their own could lie along these."""
        meant = {self.alphabet.meanings.get(sign, sign) for sign in cells}
        may_be_blank = not self.has_blanks and meant.isdisjoint(self.covers)
        return may_be_blank or not self.covers

    def check_strokes_beside_rows(self) -> None:
        """They are cells that the finder does not know, unless each row has one as its bullet."""
        is_list = all(_BULLET.search(row.line.text) for row in self.rows)
        is_spaced = len(self.model.words) == len(self.model.cells)
        first_cells = "".join(row.cells[0] for row in self.rows)
        has_bullets = is_list and not (is_spaced and self.has_room_beside(first_cells))
        for row in self.rows:
            rest = re.sub("[-+]", "", row.rest, count=1) if has_bullets else row.rest
            strangers = set(rest.upper()).difference(self.alphabet.signs, _AROUND_CELLS, EMPTY)
            if spaced := _SPACED_STROKES.search(rest):
                strangers = {spaced[1]}  # These are no part of the words beside them.
            is_name = re.fullmatch(r"[\w ]+:[0-9: ]*", rest)
            if strangers and strangers.issubset(self.alphabet.strokes) and not is_name:
                cause = f"{quoted(min(strangers))} is not a cell; {self.alphabet.legend}"
                raise UnclearSignsError(row.line, cause, min(strangers))

    def check_empty_ends(self) -> None:
        """Separators and spaces at the ends of the rows must be a margin, and no cells."""
        rows = [row for row in self.rows if not self._may_stand_out(row)]
        for side in (1, -1):
            if self._may_end_in_cells(rows, side):
                cause = f"the rows may have empty cells at their ends; {_WAY_OUT}"
                raise UnclearSignsError(rows[0].line, cause, EMPTY if self.is_table else "")

    def _may_stand_out(self, row: FoundRow) -> bool:
        """A ruler need not line up with the rows. Among commas, only its corner may be empty."""
        return is_ruler(row) and (not self.delimiter or self.delimiter in self._end(row, 1))

    def _may_end_in_cells(self, rows: list[FoundRow], side: int) -> bool:
        ends = [self._end(row, side) for row in rows]
        if self.delimiter:
            margins = {end.count(self.delimiter) for end in ends}
        else:
            margins = {_has_bars(end) for end, row in zip(ends, rows, strict=True) if not row.rest}
        if len(margins) > 1:
            # A list may have a comma after each row but its last.
            return side == 1 or self.has_room_beside("")
        if self.is_table:
            has_margin = bool(self.delimiter) and any(margins)
        else:
            has_margin = all(end.endswith(" ") and ">" not in end for end in ends)
        outer = "".join(row.cells[::side][0] for row in rows)
        return has_margin and len(rows) > 1 and self.has_room_beside(outer)

    def _end(self, row: FoundRow, side: int) -> str:
        """What was trimmed off its left (1) or right (-1), from the outside in."""
        text = self.whole[row.line.number][::side]
        return text[: len(text) - len(text.lstrip(_AROUND_CELLS))]

    def other_lines(self) -> Iterator[Line]:
        """Those among the rows, and those around them up to the first with words on it."""
        first, last = self.numbers[0], self.numbers[-1]
        if last - first > _MOST_LINES:
            raise self.rows[-1].line.error(TOO_MUCH)
        yield from map(self._line, sorted(set(range(first, last)).difference(self.numbers)))
        for start, step in ((first - 1, -1), (last + 1, 1)):
            for number in range(start, start + step * _MOST_LINES, step):
                if number not in self.whole:
                    break
                yield (line := self._line(number))
                if not self.alphabet.only_draws(line.text):
                    break

    def _line(self, number: int) -> Line:
        return self.lines.get(number) or Line(number, self.whole.get(number, "").strip(FILLER))

    def as_row(self, line: Line) -> FoundRow | None:
        """The line's strokes or empty fields as cells, if they lie as those of a row do."""
        if self.delimiter and re.fullmatch(r"[0-8]?|.*:", line.text):
            fields = self.whole[line.number].count(self.delimiter) + 1
            if fields >= len(self.model.words) > 1:
                return FoundRow(line, [EMPTY] * len(self.model.words), line.text, delimited=True)
        if _has_bars(line.text) != self.is_barred:
            return None
        wider = self.alphabet._replace(signs=self.alphabet.signs + self.alphabet.strokes)
        parts = [starting_at(0, line, wider)]
        if self.model.rest or not self.alphabet.only_draws(line.text):
            parts += [*after_names(line, wider), *after_words(line, wider)]
        for row in sorted(parts, key=lambda row: row.lengths != self.model.lengths):
            if set(row.cells).isdisjoint(self.alphabet.strokes + EMPTY):
                continue
            is_crowded = row.delimited and len(row.cells) > len(row.words)  # As in |---|---|.
            is_ragged = not (row.rest or is_crowded) and self.in_use.issuperset(row.cells)
            if self._has_the_shape(row) or (is_ragged and self.alphabet.only_draws(line.text)):
                return row
        return None

    def _has_the_shape(self, row: FoundRow) -> bool:
        """But for the labels, which a line may lack."""
        model = self.model
        if self.is_table or row.words[1:]:
            has_its_runs = len(row.cells) - len(row.words) == len(model.cells) - len(model.words)
            return has_its_runs and abs(len(row.words) - len(model.words)) <= _MOST_LABELS
        is_one_run = len(model.words) <= 1 + _MOST_LABELS
        return is_one_run and len(row.cells) in (len(model.cells), max(model.lengths))

    def is_row(self, row: FoundRow, size_needs_it: bool) -> bool:
        """For a line that has the shape of one."""
        line, signs = row.line, set(row.cells)
        is_empty = signs == {EMPTY}
        is_markdown = self._is_markdown_rule(line.number + 1 if is_empty else line.number)
        is_padding = is_empty and not (self.is_barred or self._is_inside(line.number))
        if self.in_use.isdisjoint(signs):
            if is_padding and not self.has_room_beside(""):
                return False
            if is_markdown and not self.has_room_beside(self._cells_near(line.number)):
                return False
        if is_markdown and " " not in line.text and re.search(r"\| \S \|", self.model.line.text):
            return False
        unknown = signs.intersection(self.alphabet.strokes) - self.in_use
        if is_empty and not self.is_barred:
            unknown = {EMPTY}  # Once it is named, such a line is filled in before it gets here.
        if unknown:
            cause = f"this line may be a row or only decoration; {_WAY_OUT}"
            raise UnclearSignsError(line, cause, min(unknown))
        if not self.alphabet.only_draws(line.text):
            raise line.error(f"this line may hold a row; {_WAY_OUT}")
        if is_markdown and not size_needs_it:
            raise line.error(
                "this line may be a row or part of a heading; "
                "remove it, or put the size on a line above, as 9x9"
            )
        return True

    def _is_inside(self, number: int) -> bool:
        return self.numbers[0] < number < self.numbers[-1]

    def _cells_near(self, number: int) -> str:
        """Those of the row that would touch this line, if it is in a Markdown table's head."""
        beside = (number - 1, number + 1)
        if self._is_markdown_rule(number + 1):
            beside = (number, number + 2)
        return "".join(row.cells for row in self.rows if row.line.number in beside)

    def _is_markdown_rule(self, number: int) -> bool:
        """Markdown has one under a table's first line, which may be an empty heading."""
        before, heading, rule = (self.whole.get(number - up, "") for up in (2, 1, 0))
        is_second = _has_bars(heading) and not (_has_bars(before) or "+-" in before)
        return is_second and bool(_MARKDOWN_RULE.fullmatch(rule))

    def may_be_spaces_for_cells(self, number: int) -> bool:
        """Whether a line that is empty, or holds a figure alone, may be a row."""
        text = self.whole[number].replace("\xa0", " ")
        beside = [self.whole[n].upper() for n in (number - 1, number + 1) if n in self.numbers]
        if self.is_table or not beside or text.strip(f" >012345678{BARS}"):
            return False
        has_gaps = len({row.lengths for row in self.rows}) > 1 or any(map(_has_gaps, self.rows))
        if self._is_inside(number):
            if has_gaps:
                return False  # The reader of spaces as blanks takes it for a row.
        elif not has_gaps and len(text) < len(self.model.line.text):
            return False
        touched = (
            sign for row in beside for x, sign in enumerate(row) if not text[x : x + 1].strip()
        )
        return self.has_room_beside("".join(touched))


def _has_gaps(row: FoundRow) -> bool:
    """Whether its spaces do more than stand between cells."""
    return "  " in row.line.text or 1 < len(row.words) < len(row.cells)


def _has_bars(text: str) -> bool:
    return not set(text).isdisjoint(BARS)

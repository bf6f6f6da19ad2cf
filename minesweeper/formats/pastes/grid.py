"""From pasted text to rows of cells, with an account of the cells that have no sign to show."""

import re
from collections.abc import Iterator
from itertools import pairwise

from minesweeper.engine.limits import MAX_SIDE
from minesweeper.errors import InputError
from minesweeper.formats.pastes.finder import WAY_OUT, find_rows, has_bars
from minesweeper.formats.pastes.labels import Check, read_cells, without_labels
from minesweeper.formats.pastes.lines import BARS, EMPTY, FILLER, Line, lines_of, plain_signs
from minesweeper.formats.pastes.rows import LONGEST_LONE_ROW
from minesweeper.formats.pastes.signs import Alphabet, UnclearSignsError
from minesweeper.formats.pastes.stated import take_stated

_AROUND_CELLS = f"{FILLER}{BARS}>`[]{{}}“”"
_EMPTY_ROW = f"this line may be a row with nothing in its cells; {WAY_OUT}"
_EMPTY_ENDS = f"the rows may have empty cells at their ends; {WAY_OUT}"

# What could be empty cells: its line, the cells that it would touch if known, and the doubt.
_Blank = tuple[int, str | None, str]


class PastedGrid:
    def __init__(self, text: str, alphabet: Alphabet, is_a_part: bool = False) -> None:
        text = plain_signs(re.sub(".+", lambda line: alphabet.protected(line[0]), text))
        self._alphabet, self._texts = alphabet, ["", *text.split("\n")]  # By their numbers.
        self.stated, lines = take_stated(list(lines_of(text)), alphabet, is_a_part)
        with_labels = alphabet._replace(signs=f"{alphabet.signs}9")
        self.found = find_rows(lines, with_labels, self.stated.size)
        self._is_table = any(row.delimited for row in self.found)

    def check_unbroken_line(self, check: Check, shortest: int) -> None:
        """One line may be a grid that lost its line ends, with sides of `shortest` or more."""
        line, cells = self.found[0].line, self.found[0].cells
        is_one_word = len(self.found) == len(self.found[0].words) == 1
        if self.stated.size or not is_one_word or len(cells) <= LONGEST_LONE_ROW:
            return
        sides = range(shortest, MAX_SIDE + 1)
        widths = [
            width for width in sides if len(cells) % width == 0 and len(cells) // width in sides
        ]
        for width in sorted(widths, key=lambda width: (abs(width - len(cells) // width), -width)):
            folded = [Line(line.number, row) for row in re.findall("." * width, cells)]
            try:
                check(read_cells(folded, self._alphabet))
            except InputError:
                continue
            size = f"{width}x{len(folded)}"
            raise line.error(
                f"these {len(cells)} cells may be one row or a grid such as {size}; state the size "
                f"on a line above, as {size} or {len(cells)}x1"
            )

    def rows(self, check: Check, by_chance: int = MAX_SIDE) -> list[Line]:
        """In our signs. Where two readings pass, a run of up to `by_chance` is no labels."""
        rows = without_labels(self.found, self._alphabet, check, by_chance)
        self._check_around(rows, has_spaces=False)
        return rows

    def rows_with_spaces(self, check: Check, is_staggered: bool) -> list[Line] | None:
        """Read by columns, with an empty cell for a space, where spaces do more than part cells."""
        first, last = self.found[0].line.number, self.found[-1].line.number
        if self._is_table or any(row.rest for row in self.found):
            return None
        raws = {row.line.number: row.line.raw.upper().rstrip() for row in self.found}
        texts = [raws.get(number, "") for number in range(first, last + 1)[: MAX_SIDE + 1]]
        left = min(len(raw) - len(raw.lstrip()) for raw in raws.values())
        texts = [text[left:] for text in texts]
        # One more space before each even row stands for half a cell, and not for a blank.
        if (
            is_staggered
            and _pitch(texts) == 1
            and not any(text[:1].strip() for text in texts[1::2])
        ):
            texts[1::2] = [text[1:] for text in texts[1::2]]
        width, pitch = max(map(len, texts)), _pitch(texts)
        texts = [text.ljust(width)[::pitch] for text in texts]
        if len(raws) < len(self.found) or not any(" " in text for text in texts if text.strip()):
            return None
        rows = [Line(number, text.replace(" ", EMPTY)) for number, text in enumerate(texts, first)]
        try:
            unnamed = self._alphabet._replace(meanings={**self._alphabet.meanings, EMPTY: EMPTY})
            check(rows := read_cells(rows, unnamed))
        except InputError:
            return None
        self._check_around(rows, has_spaces=True)
        return rows

    def _check_around(self, rows: list[Line], has_spaces: bool) -> None:
        """With no size to go by, what is blank beside the rows must be a margin, and no cells."""
        if self.stated.size:
            return
        in_use = set("".join(row.text for row in rows))
        is_named = self._is_table and EMPTY in self._alphabet.meanings
        blanks = *self._blank_lines(rows, has_spaces), *self._margins(rows, has_spaces)
        for number, touched, cause in blanks:
            if touched is None or is_named or self._alphabet.has_room_beside(touched, in_use):
                raise UnclearSignsError(Line(number, ""), cause, EMPTY if self._is_table else "")
        if "S" not in in_use:
            self._refuse_second_grid(rows)

    def _blank_lines(self, rows: list[Line], has_spaces: bool) -> Iterator[_Blank]:
        cells, width = {row.number: row.text for row in rows}, len(rows[0].text)
        shortest = 0 if has_spaces else min(len(row.line.text) for row in self.found)
        signs = "".join(sign for sign in self._alphabet.signs if sign not in self._alphabet.strokes)
        field = rf'[ >"]*+[{re.escape(signs)}]?[ "]*+[,;\t{BARS}]'
        fields = re.compile(f"(?:.*:)?(?:{field}){{{max(1, width - 1)}}}")  # Perhaps after a name.
        beside = {number + step for number in cells for step in (-1, 1)}
        beside -= {0, len(self._texts), *cells, *(row.line.number for row in self.found)}
        for number in sorted(beside):
            text = self._texts[number]
            is_long = len(text) >= shortest or rows[0].number < number < rows[-1].number
            if (self._is_table or width == 1) and fields.match(text):
                yield number, "", _EMPTY_ROW
            elif not self._is_table and is_long and not text.strip(f"{FILLER}>012345678{BARS}"):
                touched = cells.get(number - 1, "") + cells.get(number + 1, "")
                has_a_figure = re.search("[0-8]", text)  # That may lie beside any cell.
                yield number, "" if has_a_figure else touched, _EMPTY_ROW

    def _margins(self, rows: list[Line], has_spaces: bool) -> Iterator[_Blank]:
        first, last = rows[0].number, rows[-1].number
        plain = [
            row.line for row in self.found if first <= row.line.number <= last and not row.rest
        ]
        separators = ",;\t" if self._is_table or len(rows[0].text) == 1 else ""
        for side in (1, -1) if plain and first < last else ():
            ends = [_end(line.raw[::side]) for line in plain]
            counts = [sum(map(end.count, separators)) for end in ends]
            is_uneven = len(set(counts)) > 1 or len(set(map(has_bars, ends))) > 1
            is_padded = not self._is_table and all(re.match("[^>]* $", end) for end in ends)
            if side == 1 and is_uneven:  # On the right, a list has no comma after its last row.
                yield first, None, _EMPTY_ENDS
            elif all(counts) or is_padded or (has_spaces and side == -1):
                yield first, "".join(row.text[::side][0] for row in rows), _EMPTY_ENDS

    def _refuse_second_grid(self, rows: list[Line]) -> None:
        """There is one where empty lines cut the rows into blocks of one height."""
        gaps = [
            y
            for y, (above, row) in enumerate(pairwise(rows), 1)
            if row.number > above.number + 1 and not self._texts[row.number - 1].strip(FILLER)
        ]
        heights = {end - begin for begin, end in pairwise([0, *gaps, len(rows)])}
        if gaps and len(heights) == 1 and heights != {1}:
            cause = "this looks like a second board; remove it, or the empty line above it"
            raise rows[gaps[0]].error(cause)


def _pitch(texts: list[str]) -> int:
    return 1 if any(text[1::2].strip() for text in texts) else 2


def _end(text: str) -> str:
    """What stands before the first cell or label."""
    return text[: len(text) - len(text.lstrip(_AROUND_CELLS))]

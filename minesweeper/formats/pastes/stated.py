"""What the text around a grid says of its size and its mines."""

import re
from typing import NamedTuple

from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.errors import InputError
from minesweeper.formats.pastes.lines import FILLER, Line, cells_of
from minesweeper.phrases import counted

Size = tuple[int, int]

_N = "([0-9]{1,9})"
_SIZE = re.compile(rf"(?i){_N}[x×]{_N}(?:[x×/]{_N})?")
_X_ROW = re.compile(r"(?i)(?=.*[x×])[0-9xf_.*?\W]+")  # Signs of cells alone, with an x among them.
_HEAD = re.compile(
    r"(?i).{0,80}?(?:^|[\s:>\"'`])"  # Perhaps after a name,
    rf"{_N}[x×]{_N}[x×]{_N}[\s/]+"  # WxHxM,
    # and on the same line the first row, all the cells, or a row in other signs.
    r"(?=[0-8HFXU.?#*_!]+[\s/]|[0-8HFXU.?#*_!]{6,}$|(?:[0-8]|[^\w\s/|]){3,}[\s/])"
)
_TRIM = r"[^\w.?*#]*+[.?*#]{0,2}[^\w.?*#]*+"  # Punctuation, but too little of it to be a row.
_COUNT, _LEFT = "(?P<count>[0-9]{1,9})", "(?P<left>left|remaining)"
_TOTALS = (
    # Mines left: 12 Time: 30
    rf"(?:total|mines?|bombs?)[\s:=]*(?:mines?|count|total)?{_LEFT}?[\s:=]*{_COUNT}"
    r"(?: +[a-z]+: *[0-9]+)*",
    # Expert 30x16 with 99 mines in total
    rf"(?:[a-z ]*[0-9]+x[0-9]+,? (?:with )?)?{_COUNT} (?:mines?|bombs?)"
    rf"(?: in total| total| {_LEFT})?",
    # Remaining mines: 12
    rf"(?P<left>remaining) (?:mines|bombs)[\s:=]*{_COUNT}",
)


class Stated(NamedTuple):
    line: Line = Line(1, "")
    size: Size | None = None
    mines: int | None = None
    are_left: bool = False  # The figure leaves out the flags and the shown mines.

    def check_size(self, rows: list[Line]) -> None:
        width, height = self.size or (len(rows[0].text), len(rows))
        if len(rows[0].text) != width:
            cells = counted(len(rows[0].text), "cell")
            raise rows[0].error(f"this row has {cells}, but line {self.line.number} says {width}")
        if len(rows) != height:
            raise self.line.error(f"it says {counted(height, 'row')}, and the file has {len(rows)}")


def take_stated(
    lines: list[Line], x_is_a_cell: bool, is_a_part: bool = False
) -> tuple[Stated, list[Line]]:
    """What the lines state, and the lines that are left."""
    stated = Stated()
    rest: list[Line] = []
    x_rows = [line for line in lines[:300] if x_is_a_cell and _X_ROW.fullmatch(_after_name(line))]
    for place, line in enumerate(lines):
        below = lines[place + 1 :]
        size = _SIZE.fullmatch(_after_name(line))
        # Where x is a hidden cell, 10x100 may be a row.
        may_be_a_row = line in x_rows and (len(x_rows) > 1 or _is_among_rows(lines, place))
        if not stated.size and size and _fits(size, below):
            stated = _with_size(stated, line, size, is_a_part)
            # The size leaves no row in doubt, so the titles above it can go.
            rest = [above for above in rest if _is_plain_row(above, int(size[1]))]
        elif not stated.size and size and not may_be_a_row:
            stated = _with_size(stated, line, size, is_a_part)
        elif not stated.size and (head := _HEAD.match(line.text)):
            stated = _with_size(stated, line, head, is_a_part)
            rest.append(Line(line.number, line.text[head.end() :]))
        elif total := _total(line):
            if stated.mines is None:
                stated = stated._replace(mines=int(total["count"]), are_left=bool(total["left"]))
        elif stated.mines is None and below and not rest and _is_bare_total(line, below[0]):
            stated = stated._replace(mines=int(line.text))
        else:
            rest.append(line)
    return stated, rest


def _total(line: Line) -> re.Match[str] | None:
    matches = (re.fullmatch(_TRIM + form + _TRIM, line.text[:200], re.I) for form in _TOTALS)
    return next(filter(None, matches), None)


def _after_name(line: Line) -> str:
    return re.sub(f"[{FILLER}>`]", "", line.text[:600]).rpartition(":")[2]


def _is_among_rows(lines: list[Line], place: int) -> bool:
    """Whether a row of numbers, just as long, is next to it."""
    beside = lines[max(0, place - 1) : place + 2]
    numbers = f"[0-8.]{{{len(cells_of(lines[place]))}}}"
    return any(re.fullmatch(numbers, cells_of(line)) for line in beside)


def _fits(size: re.Match[str], below: list[Line]) -> bool:
    lengths = [len(re.sub(r"[\s,;|>\"]", "", line.text)) for line in below[:300]]
    width, height = int(size[1]), int(size[2])
    as_rows = 0 < height <= len(below) and width in lengths
    return size[0][0] != "0" and (as_rows or width * height in lengths)


def _is_plain_row(line: Line, width: int) -> bool:
    return bool(re.fullmatch(f"[0-8HXFS.*]{{{width}}}", cells_of(line)))


def _with_size(stated: Stated, line: Line, size: re.Match[str], is_a_part: bool) -> Stated:
    width, height, mines = int(size[1]), int(size[2]), size[3]
    try:
        check_size(width, height)
        check_mine_count(width, height, int(mines or 1), is_a_part)
    except InputError as error:
        raise line.error(str(error)) from None
    if mines:
        return Stated(line, (width, height), int(mines))
    return stated._replace(line=line, size=(width, height))


def _is_bare_total(line: Line, following: Line) -> bool:
    """A short figure above rows that are longer than it."""
    figure = re.fullmatch("[1-9][0-9]{0,4}", line.text)
    is_ruler = line.raw.startswith(" " * 9) or (len(line.text) > 2 and line.text in "012345")
    if is_ruler or not figure:
        return False
    first_word = following.text.partition(" ")[0]
    is_row = len(first_word) == len(line.text) > 2  # Above one with a comment.
    return len(following.text) > len(line.text) + 1 and not is_row

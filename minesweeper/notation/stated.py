"""What the text around a grid says of its size and its mines."""

import re
from typing import NamedTuple

from minesweeper.errors import InputError
from minesweeper.notation.limits import check_mine_count, check_size
from minesweeper.notation.lines import FILLER, Line, cells_of
from minesweeper.phrases import counted

_N = "([0-9]{1,9})"
_SIZE = re.compile(rf"(?i){_N}[x×]{_N}(?:[x×/]{_N})?")
_X_ROW = re.compile(r"(?i)(?=.*[x×])[0-9xf_.*?\W]+")
_HEAD = re.compile(
    rf"(?i)(.{{0,80}}?(?:^|[\s:>\"'`])){_N}[x×]{_N}[x×]{_N}[\s/]+"
    r"(?=[0-8HFXU.?#*_!]+[\s/]|[0-8HFXU.?#*_!]{6,}$|(?:[0-8]|[^\w\s/|]){3,}[\s/])"
)
_TRIM = r"[^\w.?*#]*+[.?*#]{0,2}[^\w.?*#]*+"  # Punctuation, but too little of it to be a row.
_TOTAL = re.compile(
    rf"(?i){_TRIM}(?:(?:total|mines?|bombs?)[\s:=]*(?:mines?|count|total)?(left|remaining)?[\s:=]*{_N}"
    rf"(?: +[a-z]+: *[0-9]+)*|(?:[a-z ]*[0-9]+x[0-9]+,? (?:with )?)?{_N} (?:mines?|bombs?)"
    rf"(?: in total| total| (left|remaining))?|(remaining) (?:mines|bombs)[\s:=]*{_N}){_TRIM}"
)


class Stated(NamedTuple):
    line: Line = Line(1, "")
    size: tuple[int, int] | None = None
    mines: int | None = None
    are_left: bool = False  # The figure leaves out the flags and the shown mines.

    def check_size(self, rows: list[Line]) -> None:
        width, height = self.size or (len(rows[0].text), len(rows))
        if len(rows[0].text) != width:
            cells = counted(len(rows[0].text), "cell")
            raise rows[0].error(f"this row has {cells}, but line {self.line.number} says {width}")
        if len(rows) != height:
            raise self.line.error(f"it says {counted(height, 'row')}, and the file has {len(rows)}")


def from_fields(fields: dict[str, int], line: Line) -> Stated:
    size = (fields["columns"], fields["rows"]) if fields.keys() >= {"columns", "rows"} else None
    return Stated(line, size, fields.get("mines"))


def take_stated(lines: list[Line], x_is_a_cell: bool) -> tuple[Stated, list[Line]]:
    """With the lines that say something else."""
    stated, rest = Stated(), list[Line]()
    x_rows = [line for line in lines[:300] if x_is_a_cell and _X_ROW.fullmatch(_after_name(line))]
    for place, (line, following) in enumerate(zip(lines, [*lines[1:], None], strict=False)):
        size, head = _SIZE.fullmatch(_after_name(line)), _HEAD.match(line.text)
        fits = size and not stated.size and _fits(size, lines[place + 1 :])
        # Where x is a hidden cell, 10x100 may be a row.
        is_row = (
            size and line in x_rows and (x_rows[1:] or _is_among_rows(lines, place)) and not fits
        )
        if not stated.size and (head or (size and not is_row)):
            width, height, mines = size.groups() if size else head.groups()[1:] if head else ()
            stated = _with_size(stated, line, int(width), int(height), mines)
            if fits:  # The size leaves no row in doubt.
                rest = [title for title in rest if _is_plain_row(title, int(width))]
            rest += [Line(line.number, line.text[head.end() :])] if head and not size else []
        elif total := _TOTAL.fullmatch(line.text[:200]):
            left = bool(total[1] or total[4] or total[5])
            if stated.mines is None:
                stated = stated._replace(mines=int(total[2] or total[3] or total[6]), are_left=left)
        elif _is_bare_total(line, following) and not rest and stated.mines is None:
            stated = stated._replace(mines=int(line.text))
        else:
            rest.append(line)
    return stated, rest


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


def _with_size(stated: Stated, line: Line, width: int, height: int, mines: str | None) -> Stated:
    try:
        check_size(width, height)
        check_mine_count(width, height, int(mines or 1))
    except InputError as error:
        raise line.error(str(error)) from None
    return (
        Stated(line, (width, height), int(mines))
        if mines
        else stated._replace(line=line, size=(width, height))
    )


def _is_bare_total(line: Line, following: Line | None) -> bool:
    """A short figure above rows that are longer than it."""
    figure = re.fullmatch("[1-9][0-9]{0,4}", line.text)
    is_ruler = line.raw.startswith(" " * 9) or (len(line.text) > 2 and line.text in "012345")
    if not (figure and following) or is_ruler:
        return False
    first_word = following.text.partition(" ")[0]
    is_row = len(first_word) == len(line.text) > 2  # Above one with a comment.
    return len(following.text) > len(line.text) + 1 and not is_row

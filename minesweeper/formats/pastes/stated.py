"""What the text around a grid says of its shape, its size and its mines."""

import re
from collections import Counter
from typing import NamedTuple

from minesweeper.engine.board_code import CODE_HEAD
from minesweeper.engine.limits import check_mine_count, check_size
from minesweeper.engine.shapes import SHAPES, SQUARE, check_same_shape, read_shape
from minesweeper.errors import InputError
from minesweeper.formats.pastes.lines import FILLER, Line, cells_of, checked
from minesweeper.formats.pastes.signs import Alphabet
from minesweeper.phrases import counted

Size = tuple[int, int]

_N = "([0-9]{1,9})"
_SIZE = re.compile(rf"(?i){_N}[x×]{_N}(?:[x×/]{_N})?")
_HEAD = re.compile(
    r"(?i).{0,80}?(?:^|[\s:>/\"'`])"  # Perhaps after a name,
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

_COLON = "(?:[:=\N{FULLWIDTH COLON}]|%3A)"
_GAP = r"""(?:[^\S\n]|[,;|*_`"'“”]){0,20}+"""
_WORD = r"[^\W\d_](?:[^\W\d]|-(?=\w)){0,40}+"
# At the start of a line or after a chat name. Elsewhere, as in "Nice shape: a heart", it is prose.
_ANY_LINE = re.compile(rf"(?im)(?:^|[:>\]])[^\w\n]{{0,40}}+shape{_GAP}{_COLON}{_GAP}({_WORD})")
_ANY_PREFIX = re.compile(rf"(?i)(?<![a-z])([a-z]++):(?={CODE_HEAD})")
_TITLES = re.compile(
    "(?i)board|code|game|id|seed|mines|minesweeper|puzzle|level|daily|beginner|intermediate|expert"
    "|this|that|it|one|here|try|play"
)


class Stated(NamedTuple):
    line: Line = Line(1, "")
    size: Size | None = None
    mines: int | None = None
    are_left: bool = False  # The figure leaves out the flags and the shown mines.
    is_head: bool = False  # Both are stated as `WxHxM`.

    def check_size(self, rows: list[Line]) -> None:
        width, height = self.size or (len(rows[0].text), len(rows))
        if len(rows[0].text) != width:
            cells = counted(len(rows[0].text), "cell")
            raise rows[0].error(f"this row has {cells}, but line {self.line.number} says {width}")
        if len(rows) != height:
            raise self.line.error(f"it says {counted(height, 'row')}, and the file has {len(rows)}")


def take_stated(
    lines: list[Line], alphabet: Alphabet, is_a_part: bool = False
) -> tuple[Stated, list[Line]]:
    """What the lines state, and the lines that are left."""
    stated = Stated()
    rest: list[Line] = []
    bare = [re.sub(f"[{FILLER}>`]", "", line.text[:600]).rpartition(":")[2] for line in lines]
    signs = f"{alphabet.signs}9"  # Also of labels.
    rows = [cells.upper() for cells in bare if not cells.upper().strip(signs)]
    widths = Counter(map(len, rows))
    x_may_be_a_cell = alphabet.meanings or not any("H" in cells for cells in rows)
    for place, (line, cells) in enumerate(zip(lines, bare, strict=True)):
        below, text = lines[place + 1 :], alphabet.as_written(line.text)
        named_signs = sum(map(line.text.count, alphabet.stand_ins.values()))
        size = _SIZE.fullmatch(alphabet.as_written(cells).rpartition(":")[2])
        # Where x is a hidden cell, 10x100 may be a row. 5x4x3 above four rows of five is none.
        if size and x_may_be_a_cell and cells.upper() in rows and widths[len(cells)] > 1:
            is_true = int(size[1]) in widths and 0 < int(size[2]) <= len(below)
            size = size if is_true else None
        if size and not stated.size:
            stated = _with_size(stated, line, size, is_a_part)
            if sum(len(other.text) for other in below) >= int(size[1]) * int(size[2]):
                # The size leaves no row in doubt, so the titles above it can go.
                row = f"[{re.escape(alphabet.signs)}]{{{size[1]}}}"
                rest = [above for above in rest if re.fullmatch(row, cells_of(above.text))]
        elif not stated.size and (head := _HEAD.match(text)):
            stated = _with_size(stated, line, head, is_a_part)
            rest.append(Line(line.number, line.text[head.end() :]))
        elif named_signs <= 2 and (total := _total(text)):  # More may be a row.
            if stated.mines is None:
                stated = stated._replace(mines=int(total["count"]), are_left=bool(total["left"]))
        elif stated.mines is None and below and not rest and _is_bare_total(line, below[0]):
            stated = stated._replace(mines=int(line.text))
        else:
            rest.append(line)
    return stated, rest


def _total(text: str) -> re.Match[str] | None:
    matches = (re.fullmatch(_TRIM + form + _TRIM, text[:200], re.I) for form in _TOTALS)
    return next(filter(None, matches), None)


def _with_size(stated: Stated, line: Line, size: re.Match[str], is_a_part: bool) -> Stated:
    width, height, mines = int(size[1]), int(size[2]), size[3]
    try:
        check_size(width, height)
        check_mine_count(width, height, int(mines or 1), is_a_part)
    except InputError as error:
        raise line.error(str(error)) from None
    if mines:
        return Stated(line, (width, height), int(mines), is_head=True)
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


def take_shape(text: str, given: str | None = None) -> tuple[str, str]:
    """The shape, and the visible text without its shape line. `given` is that of `--shape`."""
    text = checked(text)
    _refuse_unknown(text)
    name = f"({'|'.join(SHAPES)})(?![a-z])"
    line = rf"shape{_GAP}{_COLON}?{_GAP}\n?{name}"
    # Before a code, a size or a level, as in the title of our screens.
    prefix = rf"(?:(?<![a-z])|(?<=\\n)){name}(?:{_GAP}{_COLON}\W{{0,9}}| )"
    level = "[0-9]+ ?[x×] ?[0-9]|beginner|intermediate|expert"
    found = re.findall(f"(?i){line}|{prefix}(?={level})|edit [-·] {name}", text)
    shapes = list(dict.fromkeys(read_shape("".join(groups)) for groups in found))
    if not shapes:
        return given or SQUARE, text
    if shapes[1:]:
        raise InputError(f"it names two shapes, {shapes[0]} and {shapes[1]}; keep one")
    check_same_shape(given, shapes[0], "its board")
    text = re.sub(rf"(?im)^{_GAP}{line}{_GAP}$", "", text)
    # Rows may follow on the same line, and those are found after a name.
    return shapes[0], re.sub(f"(?i){line}", "Board: ", text)


def _refuse_unknown(text: str) -> None:
    for word in _ANY_LINE.findall(text):
        read_shape(word)
    for match in _ANY_PREFIX.finditer(text):
        word = match[1]
        is_like_a_shape = any(name in word.lower() for name in SHAPES)
        if is_like_a_shape or not (word.istitle() or _TITLES.fullmatch(word)):
            try:
                read_shape(word)
            except InputError as error:
                raise InputError(f"{error}, or put a space between a title and the code") from None

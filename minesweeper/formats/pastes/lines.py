"""Text as numbered lines, with emoji and markup as plain signs, and lines as rows of cells."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.limits import MAX_SIDE
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError, quoted
from minesweeper.phrases import counted

EMPTY = "∅"  # A table's cell with nothing in it.
BARS = "|│║┃"
FILLER = " \t,;\"'"  # What stands between and around cells.
UNSEEN = re.compile("[\ufeff\u200b\x1a\ufe0f\u20e3]")  # The last two make a digit a keycap.
COLOUR_CODE = r"\x1b\[[0-9;]{0,40}m"
TOO_MUCH = f"too much text for one board; sides run from 1 to {MAX_SIDE}"
_MAX_LINE = 40_000  # Room for the code of the largest board.
_MAX_LINES, MAX_TEXT = 2000, 2_000_000
_CONTENT = re.compile(r"""[^\s,;"'\ufeff\u200b\x1a].*""")  # From the first sign that is no filler.
# Markdown's fence. It may name a language, but a word that could be a row is not taken for one.
_FENCE = re.compile(r"```(?:(?![0-9HXUFhxuf]++\s*$)\w*+)\s*")

WHITE, COLOURED = "⬜◻□", "🟦⬛🟩◼■"  # Squares: safe on a board, and in a position hidden or blank.
_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_NAMES = {name: str(digit) for digit, name in enumerate(_DIGITS)}
_NAMES |= dict.fromkeys(("bomb", "boom", "collision"), "*") | {"triangular_flag_on_post": "F"}
_NAMES |= {"white_large_square": "⬜", "question": "?", "grey_question": "?"}
_NAMES |= {"blue_square": "🟦", "black_large_square": "⬛", "green_square": "🟩"}
_EMOJI = str.maketrans("💣💥✱🚩⚑❓❔", "***FF??")
_NAME = re.compile(f":({'|'.join(_NAMES)}):")
_SPOILER = re.compile(r"(?:\|\||>!) ?(\S) ?(?:\|\||!<)")  # Discord's ||1|| and Reddit's >!1!<.
# A forum's or HTML's tags for code, Markdown's backslash, and a terminal's colours.
_MARKUP = re.compile(rf"(?i)\[/?code\]|</?(?:pre|code)>|\\(?=[*#.]|$)|{COLOUR_CODE}")
_BOXED_CELL = re.compile(r"\[([^\]\s])\]")
_BOXED_ROW = re.compile(rf"(?:{_BOXED_CELL.pattern} ?){{3}}")
# Inside a line: <br>, \n, or the ], [ of lists.
_ROW_END = re.compile(r"(?i)<br ?/?>|\\n|[\]}], ?[\[{]")


class Line(NamedTuple):
    number: int
    text: str
    raw: str = ""  # With the spaces around it.

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {cause}")


def split_lines(text: str) -> list[str]:
    # Text that was converted for Windows twice has two CRs in each line end.
    return text[:MAX_TEXT].replace("\r\r\n", "\n").splitlines()


def lines_of(text: str) -> Iterator[Line]:
    """The lines that hold something, one at a time, so that a huge input fails early."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    whole_lines = split_lines(text)
    count = size = 0
    for number, whole in enumerate(whole_lines, 1):
        if not (content := _CONTENT.search(whole)):
            continue
        plain = UNSEEN.sub("", content[0])
        if len(plain) < 8 * MAX_SIDE:  # Normalizing can make a line 18 times as long.
            plain = unicodedata.normalize("NFKC", plain)
        count += 1
        size += len(plain)
        if count > _MAX_LINES or size > MAX_TEXT or len(plain) > _MAX_LINE:
            raise Line(number, "").error(TOO_MUCH)
        if not _FENCE.fullmatch(plain):
            lead = whole[: content.start()]
            indent = " " * (len(lead) - len(lead.rstrip(" \xa0")))
            yield Line(number, plain.strip().rstrip(FILLER), indent + plain)
    if len(text) > MAX_TEXT:
        raise Line(len(whole_lines), "").error(TOO_MUCH)


def plain_signs(line: Line) -> Line:
    text = _NAME.sub(lambda name: _NAMES[name[1]], line.text).translate(_EMOJI)
    text = _SPOILER.sub(r"\1", text)
    if _BOXED_ROW.search(text):
        text = _BOXED_CELL.sub(r"\1", text)
    text = _MARKUP.sub("", text)
    text = _ROW_END.sub(" / ", text).strip()
    return line if text == line.text else Line(line.number, text, text)


def cells_of(line: Line) -> str:
    return re.sub(f"[{FILLER}]", "", line.text).upper()


def read_rows(lines: Iterable[Line], alphabet: str, legend: str) -> list[Line]:
    """Rows of equal length, one upper-case character a cell, with nothing around them."""
    rows: list[Line] = []
    for line in lines:
        cells = cells_of(line)
        if stranger := next((char for char in cells if char not in alphabet), None):
            raise line.error(f"{quoted(stranger)} is not a cell; {legend}")
        if len(cells) > MAX_SIDE or len(rows) == MAX_SIDE:
            raise line.error(f"the board is too large; sides run from 1 to {MAX_SIDE}")
        if rows and len(cells) != len(rows[0].text):
            first = f"line {rows[0].number} has {len(rows[0].text)}"
            raise line.error(f"this row has {counted(len(cells), 'cell')}, but {first}")
        rows.append(Line(line.number, cells))
    return rows


def find_cells(rows: list[Line], wanted: str) -> list[Cell]:
    numbered = enumerate(rows, 1)
    return [(x, y) for y, row in numbered for x, char in enumerate(row.text, 1) if char in wanted]


def counts_around(rows: list[Line], wanted: str, shape_name: str) -> list[list[int]]:
    """For each cell, how many of its neighbours are among `wanted`."""
    shape, width = SHAPES[shape_name], len(rows[0].text)
    hits = [[char in wanted for char in row.text] for row in rows]
    margin = [False] * width
    padded = [row * 3 if shape.wraps else margin + row + margin for row in hits]

    def reached(y: int, dx: float, dy: int) -> list[bool]:
        """What this step leads to from each cell of a row, where rows count from 0."""
        if abs(dx) > width or not (shape.wraps or 0 <= y + dy < len(rows)):
            return margin
        first = width + (ceil(dx) if y % 2 else floor(dx))
        return padded[(y + dy) % len(rows)][first : first + width]

    around = ([reached(y, *step) for step in shape.steps] for y in range(len(rows)))
    return [list(map(sum, zip(*neighbours, strict=True))) for neighbours in around]


def refuse_second_grid(rows: list[Line], lines: list[Line], what: str) -> None:
    """There is one where empty lines cut the rows into blocks of one height."""
    filled = {line.number for line in lines}
    gaps = [
        y
        for y in range(1, len(rows))
        if rows[y].number > rows[y - 1].number and rows[y].number - 1 not in filled
    ]
    heights = {end - begin for begin, end in pairwise([0, *gaps, len(rows)])}
    if gaps and len(heights) == 1 and heights != {1}:
        cause = f"this looks like a second {what}; remove it, or the empty line above it"
        raise rows[gaps[0]].error(cause)


def visible(text: str) -> str:
    return UNSEEN.sub("", re.sub(COLOUR_CODE, "", text))

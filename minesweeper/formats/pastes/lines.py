"""Text as numbered lines, with emoji and markup as plain signs, and lines as rows of cells."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.engine.cell import Cell
from minesweeper.engine.grid import grid_of
from minesweeper.engine.limits import MAX_SIDE
from minesweeper.engine.show import HIDDEN, selector
from minesweeper.engine.sides import Sides, with_border
from minesweeper.errors import InputError, quoted
from minesweeper.phrases import counted

EMPTY = "∅"  # A table's cell with nothing in it.
BARS = "|│║┃"
FILLER = " \t,;\"'"  # What stands between and around cells.
# Such as the two marks that make a digit a keycap, and a terminal's colour codes.
_UNSEEN = re.compile(r"[\ufeff\u200b\x1a\ufe0f\u20e3]|\x1b\[[0-9;]{0,40}m")
TOO_MUCH = f"too much text for one board; sides run from 1 to {MAX_SIDE}"
_MAX_LINE = 40_000  # Room for the code of the largest board.
_MAX_LINES, _MAX_TEXT = 2000, 2_000_000
_CONTENT = re.compile(r"""[^\s,;"'].*""")  # From the first sign that is no filler.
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
# A forum's or HTML's tags for code, and Markdown's backslash.
_MARKUP = re.compile(r"(?im)\[/?code\]|</?(?:pre|code)>|\\(?=[*#.])| ?\\ ?$")
_BOXED_ROW = re.compile(r"(?:\[[^\]\n]\] ?){3,}")
# Inside a line: <br>, \n, or the ], [ of lists.
_ROW_END = re.compile(r"(?i)(?:<br ?/?>|\\n|[\]}], ?[\[{])+")


class Line(NamedTuple):
    number: int
    text: str
    raw: str = ""  # With nothing trimmed off.

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {cause}")


def visible(text: str) -> str:
    """With one kind of line end, and without what takes no room on a screen."""
    # Text that was converted for Windows twice has two CRs in each line end.
    lines = text.replace("\r\r\n", "\n").splitlines()
    return _UNSEEN.sub("", "\n".join(lines)).replace("\xa0", " ")


def checked(text: object) -> str:
    """What is visible of a text that is short enough for a board."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    if len(text) > _MAX_TEXT:
        raise InputError(TOO_MUCH)
    return visible(text)


def lines_of(text: str) -> Iterator[Line]:
    """The lines that hold something, one at a time, so that a huge input fails early."""
    count = size = 0
    for number, raw in enumerate(visible(text[:_MAX_TEXT]).split("\n"), 1):
        if not (content := _CONTENT.search(raw)):
            continue
        plain = content[0]
        if len(plain) < 8 * MAX_SIDE:  # Normalizing can make a line 18 times as long.
            plain = unicodedata.normalize("NFKC", plain)
        count += 1
        size += len(plain)
        if count > _MAX_LINES or size > _MAX_TEXT or len(plain) > _MAX_LINE:
            raise Line(number, "").error(TOO_MUCH)
        if not _FENCE.fullmatch(plain):
            yield Line(number, plain.strip().rstrip(FILLER), raw)


def plain_signs(text: str) -> str:
    """With a slash where a row ends inside a line."""

    def unboxed(row: re.Match[str]) -> str:
        return re.sub(r"\[(.)\]", r"\1", row[0].replace("[ ]", EMPTY))

    text = _NAME.sub(lambda name: _NAMES[name[1]], text).translate(_EMOJI)
    text = _BOXED_ROW.sub(unboxed, _SPOILER.sub(r"\1", text))
    return _ROW_END.sub("/", _MARKUP.sub("", text))


def cells_of(text: str) -> str:
    return re.sub(f"[{FILLER}]", "", text).upper()


def read_rows(lines: Iterable[Line], alphabet: str, legend: str) -> list[Line]:
    """Rows of equal length, one upper-case character a cell, with nothing around them."""
    rows: list[Line] = []
    for line in lines:
        cells = cells_of(line.text)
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


def numbers_in(
    rows: list[Line], wanted: str, shape: str, sides: Sides = ()
) -> Iterator[tuple[Cell, int, int]]:
    """Each number's cell and value, and how many neighbours are `wanted` or past an open side."""
    grid = grid_of(len(rows[0].text), len(rows), shape)
    marked = (bytes(HIDDEN if char in wanted else 0 for char in row.text) for row in rows)
    mask = with_border(grid, grid.pad(marked, 0), sides).translate(selector((HIDDEN,)))
    counts = grid.array(grid.block_sums(grid.lanes(mask)) & grid.lanes(grid.inside) * 0xFF)
    for y, row in enumerate(rows, 1):
        for x, (char, count) in enumerate(zip(row.text, grid.row(counts, y), strict=True), 1):
            if char.isdigit():
                yield (x, y), int(char), count

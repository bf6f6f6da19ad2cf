"""Text as people save it, in any encoding and with any line end. Reading it takes linear time."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.notation.cell import Cell
from minesweeper.notation.limits import MAX_SIDE
from minesweeper.phrases import counted

MAX_TITLE_LINES = 20
MAX_LINE = 40_000  # Room for the code of the largest board.
FILLER = " \t,;\"'"  # What stands between and around cells.
_MAX_LINES, _MAX_TEXT = 2000, 2_000_000
_CONTENT = re.compile(r"""[^\s,;"'\ufeff\u200b\x1a][^\n\r\x85\u2028\u2029]*""")
# Around a paste from a chat. It may name a language, but what may be a row is none.
_FENCE = re.compile(r"```(?:(?![0-9HXUFhxuf]++\s*$)\w*+)\s*")
UNSEEN = re.compile("[\ufeff\u200b\x1a\ufe0f\u20e3]")  # The last two make a digit a keycap.


class Line(NamedTuple):
    number: int
    text: str
    raw: str = ""  # With the spaces around it.

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.number}: {cause}")


def decode(data: bytes) -> str:
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return data.decode("utf-32", "replace")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    head = data[:200]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > 0.9 * len(high_bytes):
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def lines_of(text: str) -> Iterator[Line]:
    """The lines that hold something, one at a time, so that a huge input fails early."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    number, position, size = 1, 0, 0
    for count, match in enumerate(_CONTENT.finditer(text)):
        start, gap = match.start(), (position, match.start())
        number += sum(text.count(end, *gap) for end in "\n\r\x85\u2028\u2029")
        number -= text.count("\r\n", *gap) + text.count("\r\r\n", *gap)
        position, size = match.end(), size + match.end() - start
        if position - start > MAX_LINE:
            raise Line(number, "").error(f"too long; sides run from 1 to {MAX_SIDE}")
        if count > _MAX_LINES or size > _MAX_TEXT:
            raise Line(number, "").error(
                f"too much text for one board; sides run from 1 to {MAX_SIDE}"
            )
        plain = UNSEEN.sub("", match[0])
        plain = unicodedata.normalize("NFKC", plain) if len(plain) < 8 * MAX_SIDE else plain
        if not _FENCE.fullmatch(plain):
            size += max(0, len(plain) - len(match[0]))
            lead = text[max(gap[0], start - 4 * MAX_SIDE) : start]
            indent = " " * (len(lead) - len(lead.rstrip(" \xa0")))
            yield Line(number, plain.strip().rstrip(FILLER), indent + plain)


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


def counts_around(rows: list[Line], wanted: str) -> list[list[int]]:
    """For each cell, how many of those in the 3x3 block around it are among `wanted`."""
    across = []
    for row in rows:
        hits = [0, *(char in wanted for char in row.text), 0]
        across.append(list(map(sum, zip(hits, hits[1:], hits[2:], strict=False))))
    padded = [[0] * len(rows[0].text), *across, [0] * len(rows[0].text)]
    return [list(map(sum, zip(*padded[y : y + 3], strict=True))) for y in range(len(rows))]

"""Text as people save it: any encoding, line end, separator or title."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.notation.limits import MAX_SIDE
from minesweeper.phrases import counted

MAX_TITLE_LINES = 20
MAX_LINE = 40_000  # Room for the code of the largest board.
FILLER = " \t,;\"'"  # What stands between and around cells.


class Line(NamedTuple):
    number: int
    text: str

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
    text = re.sub("\r*\n|[\r\x85\u2028\u2029]", "\n", text) if "\r" in text else text
    number, position = 1, 0
    for match in re.finditer(r"""[^\s,;"'\ufeff\u200b\x1a][^\n]*""", text):
        number += text.count("\n", position, match.start())
        position = match.start()
        if match.end() - position > MAX_LINE:
            raise Line(number, "").error(f"too long; sides run from 1 to {MAX_SIDE}")
        plain = unicodedata.normalize("NFKC", re.sub("[\ufeff\u200b\x1a]", "", match[0]))
        if not re.fullmatch(r"```\w*\s*", plain):  # The fence around a paste from a chat.
            yield Line(number, plain.strip().rstrip(FILLER))


def cells_of(line: Line) -> str:
    return re.sub(f"[{FILLER}]", "", line.text).upper()


def read_rows(lines: Iterable[Line], alphabet: str, legend: str) -> list[Line]:
    """Rows of equal length, one upper-case character a cell."""
    rows: list[Line] = []
    for line in lines:
        cells = cells_of(line)
        if stranger := next((char for char in cells if char not in alphabet), None):
            raise line.error(f"{quoted(stranger)} is not a cell; {legend}")
        _check_separators(line)
        if len(cells) > MAX_SIDE or len(rows) == MAX_SIDE:
            raise line.error(f"the board is too large; sides run from 1 to {MAX_SIDE}")
        if rows and len(cells) != len(rows[0].text):
            first = f"line {rows[0].number} has {len(rows[0].text)}"
            raise line.error(f"this row has {counted(len(cells), 'cell')}, but {first}")
        rows.append(Line(line.number, cells))
    return rows


def _check_separators(line: Line) -> None:
    fields = [field.strip(FILLER) for field in re.split("[,;\t]", line.text)]
    if len(fields) == 1:
        return
    if "" in fields:
        raise line.error(f"cell {fields.index('') + 1} is empty")
    if crowded := next((field for field in fields if len(field) > 1), None):
        raise line.error(f"{quoted(crowded)} stands where one cell should")

"""The .mine position: `WxHxM`, then a row a line."""

import re
from itertools import islice

from minesweeper.errors import InputError
from minesweeper.notation.limits import check_mine_count, check_size
from minesweeper.notation.lines import FILLER, MAX_TITLE_LINES, lines_of, read_rows
from minesweeper.phrases import counted

ALPHABET = "012345678HF?.#"
LEGEND = "use 0-8 for an open cell, H for a hidden one, F for a flag and ? for a shown mine"
_HEADER = r"(?i)([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})\s*[x×/]\s*([0-9]{1,9})"


def read_position(text: str) -> tuple[list[str], int]:
    """The rows and the number of mines."""
    lines = lines_of(text)
    for line in islice(lines, MAX_TITLE_LINES):
        if header := re.fullmatch(_HEADER, re.sub(f"[{FILLER}]", "", line.text)):
            break
    else:
        raise InputError("line 1: a position starts with its size and mines, such as 9x9x10")
    width, height, mines = map(int, header.groups())
    try:
        check_size(width, height)
        check_mine_count(width, height, mines)
    except InputError as error:
        raise line.error(str(error)) from None
    rows = read_rows(lines, ALPHABET, LEGEND)
    if rows and len(rows[0].text) != width:
        cells = counted(len(rows[0].text), "cell")
        raise rows[0].error(f"this row has {cells}, but line {line.number} says {width}")
    if len(rows) != height:
        raise line.error(f"it says {counted(height, 'row')}, and the file has {len(rows)}")
    return [re.sub("[.#]", "H", row.text) for row in rows], mines

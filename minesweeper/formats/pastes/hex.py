"""Finding an MBF board whose bytes are written in hex, and telling it from a grid of digits."""

import re

from minesweeper.engine.layout import Layout
from minesweeper.errors import InputError
from minesweeper.formats.mbf import mbf_layout, stated_length
from minesweeper.formats.pastes.lines import COLOURED, WHITE

_BYTE = r"(?:0x)?[0-9a-f]{2}(?![^\W_])"
_BETWEEN = r"""[\s,;>"']++"""
_RUN = re.compile(rf"(?i)(?<![^\W_])(?<![0-9][:./-]){_BYTE}(?:{_BETWEEN}{_BYTE}){{3,}}+")
_MARK = f"[*.?#_!HXUS💣💥🚩⚑{WHITE}{COLOURED}]"
# A grid looks like hex only where its cells stand in pairs. Its mines or hidden cells then show
# in another pair, or alone at the end of a row.
_CELLS = re.compile(
    rf"(?im)(?<![^\s,;])(?:[0-9F]{_MARK}|{_MARK}[0-9F]|[*H]{_MARK}|{_MARK}[*H])(?![^\s,;])"
    r"|[0-9F] [*H💣] *$"
)
_POSITION_HEAD = re.compile(r"(?i)\b2x[0-9]")


def hex_boards(text: str) -> list[bytes]:
    """The runs of bytes that begin as an MBF board does, whole or not."""
    runs = _RUN.findall(text)
    if not runs or _CELLS.search(text):
        return []
    found = (bytes.fromhex(re.sub(f"(?i)0x|{_BETWEEN}", "", run)) for run in runs)
    # A position two cells wide may have only numbers and flags, but then its head says so.
    is_wanted = _is_whole if _POSITION_HEAD.search(text) else _may_be_mbf
    return list(dict.fromkeys(filter(is_wanted, found)))


def _may_be_mbf(data: bytes) -> bool:
    width, height, mines = data[0], data[1], int.from_bytes(data[2:4])
    are_inside = all(x < width for x in data[4::2]) and all(y < height for y in data[5::2])
    return _is_whole(data) or (0 < mines < width * height and are_inside)


def _is_whole(data: bytes) -> bool:
    return len(data) == stated_length(data) > 4


def read_hex(boards: list[bytes]) -> Layout:
    data = boards[0]
    if not _is_whole(data):
        raise InputError(
            "this MBF board in hex is cut off or damaged: "
            f"it should have {stated_length(data)} bytes, not {len(data)}; copy it again"
        )
    if len(boards) > 1:
        raise InputError("there is a second MBF board in hex; give one at a time")
    return mbf_layout(data)

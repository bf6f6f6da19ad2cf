"""Rows read straight from the pages of an SQLite file, for where its trees lead nowhere.

The format is at sqlite.org/fileformat.html. A page lists its cells after a short head. A cell of a
table has a row id and a record; one of an index, or of a table without row ids, only a record.
"""

from collections.abc import Callable, Iterable
from struct import error as struct_error
from struct import unpack_from
from typing import Any

Row = tuple[Any, ...]

_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE = 4096
_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH, _TABLE_BRANCH = 13, 10, 2, 5
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # Of the types that are no text.
_UNREADABLE = (IndexError, ValueError, struct_error)


def stated_version(image: bytearray) -> int:
    return int.from_bytes(image[60:64]) if image.startswith(_MAGIC) else 0


def mend_head(image: bytearray) -> int:
    """Cut off a part of a page, and write the file's head anew. Returns the page size."""
    size = int.from_bytes(image[16:18])
    # A stated size is believed if the second page, which is always a tree's, begins where it says.
    if size < 512 or size.bit_count() != 1 or not image.startswith((b"\x0d", b"\x05"), size):
        size = _USUAL_PAGE
    del image[len(image) - len(image) % size :]
    if image:
        # No log, no stated length, no free pages, the current schema format, and UTF-8.
        head = _MAGIC + size.to_bytes(2) + bytes([1, 1, 0, 64, 32, 32])
        image[:100] = (head + bytes(23) + b"\4" + bytes(11) + b"\1").ljust(100, b"\0")
    return size


def rows_in(
    image: bytearray, size: int, start: int, wanted: Callable[[Row, Row], bool]
) -> list[Row]:
    """The rows of the page at `start`, if they are `wanted` by the first and the last of them."""
    page = bytes(image[start : start + size])
    kinds = (_TABLE_LEAF, _INDEX_LEAF, _INDEX_BRANCH)
    # Where the byte that tells the kind is wrong, the cells may well be right.
    for kind in [page[0]] if page[0] in (*kinds, _TABLE_BRANCH) else kinds:
        at, count = 12 if kind == _INDEX_BRANCH else 8, int.from_bytes(page[3:5])
        if kind == _TABLE_BRANCH or not 0 < 6 * count < size:
            continue
        cells = unpack_from(f">{count}H", page, at)
        ends = _rows(image, page, kind, (cells[0], cells[-1]))
        if len(ends) == 2 and not wanted(*ends):
            return []
        if 2 * len(rows := _rows(image, page, kind, cells)) > count or page[0] == kind:
            return rows
    return []


def _rows(image: bytearray, page: bytes, kind: int, cells: Iterable[int]) -> list[Row]:
    rows = []
    for at in cells:
        try:
            length, at = _varint(page, at + 4 * (kind == _INDEX_BRANCH))
            if kind == _TABLE_LEAF:  # The row id stands for the first column.
                key, at = _varint(page, at)
                rows.append((key, *_record(_payload(image, page, at, length, True))[1:]))
            else:
                rows.append(_record(_payload(image, page, at, length, False)))
        except _UNREADABLE:
            continue
    return rows


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits a byte, while the top bit is set. Returns where it ends too."""
    value = 0
    for end in range(at + 1, at + 9):
        value = value << 7 | data[end - 1] & 0x7F
        if data[end - 1] < 0x80:
            return value, end
    raise ValueError


def _payload(image: bytearray, page: bytes, at: int, length: int, table: bool) -> bytes:
    """A long one goes on in a chain of pages, each of which begins with the next one's number."""
    size = len(page)
    most, least = size - 35 if table else (size - 12) * 64 // 255 - 23, (size - 12) * 32 // 255 - 23
    if length <= most:
        return page[at : at + length]
    local = least + (length - least) % (size - 4)
    local = local if local <= most else least
    payload, link = bytearray(page[at : at + local]), page[at + local : at + local + 4]
    while len(payload) < length:
        start = (int.from_bytes(link) - 1) * size
        if length > len(image) or not 0 < start < len(image):
            raise ValueError
        link = bytes(image[start : start + 4])
        payload += image[start + 4 : start + size]
    return bytes(payload[:length])


def _record(data: bytes) -> Row:
    """A list of types, and then their values. We store only whole numbers and text."""
    head, at = _varint(data, 0)
    values: list[object] = []
    end = head
    while at < head:
        kind, at = (data[at], at + 1) if data[at] < 0x80 else _varint(data, at)
        start, end = end, end + (_WIDTHS[kind] if kind < 13 else (kind - 13) // 2)
        if kind >= 13:
            values.append(data[start:end].decode())
        elif kind >= 8:
            values.append(kind - 8)
        else:
            values.append(int.from_bytes(data[start:end], signed=True) if kind else None)
    if end != len(data) or not values:
        raise ValueError
    return tuple(values)

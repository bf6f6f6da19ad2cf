"""The board code `WxH:x,y,m<hex>`, which is the game ID of Simon Tatham's Mines."""

import re
from hashlib import sha1
from itertools import islice

from minesweeper.errors import InputError, quoted
from minesweeper.notation.layout import Layout
from minesweeper.notation.limits import check_size
from minesweeper.notation.lines import MAX_TITLE_LINES, lines_of

_HEAD = r"(?i)([0-9]{1,9}) ?[x×] ?([0-9]{1,9})((?:n[0-9]{1,9})?[a-z]?(?:[xy][0-9]+)*) ?([:#])"
_BODY = r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)(.*)"
_MAX_LINES, _LONGEST = 1000, 20_000  # The longest code, wrapped by a narrow window.


def looks_like_code(text: str) -> bool:
    """Whether a line near the top is a code, rather than a title such as `9x9: my best`."""
    body = r"(?:\s*[0-9]+\s*[,;\t]|\s*[mu]?[0-9a-f]{4}|[mu]?[0-9a-f]*$|[mu][0-9a-f]+\s|r[0-9])"
    head = islice(lines_of(text), MAX_TITLE_LINES)
    return any(re.match(_HEAD + body, _from_its_start(line.text)) for line in head)


def _from_its_start(text: str) -> str:
    """A code may follow other words, or the `#` of a link. Nothing is fetched."""
    if "%" in text:
        text = re.sub("%([0-9A-Fa-f]{2})", lambda code: chr(int(code[1], 16)), text)
    found = re.search(r"(?i)(?<![0-9A-Za-z])[0-9]{1,9}x[0-9]{1,9}[0-9a-z]{0,20}[:#]\S", text)
    return text[found.start() :] if found else text


def read_code(text: str) -> Layout:
    head, body = _split(text)
    width, height = int(head[1]), int(head[2])
    check_size(width, height)
    if head[4] == "#" or body.startswith("r"):
        raise InputError("this is a random seed and holds no layout; copy the game ID instead")
    match = re.fullmatch(_BODY, body)
    assert match  # Every part is optional.
    digits, needed = match[4], -(-width * height // 4)
    if stranger := re.search("[^0-9a-f]", digits):
        raise InputError(f"{quoted(stranger[0])} does not belong in a board code")
    if len(digits) != needed:
        raise InputError(
            f"a {width}x{height} code has {needed} hex digits, and this one has {len(digits)}"
        )
    bitmap = bytes.fromhex(digits + "0" * (needed % 2))
    if match[3] == "m":
        bitmap = _mask(bitmap, width * height, halves=(1, 0))
    bits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"[: width * height]
    mines = [(i % width + 1, i // width + 1) for i, bit in enumerate(bits) if bit == "1"]
    stated = re.match("n([0-9]+)", head[3].lower())
    if stated and int(stated[1]) != len(mines):
        raise InputError(f"the code says {stated[1]} mines, but it holds {len(mines)}")
    start = (int(match[1]) + 1, int(match[2]) + 1) if match[1] else None
    return Layout(width, height, mines, start)


def _split(text: str) -> tuple[re.Match[str], str]:
    """The size and the rest, which may have been wrapped over several lines."""
    head, body = None, ""
    for line in islice(lines_of(text), _MAX_LINES):
        found = re.match(_HEAD, own := _from_its_start(line.text))
        if found and head:
            raise line.error("a second board code; a file holds one board")
        if found:
            head, body = found, own[found.end() :]
        elif head:
            body += f" {line.text}"
    if not head:
        raise InputError("a board code looks like 9x9:4,2,m8f59d6b4bd4d78f428da8")
    needed, code = -(-int(head[1]) * int(head[2]) // 4), ""
    for word in re.sub("[\"'`<>()]", " ", re.sub("[;\t]", ",", body[:_LONGEST])).lower().split():
        if len(code.rpartition(",")[2].lstrip("mu")) >= needed and not re.fullmatch(
            "(?=.*[0-9])[0-9a-f]{4,}|,.*", word
        ):
            break  # Other words follow a code that is whole.
        code += word
    return head, code.rstrip(".!")


def write_code(layout: Layout) -> str:
    cells = layout.width * layout.height
    bitmap = bytearray(-(-cells // 8))
    for x, y in layout.mines:
        byte, bit = divmod((y - 1) * layout.width + x - 1, 8)
        bitmap[byte] |= 0x80 >> bit
    digits = _mask(bytes(bitmap), cells, halves=(0, 1)).hex()[: -(-cells // 4)]
    start = f"{layout.start[0] - 1},{layout.start[1] - 1}," if layout.start else ""
    return f"{layout.width}x{layout.height}:{start}m{digits}"


def _mask(bitmap: bytes, cells: int, halves: tuple[int, int]) -> bytes:
    """XOR each half, in the order given, with a hash of the other."""
    parts = [bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]]
    for half in halves:
        target, seed = parts[half], parts[1 - half]
        stream = b"".join(
            sha1(seed + b"%d" % block, usedforsecurity=False).digest()
            for block in range(len(target) // 20 + 1)
        )
        parts[half] = bytes(a ^ b for a, b in zip(target, stream, strict=False))
        parts[1] = parts[1][:-1] + bytes([parts[1][-1] & (0xFF << (-cells % 8))])
    return parts[0] + parts[1]

"""The board code `WxH:x,y,m<hex>`, which is the game ID of Simon Tatham's Mines.

The code of another shape than the square has its name in front, as in `hex:`.
"""

import re
from hashlib import sha1
from math import ceil

from minesweeper.engine.layout import Layout
from minesweeper.engine.limits import check_size
from minesweeper.engine.shapes import SQUARE, read_shape
from minesweeper.errors import InputError, quoted

NOT_A_CODE = "a board code looks like 9x9:4,2,m8f59d6b4bd4d78f428da8"
CODE_HEAD = (
    "(?P<width>[0-9]{1,9}) ?[x×] ?(?P<height>[0-9]{1,9})"
    "(?:n(?P<mines>[0-9]{1,9}))?"
    "[a-z]?(?:[xy][0-9]+)*"  # Tatham's other parameters, which say nothing about the layout.
    " ?(?P<mark>[:#])"
)
_CODE = CODE_HEAD + "(?:(?P<x>[0-9]{1,9}),(?P<y>[0-9]{1,9}),)?(?P<mask>[mu]?)(?P<digits>.*)"


def digits_needed(width: int, height: int) -> int:
    return ceil(width * height / 4)


def read_code(code: str) -> Layout:
    shape = SQUARE
    if named := re.match("(?i)([a-z]+):", code):
        shape, code = read_shape(named[1]), code[named.end() :]
    match = re.fullmatch(_CODE, code.lower())
    if not match:
        raise InputError(NOT_A_CODE)
    width, height, digits = int(match["width"]), int(match["height"]), match["digits"]
    check_size(width, height)
    if match["mark"] == "#" or code.startswith("r", match.end("mark")):
        raise InputError("this is a random seed and holds no layout; copy the game ID instead")
    if stranger := re.search("[^0-9a-f]", digits):
        raise InputError(f"{quoted(stranger[0])} does not belong in a board code")
    needed = digits_needed(width, height)
    if len(digits) != needed:
        raise InputError(
            f"a {width}x{height} code has {needed} hex digits, and this one has {len(digits)}"
        )
    bitmap = bytes.fromhex(digits.ljust(needed + needed % 2, "0"))
    if match["mask"] == "m":
        bitmap = _mask(bitmap, width * height, halves=(1, 0))
    bits = f"{int.from_bytes(bitmap):0{8 * len(bitmap)}b}"[: width * height]
    mines = [(i % width + 1, i // width + 1) for i, bit in enumerate(bits) if bit == "1"]
    if match["mines"] and int(match["mines"]) != len(mines):
        raise InputError(f"the code says {match['mines']} mines, but it holds {len(mines)}")
    start = (int(match["x"]) + 1, int(match["y"]) + 1) if match["x"] else None
    return Layout(width, height, mines, start, shape)


def write_code(layout: Layout) -> str:
    cells = layout.width * layout.height
    bitmap = bytearray(ceil(cells / 8))
    for x, y in layout.mines:
        byte, bit = divmod((y - 1) * layout.width + x - 1, 8)
        bitmap[byte] |= 0x80 >> bit
    digits = _mask(bytes(bitmap), cells, halves=(0, 1)).hex()
    digits = digits[: digits_needed(layout.width, layout.height)]
    start = f"{layout.start[0] - 1},{layout.start[1] - 1}," if layout.start else ""
    shape = "" if layout.shape == SQUARE else f"{layout.shape}:"
    return f"{shape}{layout.width}x{layout.height}:{start}m{digits}"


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

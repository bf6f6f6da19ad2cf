"""Positions that were copied from our own screens."""

import re

from minesweeper.errors import InputError
from minesweeper.notation.cell import LABELS
from minesweeper.notation.lines import Line

Copied = tuple[list[Line], int | None]  # The rows, and the mines that it says are left.

_SCREEN_ROW = re.compile(r"[0-9A-Z]{1,3} \| (.*) \|")
_TILE_ROW = re.compile(r"(?:[0-9]{1,3} )?[│|]([^│|]+)[│|].*")  # Between a ruler and the counters.
_TILES = str.maketrans("∙.■#?⚑✱ ", "HHHHHF*0")


def text_screen(lines: list[Line]) -> Copied | None:
    """The last board that text play printed during a game."""
    matches = [_SCREEN_ROW.fullmatch(line.text) for line in lines]
    lefts = [re.fullmatch(r"Mines left: (-?[0-9]{1,9})", line.text) for line in lines]
    ends = [n for n in range(1, len(lines)) if lefts[n] and matches[n - 1]]
    end = ends[-1] if ends else max((n + 1 for n, match in enumerate(matches) if match), default=0)
    first = next((n + 1 for n in reversed(range(end)) if not matches[n]), 0)
    names = [line.text.split()[0] for line in lines[first:end]]
    numbered = all(name in (str(n), LABELS[n - 1 : n]) for n, name in enumerate(names, 1))
    cut_short = not ends and any("|" in line.text for line in lines[end : end + 1])
    if not (end and first and numbered) or cut_short:
        return None
    bodies = [match[1] for match in matches[first:end] if match]
    words = lines[first - 1].text.split()  # A prompt may come before the labels.
    labels = words[words.index("1") if "1" in words else 0 :] or ["1"]
    pitch = len(labels[-1]) + 1
    if any(len(body) != pitch * len(labels) - 1 for body in bodies):
        return None
    cells = [body[pitch - 2 :: pitch] for body in bodies]
    signs = set("".join(cells)).difference("12345678")
    if signs <= set(". ?*") and signs & set(". "):
        table = str.maketrans(". ?", "H0F")
    elif signs <= set("*0M#") and ends:
        table = str.maketrans("*M#", "HF*")
    else:
        return None
    rows = [
        Line(line.number, row.translate(table))
        for line, row in zip(lines[first:end], cells, strict=True)
    ]
    left = lefts[end] if ends else None
    return rows, int(left[1]) if left else None


def full_screen(lines: list[Line]) -> Copied | None:
    """A game on tiles of one row, which is told by its cursor or its hidden cells."""
    found = [(line, match[1]) for line in lines if (match := _TILE_ROW.fullmatch(line.text))]
    tiles, text = "".join(body for _, body in found), "\n".join(line.text for line in lines)
    has_cursor = tiles.count("[") == 1 and re.search(r"\[.\]", tiles) and "0" not in tiles
    if not ("∙" in tiles or (has_cursor and re.search(r"\bMines -?[0-9]+ ", text))):
        return None
    if re.search(r"[▴▾◂▸]|[-─] [\^v<] [0-9]|[0-9] > ?[-+]", text):
        raise InputError("this screen shows only a part of its board")
    bodies = [re.sub(r"[\[\]]", " ", body) for _, body in found]
    is_plain = len(set(map(len, bodies))) == 1 and not tiles.strip("12345678∙.■#?⚑F✱* []")
    places = {x for body in bodies for x, sign in enumerate(body) if sign != " "}
    pitches = [n for n in (2, 3) if len(bodies[0]) % n == 3 - n and {x % n for x in places} == {1}]
    if not (is_plain and len(pitches) == 1):
        raise found[0][0].error("copy a game in play, on its smallest tiles, with no hint or odds")
    rows = [
        Line(line.number, body[1 :: pitches[0]].translate(_TILES))
        for (line, _), body in zip(found, bodies, strict=True)
    ]
    left = re.search(r"\bMines (-?[0-9]{1,9}) ", text)
    return rows, int(left[1]) if left else None

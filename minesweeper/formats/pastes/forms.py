"""Forms that say where their cells are: nested lists, `.board` files and our own screens."""

import re
from collections.abc import Iterator
from itertools import takewhile
from math import ceil

from minesweeper.engine.cell import LABELS
from minesweeper.engine.limits import MAX_SIDE
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.lines import WHITE, Line, cells_of, plain_signs
from minesweeper.formats.pastes.signs import Alphabet, UnclearSignsError
from minesweeper.formats.pastes.stated import Stated, take_stated

Form = tuple[Stated, list[Line]]  # What it says about its grid, and the rows.

_ARRAY_START = re.compile(r"\[\s*+(?=\[\s*+-?[0-9]++(?:\.0?)?[\s,\]])")  # The first [ of [[0, 1.
_ARRAY_END = re.compile(r"\][\s,]*+\]")
# In a .board file, ❌ is a wrong flag, which hides a safe cell.
_VIEW = str.maketrans(dict.fromkeys(f"U?#{WHITE}❌", "H") | dict.fromkeys("X@", "*"))
_SCREEN_ROW = re.compile(r"[0-9A-Z]{1,3} \| ([^|]*) \|")
_TILE_ROW = "(?:[0-9]{{1,3}} )?[{0}]([^{0}]+)[{0}].*"  # Between a ruler and the counters.
_RULER = re.compile(r"(?m)^[┌+][ ╌~]*[0-9]")
# By the columns from one tile to the next: what a row's length leaves over.
_PITCHES = {2: 1, 3: 0, 4: 0}
_TILES = str.maketrans("∙.■#?⚑✱ ", "HHHHHF*0")
_MORE_BOARD = re.compile(r"[▴▾◂▸]|[-─] [\^v<] [0-9]|[0-9] > ?[-+]")  # The arrows on a frame.


def nested_lists(lines: list[Line], alphabet: Alphabet, signs: dict[str, str]) -> Form | None:
    """`signs` gives our sign for each number that is no count of mines."""
    text = "\n".join(line.text for line in lines)
    if not (start := _ARRAY_START.search(text)):
        return None
    place = text.count("\n", 0, start.end())
    if not (end := _ARRAY_END.search(text, start.end())):
        raise lines[place].error("this array has no end")
    if "[[" in text[end.end() :]:
        raise lines[place].error("a second array follows this one")
    table = {digit: digit for digit in "012345678"} | signs
    rows = []
    for piece in text[start.end() : end.start()].split("]")[: MAX_SIDE + 1]:
        before, _, row = piece.partition("[")
        place += before.count("\n")
        values = re.sub(r"\.0?(?![0-9])|,", " ", row).split()  # NumPy may write 1 as 1. or 1.0.
        strangers = (value for value in values if value not in table)
        if stranger := before.strip(", \n") or next(strangers, ""):
            known = " and ".join(signs)
            cause = f"{quoted(stranger)} is not a cell; this array may hold 0 to 8 and {known}"
            raise UnclearSignsError(lines[place], cause, "9" if stranger == "9" else "")
        rows.append(Line(lines[place].number, "".join(table[value] for value in values)))
        place += row.count("\n")
    stated, _ = take_stated(lines, alphabet)
    return stated, rows


def board_file(lines: list[Line], section: str) -> Form | None:
    """A section of Metasweeper's `.board`."""
    if not any("MINESWEEPER-BOARD" in line.text.upper() for line in lines[:20]):
        return None
    fields = {}
    for line in lines:
        if field := re.fullmatch(r"(rows|columns|mines)\W+([0-9]{1,9})", line.text.lower()):
            fields[field[1]] = int(field[2])
    size = (fields["columns"], fields["rows"]) if fields.keys() >= {"columns", "rows"} else None
    names = [cells_of(line.text).lower() for line in lines]
    if f"[{section}]" not in names:
        holds = "mines" if section == "real" else "position"
        raise InputError(f"this .board file has no [{section}] section, so it holds no {holds}")
    below = lines[names.index(f"[{section}]") + 1 :]
    inside = takewhile(lambda line: not line.text.startswith(("[", "```")), below)
    table = _VIEW if section == "view" else {}
    rows = [Line(line.number, plain_signs(line.text).upper().translate(table)) for line in inside]
    if not rows:
        raise InputError(f"the [{section}] section of this .board file is empty")
    return Stated(lines[0], size, fields.get("mines")), rows


def text_screen(lines: list[Line], shape: str) -> Form | None:
    """The last board that text play printed during a game."""
    matches = [_SCREEN_ROW.fullmatch(line.text) for line in lines]
    lefts = [re.fullmatch(r"Mines left: (-?[0-9]{1,9})", line.text) for line in lines]
    ends = [n for n in range(1, len(lines)) if lefts[n] and matches[n - 1]]
    after_last_row = max((n + 1 for n, match in enumerate(matches) if match), default=0)
    end = ends[-1] if ends else after_last_row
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
    half = ceil(pitch / 2)
    if all(len(body) == 2 * half * len(labels) - 1 + half for body in bodies):
        pitch, bodies = 2 * half, _unstaggered(bodies, half, shape)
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
    return _screen(lines[first:end], cells, table, lefts[end] if ends else None)


def _screen(
    lines: list[Line], cells: list[str], table: dict[int, int], left: re.Match[str] | None
) -> Form:
    rows = [Line(line.number, row.translate(table)) for line, row in zip(lines, cells, strict=True)]
    return Stated(mines=int(left[1]) if left else None, are_left=True), rows


def _unstaggered(bodies: list[str], half: int, shape: str) -> list[str]:
    """Without the `half` columns by which even rows lie to the right."""
    if not SHAPES[shape].is_staggered:
        fitting = next(name for name in SHAPES if SHAPES[name].is_staggered)
        raise InputError(
            f"these rows are offset, and those of a {shape} board are not; "
            f"put a line such as `shape: {fitting}` above them"
        )
    return [body[half:] if y % 2 else body[:-half] for y, body in enumerate(bodies)]


def _tile_readings(bodies: list[str], shape: str) -> Iterator[list[str]]:
    """The rows, for each width of tile at which every sign is in a tile's second column."""
    is_staggered = SHAPES[shape].is_staggered
    for pitch in (2, 4) if is_staggered else (2, 3):
        rows = _unstaggered(bodies, pitch // 2, shape) if is_staggered and bodies[1:] else bodies
        places = {x % pitch for row in rows for x, sign in enumerate(row) if sign != " "}
        if len(rows[0]) % pitch == _PITCHES[pitch] and places == {1}:
            yield [row[1::pitch] for row in rows]


def full_screen(lines: list[Line], shape: str) -> Form | None:
    """A game on tiles of one row, which is told by its cursor or its hidden cells."""
    wraps = SHAPES[shape].wraps
    tile_row = re.compile(_TILE_ROW.format("╎:" if wraps else "│|"))
    found = [line for line in lines if tile_row.fullmatch(line.text)]
    bodies = [tile_row.sub(r"\1", line.text) for line in found]
    tiles, text = "".join(bodies), "\n".join(line.text for line in lines)
    left = re.search(r"\bMines (-?[0-9]{1,9}) ", text)
    has_cursor = tiles.count("[") == 1 and re.search(r"\[.\]", tiles) and "0" not in tiles
    if not ("∙" in tiles or (has_cursor and left)):
        return None
    if _MORE_BOARD.search(text):
        raise InputError("this screen shows only a part of its board")
    if wraps and _RULER.search(text):
        raise InputError("this board may have been slid; copy it with no numbers on its frame")
    bodies = [re.sub(r"[\[\]]", " ", body) for body in bodies]
    is_plain = len(set(map(len, bodies))) == 1 and not tiles.strip("12345678∙.■#?⚑F✱* []")
    readings = list(_tile_readings(bodies, shape))
    if not (is_plain and len(readings) == 1):
        raise found[0].error(
            "copy a game in play with its title, on its smallest tiles, with no hint or odds"
        )
    return _screen(found, readings[0], _TILES, left)

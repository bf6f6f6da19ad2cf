"""Forms that say by themselves where their cells are: arrays, `.board` files and our own
screens."""

import re
from itertools import takewhile

from minesweeper.errors import InputError, quoted
from minesweeper.notation.lines import Line, cells_of
from minesweeper.notation.signs import WHITE, plain_signs

_VIEW = str.maketrans(f"U?#X@{WHITE}❌", "HHH**HH")  # A wrong flag hides a safe cell.
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SCREEN_ROW = re.compile(r"[0-9A-Z]{1,3} \| (.*) \|")


def array_rows(lines: list[Line], signs: dict[str, str]) -> list[Line] | None:
    """Nested lists of numbers. `signs` says what those stand for that are no counts."""
    text = "\n".join(line.text for line in lines)
    found = re.search(r"\[\s*+(?=\[\s*+-?[0-9]++[\s,\]])", text)
    if not found:
        return None
    end, rows = re.compile(r"\][\s,]*+\]").search(text, found.end()), list[Line]()
    place = text.count("\n", 0, found.end())
    if not end or "[[" in text[end.end() :]:
        raise lines[place].error(
            "a second array follows this one" if end else "this array has no end"
        )
    for piece in text[found.end() : end.start()].split("]")[:1000]:
        before, _, row = piece.partition("[")
        place += before.count("\n")
        values = row.replace(",", " ").split()
        if odd := before.strip(", \n") or next(
            (v for v in values if v not in signs and v not in list("012345678")), ""
        ):
            known = " and ".join(signs)
            raise lines[place].error(
                f"{quoted(odd)} is not a cell; this array may hold 0 to 8 and {known}"
            )
        rows.append(Line(lines[place].number, "".join(signs.get(value, value) for value in values)))
        place += row.count("\n")
    return rows


def board_file(lines: list[Line], section: str) -> tuple[list[Line], dict[str, int]] | None:
    """A section of Metasweeper's `.board`, with the sizes that its head states."""
    if not any("MINESWEEPER-BOARD" in line.text.upper() for line in lines[:20]):
        return None
    fields = (
        re.fullmatch(r"(rows|columns|mines)\W+([0-9]{1,9})", line.text.lower()) for line in lines
    )
    stated = {field[1]: int(field[2]) for field in fields if field}
    names = [cells_of(line).lower() for line in lines]
    if f"[{section}]" not in names:
        holds = "mines" if section == "real" else "position"
        raise InputError(f"this .board file has no [{section}] section, so it holds no {holds}")
    rows = takewhile(
        lambda line: not line.text.startswith(("[", "```")),
        lines[names.index(f"[{section}]") + 1 :],
    )
    plain = [line._replace(text=cells_of(plain_signs(line))) for line in rows]
    return [
        r._replace(text=r.text.translate(_VIEW)) if section == "view" else r for r in plain
    ], stated


def own_screen(lines: list[Line]) -> tuple[list[Line], int | None] | None:
    """The last board that our text play printed during a game, and the mines that it says are
    left."""
    matches = [_SCREEN_ROW.fullmatch(line.text) for line in lines]
    lefts = [re.fullmatch(r"Mines left: (-?[0-9]{1,9})", line.text) for line in lines]
    ends = [n for n in range(1, len(lines)) if lefts[n] and matches[n - 1]]
    end = ends[-1] if ends else max((n + 1 for n, match in enumerate(matches) if match), default=0)
    first = next((n + 1 for n in reversed(range(end)) if not matches[n]), 0)
    names = [line.text.split()[0] for line in lines[first:end]]
    numbered = all(
        name in (str(n), _LETTERS[n - 10 : n - 9] * (n > 9)) for n, name in enumerate(names, 1)
    )
    cut_short = not ends and any("|" in line.text for line in lines[end : end + 1])
    if not (end and first and numbered) or cut_short:
        return None
    labels, bodies = (
        lines[first - 1].text.split(),
        [match[1] for match in matches[first:end] if match],
    )
    labels = labels[labels.index("1") if "1" in labels else 0 :] or [
        "1"
    ]  # A prompt may come first.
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

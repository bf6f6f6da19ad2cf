"""Forms that say by themselves where their cells are: arrays and `.board` files."""

import re
from itertools import takewhile

from minesweeper.errors import InputError, quoted
from minesweeper.notation.lines import Line, cells_of
from minesweeper.notation.signs import WHITE, plain_signs

# ❌ is a wrong flag, which hides a safe cell.
_VIEW = str.maketrans(dict.fromkeys(f"U?#{WHITE}❌", "H") | dict.fromkeys("X@", "*"))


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

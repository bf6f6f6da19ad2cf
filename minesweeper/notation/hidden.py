"""Which sign of a pasted position is a hidden cell, and which a blank.

Where two readings are possible the text is refused, with the `--signs` that would settle it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from minesweeper.errors import InputError, quoted
from minesweeper.notation.foreign import Signs
from minesweeper.notation.lines import Line, counts_around
from minesweeper.notation.row import EMPTY
from minesweeper.notation.signs import COLOURED, WHITE

LEGEND = "use 0-8 for an open cell, H for a hidden one, F for a flag and * for a shown mine"
HIDDEN = f"HXU#?{WHITE}"
HIDDEN_OR_BLANK = f"._{COLOURED}"
_HIDDEN_UNDER_A_HEAD = set("H.#")  # The .mine format lets these mix.


class Context(NamedTuple):
    head_mines: int | None  # The M of a `WxHxM` head, under which `?` is a shown mine.
    given: Signs


def in_our_signs(rows: list[Line], context: Context) -> list[Line]:
    """With `H`, `F`, `*` and digits alone."""
    counts = Counter("".join(row.text for row in rows))
    table = {"!": "F", EMPTY: "0"}
    if context.head_mines:
        table["?"] = "*"
    hidden = [sign for sign in counts if sign in HIDDEN and sign not in table]
    either = [sign for sign in counts if sign in HIDDEN_OR_BLANK]
    has_blanks = "0" in counts or EMPTY in counts

    def unclear(signs: list[str], doubt: str) -> InputError:
        return _refusal(rows, signs, doubt, has_blanks, context.given)

    blank = either.pop() if hidden and len(either) == 1 and not has_blanks else ""
    hidden += either
    if hidden[1:] and not (context.head_mines and _HIDDEN_UNDER_A_HEAD.issuperset(hidden)):
        raise unclear([*hidden, *blank], "could each be a hidden cell")
    if hidden == ["_"] and not has_blanks:
        raise unclear(hidden, "could be a hidden cell or a blank")
    if context.head_mines and counts["?"] > context.head_mines and set(hidden) - {"H"}:
        raise unclear(["?", *hidden, *blank], "could each be a hidden cell")
    if not context.head_mines:
        _check_it_is_a_position(rows, hidden)
    table |= dict.fromkeys(hidden, "H") | dict.fromkeys(blank, "0")
    plain = _translated(rows, table)
    if blank and (not is_flooded(plain) or _has_a_rival(rows, table, hidden[0], blank)):
        raise unclear([*hidden, blank], "could each be a hidden cell")
    if EMPTY in counts and ("0" in counts or not is_flooded(plain)):
        row = next(row for row in rows if EMPTY in row.text)
        raise row.error(f"cell {row.text.index(EMPTY) + 1} is empty; {LEGEND}")
    return plain


def _check_it_is_a_position(rows: list[Line], hidden: list[str]) -> None:
    cells = "".join(row.text for row in rows)
    if set(hidden).isdisjoint(HIDDEN) and ("*" in cells or not (hidden or set(cells) & set("F!"))):
        raise rows[0].error(f"this shows no hidden cell, or is a board with its mines; {LEGEND}")


def _translated(rows: list[Line], table: dict[str, str]) -> list[Line]:
    return [row._replace(text=row.text.translate(str.maketrans(table))) for row in rows]


def _numbers(plain: list[Line], wanted: str) -> Iterator[tuple[int, int]]:
    """Each open cell's number, with how many of its neighbours are among `wanted`."""
    for row, counts in zip(plain, counts_around(plain, wanted), strict=True):
        for char, count in zip(row.text, counts, strict=True):
            if char.isdigit():
                yield int(char), count


def has_room(plain: list[Line]) -> bool:
    return all(number <= room for number, room in _numbers(plain, "HF*"))


def is_flooded(plain: list[Line]) -> bool:
    """In a game a blank opens its neighbours, so one that has not tells of a wrong reading."""
    return not any(number == 0 and room for number, room in _numbers(plain, "HF*"))


def _has_a_rival(rows: list[Line], table: dict[str, str], hidden: str, blank: str) -> bool:
    """Whether the numbers also allow the sign that was taken for a blank to be the hidden one."""
    if hidden == "X":
        rival = _translated(rows, table | {hidden: "*", blank: "H"})
    elif hidden in WHITE:
        rival = _translated(rows, table | {hidden: "0", blank: "H"})
    else:
        return False
    return has_room(rival) and all(number >= mines for number, mines in _numbers(rival, "*"))


def _refusal(
    rows: list[Line], signs: list[str], doubt: str, has_blanks: bool, given: Signs
) -> InputError:
    """Its example takes our own H for the hidden cell, or else the commonest sign."""
    cells = "".join(row.text for row in rows)
    signs = sorted(signs, key=lambda sign: (sign != "H", -cells.count(sign)))
    example = {signs[0]: "H"}
    for sign in signs[1:]:
        if sign == "X":
            example[sign] = "F"
        elif sign in HIDDEN_OR_BLANK + WHITE and not has_blanks:
            example[sign] = "0"
        else:
            example[sign] = "H"
    example.pop("H", None)
    names = " and ".join(quoted(sign.replace("X", "x")) for sign in signs)
    option = quoted(Signs(given.meanings | example), limit=200)
    return rows[0].error(
        f"{names} {doubt}; write H for hidden, F for a flag and 0 for a blank, "
        f"or name them with an option such as --signs {option}"
    )

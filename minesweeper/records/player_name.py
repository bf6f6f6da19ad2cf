"""The name that a player shows to friends."""

from minesweeper.errors import InputError, quoted

LONGEST_NAME = 16
REMEMBERED_NAME = "player name"  # What the store keeps it under.


def read_name(text: str) -> str:
    name = " ".join(text.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"a name has 1 to {LONGEST_NAME} characters")
    if not name.isprintable():
        raise InputError(f"the name {quoted(name)} has a character that can't be shown")
    return name

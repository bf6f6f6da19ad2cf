"""Figures and causes as a player reads them."""

from collections.abc import Sequence


def plural(noun: str, number: float) -> str:
    if number == 1:
        return noun
    return f"{noun}es" if noun.endswith("ss") else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {plural(noun, number)}"


def listed(items: Sequence[str], most: int = 8) -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} and {items[-1]}"


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number:,}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def seconds(ms: int) -> str:
    return f"{ms / 1000:.2f} s"


def percent(chance: float) -> str:
    """A chance that never rounds to a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(99.9, max(0.1, 100 * chance)):.1f}".removesuffix(".0") + "%"


def sentence(text: object) -> str:
    """An error's words, as a sentence of their own."""
    words = str(text).removesuffix(".")
    return f"{words[:1].upper()}{words[1:]}."

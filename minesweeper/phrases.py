"""Figures and causes as a player reads them."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], most: int = 8) -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else items[0]


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(
        0 if number % 100 in (11, 12, 13) else number % 10, "th"
    )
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
    words = str(text)
    return words[:1].upper() + words[1:] + "." * (not words.endswith("."))

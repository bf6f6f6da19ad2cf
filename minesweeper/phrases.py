"""Figures and causes as a player reads them."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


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

"""The errors that a player can cause or meet, and safe ways to repeat their input."""

_PLAIN = b"\n" + bytes(range(ord(" "), ord("~") + 1))


class InputError(ValueError):
    """Bad input. The message names the cause."""


class NoBoardError(InputError):
    """The generator found no board that needs no guess."""


class UnknownWordError(InputError):
    def __init__(self, what: str, word: object) -> None:
        super().__init__(f"this release knows no {what} {quoted(word)}; a newer one may")


class UnavailableError(Exception):
    """The call was right, but something that it needs is missing or failed."""


class OwnCodes(str):
    """Text whose control codes are ours. Give it to `write`, as `print` drops its type."""


def printable(text: str) -> str:
    """Spell out control characters, so that none can act on a terminal or begin a line."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def printable_lines(text: str) -> str:
    if text.isascii() and not text.encode().translate(None, _PLAIN):  # Quicker, for a large table.
        return text
    return "\n".join(map(printable, text.split("\n")))


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, short and harmless enough to stand in a message."""
    text = str(value)
    return f"'{printable(text[:limit])}{'...' if len(text) > limit else ''}'"


def expect(value: object, kind: type, source: str) -> None:
    if not isinstance(value, kind):
        raise InputError(f"expected a {kind.__name__}, not {type(value).__name__}; use {source}")

"""A file that is dragged onto a terminal arrives as a paste of its path."""

import os
import re
import shlex
from contextlib import suppress
from urllib.parse import unquote

from minesweeper.errors import InputError, quoted

_WHOLE_PATH = r"""['"]?(/|~/|file://|[A-Za-z]:[\\/]|\\\\\w)[^\r\n]+"""
_LONGEST = 10_000  # Characters. The shell's splitting is slow on a long text.


def dragged_file(text: str) -> str | None:
    """None where the paste is no path."""
    text = text.strip()
    if len(text) > _LONGEST:
        return None
    if text.startswith(("& '", '& "')):  # As it is typed for PowerShell.
        text = text.removeprefix("& ").replace("''", "'")
    words: list[str] = []
    with suppress(ValueError):
        words = shlex.split(text)
    for spelling in (text, text.strip("'\""), " ".join(words)):
        if os.path.isfile(path := _path_of(spelling)):
            return path
    if len(words) > 1 and all(os.path.isfile(_path_of(word)) for word in words):
        raise InputError("drag one file at a time")
    if re.fullmatch(_WHOLE_PATH, text):
        name = re.split(r"/|\\(?=\w)", text.strip("'\"/"))[-1]
        raise InputError(f"{quoted(name)} is no file on the machine that this game runs on")
    return None


def _path_of(spelling: str) -> str:
    if address := re.fullmatch(r"file://[^/]*(?:/(?=[A-Za-z]:))?(.+)", spelling):
        return unquote(address[1], errors="surrogateescape")
    return os.path.expanduser(spelling) if spelling.startswith(("~/", "~\\")) else spelling

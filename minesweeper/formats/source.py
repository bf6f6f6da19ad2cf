"""Reading a named or dragged file, or standard input, within the size limit."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import unquote

from minesweeper.errors import InputError, quoted
from minesweeper.formats.archives import HEAD, MAX_BYTES, TOO_LARGE, is_archive
from minesweeper.formats.pastes.shared import is_shared, looks_like_code

_WHOLE_PATH = r"""['"]?(/|~/|file://|[A-Za-z]:[\\/]|\\\\\w)[^\r\n]+"""
_LONGEST_PATH = 10_000  # Characters. The shell's splitting is slow on a long text.


def is_given_in_place(name: str) -> bool:
    """Whether this is a code, a link or hex text, where the name of a file could stand."""
    is_a_file = os.path.lexists(os.path.expanduser(name))
    return not is_a_file and (is_shared(name) or looks_like_code(name))


@contextmanager
def contents(name: str) -> Iterator[bytes]:
    """The bytes of a file, or of standard input for `-`. Errors inside get the file's name."""
    if is_given_in_place(name):
        yield name.encode(errors="replace")
        return
    try:
        yield read_bytes(name)
    except InputError as error:
        where = "standard input" if name == "-" else name[-200:]
        raise InputError(f"{where}: {error}") from None


def read_bytes(name: str) -> bytes:
    if name == "-" and sys.stdin is None:
        raise InputError("it is closed")
    source = 0 if name == "-" else os.path.expanduser(name)
    try:
        with open(source, "rb", closefd=name != "-") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError((error.strerror or "it can't be read").lower()) from None
    except ValueError:
        raise InputError("that is no file name") from None
    if is_archive(data):
        raise InputError(
            "this is a zip file or a set of games; `minesweeper import` stores them from a file, "
            "and each then has an id"
        )
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    if not data:
        raise InputError("it is empty")
    return data


def head_of(path: str) -> bytes:
    """Enough to tell a file's kind. Nothing of a pipe, as opening it would wait for its writer."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(HEAD)
    return b""


def decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


def as_text(data: bytes) -> str | None:
    head = decode(data[:8000])
    has_control_bytes = re.search("[\0-\x06\x0e-\x19]", head[:4000])
    is_undecodable = head.count("\N{REPLACEMENT CHARACTER}") > len(head) / 2
    return None if has_control_bytes or is_undecodable else decode(data)


def dragged_file(text: str) -> str | None:
    """A file that is dragged onto a terminal arrives as a paste. None where that is no path."""
    text = text.strip()
    if len(text) > _LONGEST_PATH:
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

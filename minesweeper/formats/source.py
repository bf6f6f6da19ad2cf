"""Reading a named file or standard input, within the size limit."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper.errors import InputError
from minesweeper.formats.archives import HEAD, MAX_BYTES, TOO_LARGE, is_archive
from minesweeper.formats.pastes.code import looks_like_code
from minesweeper.formats.pastes.shared import is_shared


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

"""Printing what may be text or bytes."""

import sys

from minesweeper.errors import InputError


def print_file(written: str | bytes, form: str) -> None:
    if isinstance(written, str):
        print(written)
    elif sys.stdout.isatty():
        raise InputError(f"{form.upper()} is binary; send it to a file with > name.{form}")
    else:
        sys.stdout.buffer.write(written)

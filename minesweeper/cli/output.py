"""Printing what may be text or bytes, to standard output or to the file that `--output` names."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from minesweeper.config.disk import part_file
from minesweeper.errors import InputError, UnavailableError


def print_file(written: str | bytes, form: str, output: TextIO) -> None:
    if isinstance(written, str):
        print(written, file=output)
    elif output.isatty():
        raise InputError(f"{form.upper()} is binary; write it to a file with --output name.{form}")
    else:
        output.buffer.write(written)


@contextmanager
def open_output(name: str | None) -> Iterator[TextIO]:
    """The file appears only once all is printed, so a run that is cut short leaves none."""
    if name is None or name == "-":
        yield sys.stdout
        return
    path = os.path.expanduser(name)
    folder = os.path.dirname(path) or os.curdir
    if not os.path.basename(path) or os.path.isdir(path):
        raise InputError(f"--output takes the name of a file, not of a folder: {path or folder}")
    if not os.path.isdir(folder):
        raise InputError(f"there is no folder {folder}; make it first")
    try:
        if os.path.lexists(path):
            raise FileExistsError  # Before any work is done.
        with part_file(path) as part:
            with open(part, "w", encoding="utf-8") as text:
                yield text
            open(path, "x").close()  # It takes the name, unless another file has meanwhile.
            os.replace(part, path)
    except FileExistsError:
        cause = f"{path} exists, and --output overwrites no file; give another name"
        raise InputError(cause) from None
    except OSError as error:
        raise UnavailableError(f"can't write {path}: {error.strerror}") from None

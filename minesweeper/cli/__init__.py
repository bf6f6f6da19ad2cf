"""The command line: arguments in, an exit status out, and errors as one plain line."""

import errno
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from minesweeper.cli.options import Options
from minesweeper.cli.streams import name_the_encodings, safe_streams
from minesweeper.engine.level import LEVELS
from minesweeper.errors import InputError, NoBoardError, UnavailableError, printable


def main(arguments: Sequence[str] | None = None) -> int:
    name_the_encodings()
    try:
        try:
            options = _parse(sys.argv[1:] if arguments is None else arguments)
            module, function = options.handler.split(".")
            with safe_streams():  # Only here, as argparse may colour its help.
                getattr(import_module(f"{__name__}.{module}"), function)(options)
        finally:
            sys.stdout.flush()
    except (NoBoardError, UnavailableError) as error:
        return _fail(error, 1)
    except InputError as error:
        return _fail(error, 2)
    except KeyboardInterrupt:
        return _fail("interrupted", 1)
    except MemoryError:
        return _fail("out of memory", 1)
    except OSError as error:
        # Whatever is still buffered would fail again as Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if error.errno != errno.EPIPE and not (os.name == "nt" and error.errno == errno.EINVAL):
            return _fail(error.strerror or error, 1)  # A closed pipe is no failure.
    return 0


def _parse(arguments: Sequence[str]) -> Options:
    """The usual ways to start a game go without argparse, which takes a tenth of a launch."""
    match arguments:
        case []:
            return Options(handler="first_frame.menu")
        case ["play", level] if level in LEVELS:
            return Options(handler="first_frame.play", level=level)
    from minesweeper.cli.parser import parse

    return parse(arguments)


def _fail(cause: object, status: int) -> int:
    print(f"minesweeper: {printable(str(cause))}", file=sys.stderr)
    return status

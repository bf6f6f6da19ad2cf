"""Check that a full screen can be had, and run the application on it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper.config.settings import Value
from minesweeper.errors import InputError, UnavailableError, printable_lines
from minesweeper.tui.application import Application
from minesweeper.tui.settings.preferences import Preferences


def _has_console() -> bool:
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        # NUL and Git Bash's pipes can pass for terminals, and curses would end the process.
        mode = ctypes.byref(ctypes.c_ulong())
        console_mode = ctypes.windll.kernel32.GetConsoleMode
        with suppress(OSError):
            return all(console_mode(ctypes.c_void_p(msvcrt.get_osfhandle(n)), mode) for n in (0, 1))
        return False
    return os.isatty(0) and os.isatty(1)


def check_terminal() -> None:
    """Call this before anything is stored for a game that could not be shown."""
    if not _has_console():
        raise InputError(
            "the full-screen game needs a terminal for input and output; "
            "`minesweeper text` plays through pipes"
        )
    try:
        from minesweeper.tui.terminal.display import find_terminal_type
    except ImportError:
        raise UnavailableError(
            "this Python has no curses. On Windows, run `python -m pip install windows-curses`; "
            "`minesweeper text` plays without it"
        ) from None
    find_terminal_type()


@contextmanager
def launch(overrides: dict[str, Value]) -> Iterator[Application]:
    from minesweeper.tui.terminal.display import open_terminal

    with open_terminal() as terminal:
        application = Application(terminal, Preferences(overrides))
        yield application
    if application.parting_words:
        _print_last(application.parting_words)
    if application.failure:
        raise UnavailableError(application.failure)


def _print_last(words: str) -> None:
    """As text, since Windows' console reads bytes in its own code page. The stream is a new one,
    so that a terminal that is gone leaves nothing unwritten in sys.stdout."""
    with (
        suppress(OSError),
        open(1, "w", encoding=sys.stdout.encoding, errors="replace", closefd=False) as terminal,
    ):
        print(printable_lines(words), file=terminal)

"""Standard output and standard error, made safe for text that came from a file.

A stream can't tell whose a line break is. So a line that holds outside text goes through
`printable` first.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from minesweeper.errors import OwnCodes, printable_lines


class _SafeStream:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(text if isinstance(text, OwnCodes) else printable_lines(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def safe_streams() -> Iterator[None]:
    """Inside, control characters are spelled out. Bytes for `sys.stdout.buffer` stay as given."""
    out, err = (cast(TextIO, _SafeStream(stream)) for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield


def name_the_encodings() -> None:
    """Pipes on Windows default to cp1252, and no stray byte is worth a traceback."""
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")

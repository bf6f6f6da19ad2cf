"""VS Code and the Windows console type the path of a dropped file, and don't mark it as a paste.

Speed can't tell it from keys, which ssh also delivers together. So keys that came together are a
paste only from where they spell the start of a path or of a friend's line, which no run of the
game's own keys does.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from minesweeper.tui.terminal.events import Event, Key, Paste

_PATH_START = r"""(?x)
    (?: &[ ] )? ['"]?
    (?: [Mm]inesweeper[- ] | (?:file|https?):/ | [A-Za-z]:[\\/] | ~\w*[\\/]
      | \\\\[\w?.] | (?<=['"])/
      | //?[^/\s] [^/\n]* (?: / | \.[A-Za-z] )  # One slash is a key: /1:05 seeks in a replay.
    )"""
_SIGNS = {"space": " ", "enter": "\n"}


def is_dropping(burst: Sequence[Event]) -> bool:
    """Whether its last keys are a path, of which more may be on its way."""
    events = list(with_drops(burst))
    return bool(events) and isinstance(events[-1], Paste)


def with_drops(burst: Sequence[Event]) -> Iterator[Event]:
    """The events that came together, with each path as one paste."""
    for is_text, group in groupby(burst, lambda event: bool(_character(event))):
        events = list(group)
        if not is_text:
            yield from events
            continue
        text = "".join(map(_character, events))
        # One key is no path, and is spared the time that the pattern takes to compile.
        path = re.search(_PATH_START, text) if len(text) > 1 else None
        keys = events[: path.start()] if path else events
        # A sign that can't be printed is no key, but macOS has one in a screenshot's name.
        yield from (key for key in keys if isinstance(key, Key) and key.name.isprintable())
        if path:
            halves = text[path.start() :].encode("utf-16", "surrogatepass")
            yield Paste(halves.decode("utf-16", "replace"))  # Windows sends an emoji in two halves.


def _character(event: Event) -> str:
    if not isinstance(event, Key):
        return ""
    return event.name if len(event.name) == 1 else _SIGNS.get(event.name, "")

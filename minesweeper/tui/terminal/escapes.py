"""Keys and clicks from the bytes of a POSIX terminal.

Curses decodes only the sequences that TERM's entry lists, and merges or loses clicks that come
in a burst. These rules hold for any terminal, and swallow whole what they don't know.
"""

import re
from collections.abc import Callable

from minesweeper.tui.terminal.events import CONTROL_KEYS, Button, Click, Event, Key

MOUSE_ON = "\x1b[?1000h\x1b[?1006h"
MOUSE_OFF = "\x1b[?1006l\x1b[?1000l"

ESC = 27
_LONE_ESC_MS = 25
_REST_OF_SEQUENCE_MS = 150
_MAX_SEQUENCE = 4096
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_LETTER |= {"Z": "shift-tab", "P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
_BY_NUMBER |= {7: "home", 8: "end"}
_F_KEYS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_BY_NUMBER |= {code: f"f{number}" for number, code in enumerate(_F_KEYS, 1)}
_MODIFIERS = {"2": "shift-", "5": "ctrl-"}
_BUTTONS = {button.value: button for button in Button}


class Decoder:
    def __init__(self, read: Callable[[int], int]) -> None:
        """`read` waits up to so many milliseconds for a byte, and gives -1 if none came."""
        self._read = read
        self._unread: int | None = None

    def next_code(self, wait_ms: int) -> int:
        code, self._unread = self._unread, None
        return self._read(wait_ms) if code is None else code

    def event(self, first: int) -> Event | None:
        """The event that begins with this byte, or None if it means nothing to us."""
        found = self._escape() if first == ESC else self._character(first)
        return Key(found) if isinstance(found, str) else found

    def _character(self, first: int) -> Event | str | None:
        if first in CONTROL_KEYS:
            return CONTROL_KEYS[first]
        if first >= 0xC2:
            rest = [self._within(0x80, 0xBF) for _ in range(1 + (first >= 0xE0) + (first >= 0xF0))]
            char = bytes([first, *filter(None, rest)]).decode("utf-8", "ignore")
            return char if char and char.isprintable() else None
        return chr(first) if 32 < first < 127 else None

    def _within(self, low: int, high: int, wait_ms: int = _REST_OF_SEQUENCE_MS) -> int:
        """The next byte if it is in this range. Otherwise 0, and the byte waits its turn."""
        code = self.next_code(wait_ms)
        if low <= code <= high:
            return code
        self._unread = code if code >= 0 else None
        return 0

    def _escape(self) -> Click | str | None:
        kind = chr(self._within(0x4F, 0x5F, _LONE_ESC_MS))
        if kind in "]P_^":  # A string, up to a bell or to Esc and a backslash.
            for _ in range(_MAX_SEQUENCE):
                if not self._within(0x20, 0xFF):
                    break
            self._within(7, 7, 0)
            return None
        if kind == "\\":
            return None
        if kind not in "[O":
            self._unread = ord(kind) or self._unread
            return "esc"
        body = ""
        while len(body) < _MAX_SEQUENCE and (code := self._within(0x25, 0x3F)):
            body += chr(code)
        return self._sequence(kind, body, chr(self._within(0x20, 0x7E)))

    def _sequence(self, kind: str, body: str, final: str) -> Click | str | None:
        if not body and final in _BY_LETTER:
            return _BY_LETTER[final]
        if final in ' !"#$' and not (final == "$" and body.isdigit()):
            self._within(0x40, 0x7E)  # An intermediate byte, which no key of ours has.
            return None
        if (kind, body, final) == ("[", "", "M"):
            return _click(*(self._within(0x20, 0xFF) - 32 for _ in range(3)))
        if mouse := re.fullmatch(r"<(\d{1,4});(\d{1,4});(\d{1,4})", body):
            return _click(*map(int, mouse.groups())) if final == "M" else None
        if (body, final) == ("", "["):  # The Linux console's F1 to F5.
            letter = self._within(0x41, 0x45)
            return f"f{letter - 0x40}" if letter else None
        return _key(kind, body, final)


def _key(kind: str, body: str, final: str) -> str | None:
    number, _, modifier = body.partition(";")
    if final == "~":
        return _BY_NUMBER.get(int(number)) if re.fullmatch(r"\d{1,2}", number) else None
    if (kind, final) == ("O", "M"):
        return "enter"
    if number not in ("", "1"):
        return None
    if final in "abcd":  # rxvt's Shift and Ctrl with an arrow.
        return ("shift-" if kind == "[" else "ctrl-") + _BY_LETTER[final.upper()]
    if final in "ABCD":
        return _MODIFIERS.get(modifier, "") + _BY_LETTER[final]
    return _BY_LETTER.get(final)


def _click(code: int, column: int, row: int) -> Click | None:
    button = _BUTTONS.get(code & ~0b11100)  # Less Shift, Alt and Ctrl.
    return Click(column - 1, row - 1, button) if button else None

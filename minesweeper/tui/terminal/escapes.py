"""Keys, pastes and the mouse from the bytes of a POSIX terminal.

Curses decodes only the sequences that TERM's entry lists, and merges or loses clicks that come
in a burst. These rules hold for any terminal, and swallow whole what they don't know.
"""

import re
from collections.abc import Generator
from typing import TypeVar

from minesweeper.tui.terminal.events import (
    CONTROL_KEYS,
    WHEEL,
    Button,
    Event,
    Key,
    Mouse,
    Paste,
    Phase,
)

T = TypeVar("T")
# It yields how many milliseconds it will wait (0 for ever), and is sent a byte, or SILENCE.
Parsing = Generator[int, int, T]

# Clicks, motion while a button is down, their long form, and marks around a paste.
REPORTS_ON = "\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
REPORTS_OFF = "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l"
SILENCE = -1

_ESC, _TAB = 27, 9
_INTRODUCERS = ord("["), ord("O")  # After Esc, they begin a sequence.
_WITH_ALT_MS = 20  # Alt and its key come together, and nobody types two keys so fast.
_LATE_SEQUENCE_MS = 130  # After that. Over ssh an arrow can come in pieces.
_LATE_TAIL_MS = 500  # For the second byte of a tail that came too late even for that.
_STRING_MS, _PASTE_MS = 150, 5000
_MAX_SEQUENCE, _MAX_PASTE = 4096, 1_000_000
_UTF8_LEADS = (0xC2, 0xE0, 0xF0)  # The lowest first byte of a character of 2, 3 and 4 bytes.
_PASTE_END = b"\x1b[201~"
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_LETTER |= {"Z": "shift-tab", "P": "f1", "Q": "f2", "R": "f3", "S": "f4"}
_BY_LETTER |= {"E": "pad-5", "G": "pad-5"}
_KEYPAD = dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True))
_KEYPAD |= {"M": "enter", "u": "pad-5"}
_BY_NUMBER = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown"}
_BY_NUMBER |= {7: "home", 8: "end"}
_F_KEYS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_BY_NUMBER |= {code: f"f{number}" for number, code in enumerate(_F_KEYS, 1)}
_MODIFIERS = {"2": "shift-", "5": "ctrl-"}
_BUTTONS = {button.value: button for button in Button}
_HELD, _MOTION, _ANY_RELEASE = 0b11100, 0b100000, 3  # In a mouse report's code.


class Decoder:
    """Feed it each byte, and SILENCE once `patience` has passed without one. It never blocks."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._unread: int | None = None
        self._down: list[Button] = []  # The old form of report does not say which is released.
        self._swallowed: Button | None = None  # Its press came late, so its release is no click.
        self._parser = self._parse()
        self.patience = next(self._parser)

    def feed(self, code: int) -> list[Event]:
        self.patience = self._parser.send(code)
        events, self._events = self._events, []
        return events

    def _parse(self) -> Parsing[None]:
        found: Event | str | None = None
        while True:
            first = yield from self._next()
            if first == _ESC:
                found = yield from self._escape()
            elif found == "esc" and first in _INTRODUCERS:
                found = yield from self._late_tail(chr(first))
            else:
                found = yield from self._character(first)
            if found is not None:
                self._events.append(Key(found) if isinstance(found, str) else found)

    def _next(self, wait_ms: int = 0) -> Parsing[int]:
        code, self._unread = self._unread, None
        return (yield wait_ms) if code is None else code

    def _within(self, low: int, high: int, wait_ms: int = 0) -> Parsing[int]:
        """The next byte if it is in this range. Otherwise 0, and the byte waits its turn."""
        code = yield from self._next(wait_ms)
        if low <= code <= high:
            return code
        self._unread = None if code == SILENCE else code
        return 0

    def _character(self, first: int) -> Parsing[Event | str | None]:
        if first in CONTROL_KEYS:
            return CONTROL_KEYS[first]
        if first < 0xC2:
            return chr(first) if 32 < first < 127 else None
        data = [first]
        for _ in [lead for lead in _UTF8_LEADS if first >= lead]:
            data.append((yield from self._within(0x80, 0xBF)))
        char = bytes(filter(None, data)).decode("utf-8", "ignore")
        return char or None

    def _escape(self) -> Parsing[Event | str | None]:
        code = yield from self._next(_WITH_ALT_MS)
        with_alt = code != SILENCE
        if not with_alt:
            code = yield from self._next(_LATE_SEQUENCE_MS)
        if code in _INTRODUCERS:
            return (yield from self._sequence(chr(code)))
        if code == _ESC or not with_alt:
            self._unread = None if code == SILENCE else code
            return "esc"
        if code in b"]P_^":  # A string, up to a bell or to Esc and a backslash.
            for _ in range(_MAX_SEQUENCE):
                if not (yield from self._within(0x20, 0xFF, _STRING_MS)):
                    break
        yield from self._character(code)  # Alt with a key does nothing.
        return "shift-tab" if code == _TAB else None  # As the Linux console sends it.

    def _late_tail(self, kind: str) -> Parsing[str | None]:
        """However long ago an Esc was played, it may have been the start of a sequence. The
        rest is swallowed, as it was meant for the screen that the Esc has left."""
        code = yield from self._within(0x21, 0x7E, _LATE_TAIL_MS)
        if not code:
            return kind
        self._unread = code
        if not (chr(code) in "0123456789<[M" or _key(kind, "", chr(code))):
            return kind
        found = yield from self._sequence(kind)
        if isinstance(found, Mouse) and found.phase != Phase.RELEASE:
            self._swallowed = found.button
        return None

    def _sequence(self, kind: str) -> Parsing[Event | str | None]:
        """Once begun it waits for its end, however long, so that no tail is read as letters."""
        body = ""
        while code := (yield from self._within(0x25, 0x3F)):
            body = body[:_MAX_SEQUENCE] + chr(code)
        final = chr((yield from self._within(0x20, 0x7E)))
        if final in ' !"#$' and not (final == "$" and body.isdigit()):
            yield from self._within(0x40, 0x7E)  # An intermediate byte, which no key of ours has.
            return None
        if (kind, body, final) == ("[", "", "M"):
            numbers = []
            for _ in range(3):
                numbers.append((yield from self._within(0x20, 0xFF)) - 32)
            return self._mouse(numbers, released=False)
        if re.fullmatch(r"<\d{1,4}(;-?\d{1,4}){2}", body) and final in "Mm":
            return self._mouse(list(map(int, body[1:].split(";"))), released=final == "m")
        if (body, final) == ("200", "~"):
            return (yield from self._paste())
        if (body, final) == ("", "["):  # The Linux console's F1 to F5.
            letter = yield from self._within(0x41, 0x45)
            return f"f{letter - 0x40}" if letter else None
        return _key(kind, body, final)

    def _paste(self) -> Parsing[Paste]:
        data = bytearray()
        while not data.endswith(_PASTE_END) and (code := (yield _PASTE_MS)) != SILENCE:
            data.append(code)
            del data[_MAX_PASTE : -len(_PASTE_END)]
        return Paste(data.removesuffix(_PASTE_END).decode("utf-8", "ignore"))

    def _mouse(self, numbers: list[int], released: bool) -> Mouse | None:
        code, column, row = numbers
        plain = code & ~_HELD & ~_MOTION
        button = _BUTTONS.get(plain)
        moved = bool(code & _MOTION)
        if plain == _ANY_RELEASE and self._down and not moved:
            button = self._down[-1]
            released = True
        if button is None or (released and button in WHEEL):
            return None
        if not (moved or button in WHEEL):
            self._down = [other for other in self._down if other != button]
            if not released:
                self._down.append(button)
        phase = Phase.DRAG if moved else Phase.PRESS
        if released:
            phase = Phase.RELEASE
        is_swallowed = button == self._swallowed and phase != Phase.PRESS
        if not moved:
            self._swallowed = None
        if is_swallowed:
            return None
        return Mouse(column - 1, row - 1, button, phase, bool(code & _HELD))


def _key(kind: str, body: str, final: str) -> str | None:
    number, _, modifier = body.partition(";")
    if final == "~":
        return _BY_NUMBER.get(int(number)) if re.fullmatch(r"\d{1,2}", number) else None
    if kind == "O" and final in _KEYPAD:
        return _KEYPAD[final]
    if number not in ("", "1"):
        return None
    if final in "abcd":  # rxvt's Shift and Ctrl with an arrow.
        return ("shift-" if kind == "[" else "ctrl-") + _BY_LETTER[final.upper()]
    if final in "ABCD":
        return _MODIFIERS.get(modifier, "") + _BY_LETTER[final]
    return _BY_LETTER.get(final)

"""The one module that knows curses. It draws frames, reads events and always restores."""

import curses
import os
import select
import signal
import sys
from binascii import b2a_base64
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper.clock import Stopwatch
from minesweeper.errors import UnavailableError
from minesweeper.tui.drawing.frame import Frame, Span, repaint, to_ascii
from minesweeper.tui.drawing.themes import PLAIN, Look, Style, emphasis
from minesweeper.tui.terminal.drops import is_dropping, with_drops
from minesweeper.tui.terminal.emulator import is_in_tmux_or_screen, takes_clipboard_text
from minesweeper.tui.terminal.escapes import REPORTS_OFF, REPORTS_ON, SILENCE, Decoder
from minesweeper.tui.terminal.events import Event, Key, Signal
from minesweeper.tui.terminal.windows_input import MOUSE_MASKS, ConsoleMouse, key_of, wait_for_input

if sys.platform == "win32":
    import ctypes
    import msvcrt
else:
    import termios

_WINDOWS = sys.platform == "win32"
_FALLBACK_TERM = "xterm-256color"
_DIRECT_COLOUR = 1 << 24
_ROWS_OF_A_STEP = 11  # The status bar, and the largest tiles that the cursor leaves and enters.
_MAX_PAIRS = 256  # More don't fit in an attribute.
_BASIC_COLOURS = ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
_DROP_GAP_MS = 100  # A long path comes in pieces.
_LONGEST_BURST = 20_000  # Events. Input with no end must not stop the frames.
_BRIGHT = 8  # Added to a basic colour.


@contextmanager
def open_terminal() -> Iterator["Terminal"]:
    pending: deque[Event] = deque()
    stops = dict.fromkeys(("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"), Signal.HANG_UP)
    meanings = (stops | {"SIGTSTP": Signal.SUSPEND}).items()
    handled = {getattr(signal, name): event for name, event in meanings if hasattr(signal, name)}
    # A signal only queues an event, so that it never cuts a save in two.
    previous = {n: signal.signal(n, lambda n, _: pending.append(handled[n])) for n in handled}
    terminal = None
    output_mode = _console_output_mode()
    try:
        terminal = Terminal(curses.initscr(), pending)
        yield terminal
    finally:
        if terminal:
            terminal.close()
        with suppress(curses.error):  # The terminal may be gone.
            curses.endwin()
        _restore_console_output_mode(output_mode)
        for number, handler in previous.items():
            signal.signal(number, handler)


def _console_output_mode() -> int:
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        mode = ctypes.c_ulong()
        kernel.GetConsoleMode(ctypes.c_void_p(msvcrt.get_osfhandle(1)), ctypes.byref(mode))
        return mode.value
    return 0


def _restore_console_output_mode(mode: int) -> None:
    """PDCurses may leave it so that a line break is printed as two signs."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleMode(ctypes.c_void_p(msvcrt.get_osfhandle(1)), mode)


def find_terminal_type() -> None:
    if _WINDOWS:
        return
    for name in (os.environ.get("TERM") or _FALLBACK_TERM, _FALLBACK_TERM, "xterm", "vt100"):
        with suppress(curses.error):
            curses.setupterm(name, 1)
            os.environ["TERM"] = name
            if curses.tigetstr("cup"):
                return
            break
    raise UnavailableError(
        f"this terminal (TERM={name}) can't show the full screen; `minesweeper text` plays on it"
    )


def _take_control_keys() -> None:
    """Else Ctrl+S freezes the screen while keys still dig. On macOS Ctrl+O would do the same,
    Ctrl+Y would suspend the game, and Ctrl+V would not arrive."""
    if sys.platform != "win32":
        with suppress(termios.error, curses.error):  # The terminal may be gone.
            input_modes, output_modes, control_modes, local_modes, *rest = termios.tcgetattr(1)
            input_modes &= ~termios.IXON
            local_modes &= ~termios.IEXTEN
            modes = [input_modes, output_modes, control_modes, local_modes, *rest]
            termios.tcsetattr(1, termios.TCSANOW, modes)
            curses.def_prog_mode()  # Curses then sets them again after `fg`.


class Terminal:
    def __init__(self, window: curses.window, pending: deque[Event]) -> None:
        self._window, self._pending = window, pending
        self._decoder = Decoder()
        self._silence = Stopwatch()
        self._console_mouse = ConsoleMouse()
        self._look: Look | None = None
        self._attributes: dict[Style, int] = {}
        self._pairs: dict[tuple[int, int], int] = {}
        self._drawn: list[list[Span]] = []
        if not _WINDOWS:
            # Until it has ended once, ncurses makes a system call for each move of its cursor.
            curses.endwin()
            window.refresh()
            curses.typeahead(-1)
        curses.noecho()
        curses.cbreak()
        curses.nonl()
        _take_control_keys()
        window.keypad(_WINDOWS)
        window.leaveok(True)
        with suppress(curses.error):
            curses.curs_set(0)
        self.colours = self._count_colours()
        self.unicode = _console_draws_unicode() if _WINDOWS else _draws_unicode(window.encoding)
        self.ask_for_reports(True)

    def _count_colours(self) -> int:
        """256, 8 or 0."""
        if not curses.has_colors():
            return 0
        curses.start_color()
        with suppress(curses.error):
            curses.use_default_colors()
        if 256 <= curses.COLORS < _DIRECT_COLOUR and not _under_wine():
            return 256
        return 8 if curses.COLORS >= 8 else 0

    def size(self) -> tuple[int, int]:
        return self._window.getmaxyx()[::-1]

    def draw(self, frame: Frame) -> None:
        """Rewrite the rows that changed. Curses then sends only the cells that did."""
        window = self._window
        if frame.look != self._look:
            self._look = frame.look
            self._drawn = []
            self._attributes.clear()
            self._pairs.clear()
            window.clear()
        before, self._drawn = self._drawn, frame.rows
        changed = [y for y, row in enumerate(frame.rows) if before[y : y + 1] != [row]]
        # Curses takes a cursor that moves between like rows for a scroll, and then repaints them
        # all. It can't, if it sees one row at a time.
        refresh_after = changed[1:] if 1 < len(changed) <= _ROWS_OF_A_STEP else changed[-1:]
        for y in changed:
            row = frame.rows[y]
            blank = (0, " " * frame.width, PLAIN)
            for span in repaint(before[y], row) if y < len(before) else [blank, *row]:
                self._write(y, *span, frame.look)
            if y in refresh_after:
                with suppress(curses.error):  # The terminal may be gone.
                    window.refresh()

    def _write(self, y: int, x: int, text: str, style: Style, look: Look) -> None:
        attribute = self._attributes.get(style) or self._attribute(style, look)
        try:
            self._window.addstr(y, x, text if look.unicode else to_ascii(text), attribute)
        except curses.error:  # The bottom right cell, or a window that has just shrunk.
            return

    def _attribute(self, style: Style, look: Look) -> int:
        attribute = 0
        for name in emphasis(look, style):
            attribute |= getattr(curses, f"A_{name}")
        if look.colours == 256:
            if _WINDOWS:
                # PDCurses draws bold as `colour | 8`, which among 256 is some other colour.
                attribute &= ~curses.A_BOLD
            attribute |= self._pair(*(_colour_number(look.palette[role][0]) for role in style))
        elif look.colours:
            names = (look.palette[role][1] for role in style)
            attribute |= self._pair(*map(_basic_colour, names))
        if look.colours and not _WINDOWS and is_in_tmux_or_screen():
            # No terminal shows this, but curses then writes blanks and does not erase to a
            # colour. tmux and screen lose an erased colour, whatever their TERM promises.
            attribute |= curses.A_HORIZONTAL
        self._attributes[style] = attribute
        return attribute

    def _pair(self, ink: int, paper: int) -> int:
        if (ink, paper) not in self._pairs:
            number = len(self._pairs) + 1
            if number >= min(_MAX_PAIRS, curses.COLOR_PAIRS):
                return 0
            curses.init_pair(number, ink, paper)
            self._pairs[ink, paper] = number
        return curses.color_pair(self._pairs[ink, paper])

    def read(self, wait: float) -> Event | None:
        """The next event, or None if `wait` seconds pass without one."""
        if not self._pending:
            self._read_burst(round(1000 * wait))
        event = self._pending.popleft() if self._pending else None
        if event == Signal.RESIZE:
            self._look = None
        return event

    def _read_burst(self, wait_ms: int) -> None:
        """All that has come. Only a dropped path is waited for, so no key is held up."""
        read = self._read_console if _WINDOWS else self._read_bytes
        burst: list[Event] = []
        read(wait_ms)
        while self._pending:
            while self._pending:  # One at a time, as a signal may add to them.
                burst.append(self._pending.popleft())
            if isinstance(burst[-1], Key) and len(burst) < _LONGEST_BURST:
                read(0)
                if not self._pending and is_dropping(burst):
                    read(_DROP_GAP_MS)
        self._pending.extend(with_drops(burst))

    def _read_bytes(self, wait_ms: int) -> None:
        decoder = self._decoder
        if decoder.patience:
            wait_ms = min(wait_ms, max(0, decoder.patience - self._silence.ms))
        self._window.timeout(wait_ms)
        codes = [self._window.getch()]
        if codes == [curses.KEY_RESIZE]:
            self._pending.append(Signal.RESIZE)
            return
        if codes == [curses.ERR]:
            if wait_ms and not os.isatty(0):  # Once the terminal is gone, every read fails at once.
                self._pending.append(Signal.HANG_UP)
            if not 0 < decoder.patience <= self._silence.ms:
                return
            codes = [SILENCE]
        elif select.select([0], [], [], 0)[0]:  # One read is quicker than a getch for each byte.
            with suppress(OSError):
                codes += os.read(0, 4096)
        self._silence = Stopwatch()
        for code in codes:
            if code < 256:
                self._pending.extend(decoder.feed(code))

    def _read_console(self, wait_ms: int) -> None:
        """The console does the waiting, as PDCurses would look only once in 50 ms."""
        self._window.timeout(0)
        waited = Stopwatch()
        # PDCurses may hold repeats of a key, which wake no wait. It drops each key's release, and
        # that must not end a burst.
        while self._take_from_console(0) and not self._pending:
            pass
        while not self._pending and (left_ms := wait_ms - waited.ms) > 0:
            self._take_from_console(left_ms)

    def _take_from_console(self, wait_ms: int) -> bool:
        """Returns whether the console had any input."""
        try:
            has_input = wait_for_input(wait_ms)
        except OSError:  # The console is gone.
            self._pending.append(Signal.HANG_UP)
            return False
        try:
            typed = self._window.get_wch()
            if typed == curses.KEY_MOUSE:
                _, x, y, _, state = curses.getmouse()
                masks = [mask for mask in MOUSE_MASKS if state & getattr(curses, mask, 0)]
                self._pending.extend(self._console_mouse.reported(x, y, masks))
            elif typed == curses.KEY_RESIZE:
                self._pending.append(Signal.RESIZE)
            elif event := key_of(typed):
                self._pending.append(event)
        except curses.error:  # PDCurses has nothing to give.
            if has_input:
                self._pending.extend(self._console_mouse.unreported())
        return has_input

    def close(self) -> None:
        self.ask_for_reports(False)
        if _WINDOWS:  # PDCurses may have drawn on the shell's own screen, and would leave it so.
            with suppress(curses.error):
                self._window.leaveok(False)
                self._window.clear()
                self._window.refresh()

    def ask_for_reports(self, on: bool) -> None:
        if _WINDOWS:
            # A narrower mask makes getch overrun its timeout, and the interval delays clicks.
            curses.mousemask(curses.ALL_MOUSE_EVENTS | curses.REPORT_MOUSE_POSITION if on else 0)
            curses.mouseinterval(0)
        elif curses.tigetstr("kmous"):
            self._send(REPORTS_ON if on else REPORTS_OFF)

    def offer_to_clipboard(self, text: str) -> bool:
        """By OSC 52, which a terminal may still ignore. Returns whether it was sent."""
        if _WINDOWS or not curses.tigetstr("kmous") or not takes_clipboard_text():
            return False
        self._send(f"\x1b]52;c;{b2a_base64(text.encode(), newline=False).decode()}\a")
        return True

    def _send(self, sequence: str) -> None:
        with suppress(OSError):
            os.write(1, sequence.encode())

    def ring(self) -> None:
        with suppress(curses.error):
            curses.beep()

    def suspend(self) -> None:
        """Hand the terminal to the shell until `fg`."""
        if sys.platform != "win32":
            self.ask_for_reports(False)
            with suppress(curses.error):
                curses.endwin()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            with suppress(curses.error):
                self._window.refresh()
            self.ask_for_reports(True)
            self._look = None


def _basic_colour(name: str) -> int:
    """By name, as Windows numbers these with red and blue swapped."""
    return int(getattr(curses, f"COLOR_{name}"))


def _colour_number(colour: int) -> int:
    """What curses calls one of the 256. The first sixteen are the basic ones, plain and bright."""
    if colour >= 2 * _BRIGHT:
        return colour
    return _basic_colour(_BASIC_COLOURS[colour % _BRIGHT]) | (colour & _BRIGHT)


def _under_wine() -> bool:
    """Its console claims 256 colours, and then prints their escape sequences as text."""
    if sys.platform == "win32":
        return hasattr(ctypes.windll.ntdll, "wine_get_version")
    return False


def _console_draws_unicode() -> bool:
    """Windows' old console, which sets neither of these, lacks our glyphs."""
    return bool(os.environ.get("WT_SESSION") or os.environ.get("TERM_PROGRAM"))


def _draws_unicode(encoding: str) -> bool:
    """The Linux console's font lacks our glyphs, and East Asian set-ups draw some too wide."""
    language = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    poor_font = os.environ["TERM"].startswith(("linux", "cons", "vt1", "vt2", "vt3", "vt4", "vt5"))
    wide = hasattr(curses, "unget_wch") and encoding.lower().replace("-", "") == "utf8"
    return wide and not poor_font and not language.startswith(("ja", "ko", "zh"))

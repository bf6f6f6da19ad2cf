"""A program on a real pseudo-terminal, with pyte to read its screen."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import suppress

import pyte

from tests.support.commands import PROGRAM, environment

KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "space": " ",
    "tab": "\t",
    "esc": "\x1b",
}
PATIENCE = 60
MODES = (1049, 1000, 1002, 1006, 2004)


class Screen(pyte.Screen):
    """With the scrolling and repeating that ncurses sends to xterm, and pyte lacks."""

    last = " "

    def draw(self, data):
        self.last = data[-1:] or self.last
        super().draw(data)

    def repeat_last(self, count=1, **_):
        self.draw(self.last * count)

    def _scroll(self, count, edge, step):
        row, self.cursor.y = self.cursor.y, (self.margins or (0, self.lines - 1))[edge]
        for _ in range(count or 1):
            step()
        self.cursor.y = row

    def scroll_up(self, count=1, **_):
        self._scroll(count, 1, self.index)

    def scroll_down(self, count=1, **_):
        self._scroll(count, 0, self.reverse_index)


class Stream(pyte.ByteStream):
    csi = pyte.ByteStream.csi | {"b": "repeat_last", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | {"repeat_last", "scroll_up", "scroll_down"}


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits it as ignored.


class PseudoTerminal:
    def __init__(self, *arguments, size=(80, 24), program=PROGRAM, **variables):
        self.master, self.slave = os.openpty()
        self.screen = Screen(*size)
        self.stream, self.output = Stream(self.screen), bytearray()
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NCURSES_NO_UTF8_ACS": "1"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=environment(**usual | {"LINES": None, "COLUMNS": None} | variables),
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
        self.master = None

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def read(self, wait):
        """What has arrived, without parsing it."""
        if self.master is not None and select.select([self.master], [], [], wait)[0]:
            with suppress(OSError):
                return os.read(self.master, 1 << 16)
        return b""

    def pump(self, wait):
        data = self.read(wait)
        self.output += data
        self.stream.feed(data)
        return data

    @property
    def text(self):
        return " ".join(" ".join(self.screen.display).split())

    @property
    def restored(self):
        return termios.tcgetattr(self.master) == self.modes

    @property
    def has_control_keys(self):
        """Whether Ctrl+S, Ctrl+O and their like reach the program, and the driver keeps none."""
        input_modes, _, _, local_modes, *_ = termios.tcgetattr(self.master)
        return not (input_modes & termios.IXON or local_modes & termios.IEXTEN)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            ended = self.process.poll() is not None
            alive = self.pump(0.05) or not ended or condition()
            assert alive and time.monotonic() < deadline, "\n".join(self.screen.display)
        return self.text

    def wait_for(self, pattern):
        """Words, or a compiled expression."""
        wanted = re.compile(re.escape(pattern)) if isinstance(pattern, str) else pattern
        return self.wait_until(lambda: wanted.search(self.text))

    def send(self, text):
        os.write(self.master, text.encode() if isinstance(text, str) else text)

    def press(self, keys, then=None):
        self.send("".join(KEYS.get(key, key) for key in keys.split()))
        return then and self.wait_for(then)

    def dig(self, x, y, key=" "):
        self.send(f"g{x},{y}\r{key}")

    def find(self, words):
        row = next(y for y, line in enumerate(self.screen.display) if words in line)
        return self.screen.display[row].index(words), row

    def click(self, column, row, button=0):
        self.send("".join(f"\x1b[<{button};{column + 1};{row + 1}{end}" for end in "Mm"))

    def click_on(self, label):
        self.wait_for(label)
        y, line = next((y, line) for y, line in enumerate(self.screen.display) if label in line)
        self.click(line.index(label), y)

    def finish(self):
        """The exit status, once the terminal is shown to be as it was."""
        self.wait_until(lambda: self.process.poll() is not None)
        while self.pump(0):
            pass
        assert b"Traceback" not in self.output, self.output.decode(errors="replace")
        if self.master is not None:
            assert self.restored
            for on, off in [(b"?25l", b"?25h"), *((b"?%dh" % n, b"?%dl" % n) for n in MODES)]:
                assert self.output.rfind(on) <= self.output.rfind(off)
        return self.process.returncode

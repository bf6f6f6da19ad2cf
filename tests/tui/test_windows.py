"""The display on a stand-in for PDCurses and the Windows console."""

from collections import deque
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import THEMES, Look
from minesweeper.tui.settings.theme_files import read_theme
from minesweeper.tui.terminal.events import Button, Key, Mouse, Paste, Phase, Signal

pytest.importorskip("curses")
from minesweeper.tui.terminal import display

BOLD, KEY_MOUSE, DROPPED = 1 << 23, 539, object()
# As PDCurses numbers them on Windows.
COLOURS = ("BLACK", "BLUE", "GREEN", "CYAN", "RED", "MAGENTA", "YELLOW", "WHITE")
ACTIONS = {"-": "RELEASED", "+": "PRESSED", "!": "CLICKED", "2": "DOUBLE_CLICKED"}
MASKS = [f"BUTTON{n}_{action}" for n in range(1, 6) for action in ACTIONS.values()]
MASKS += ["BUTTON_CTRL", "REPORT_MOUSE_POSITION"]
BITS = {mask: 1 << n for n, mask in enumerate(MASKS)}


class CursesError(Exception):
    pass


@pytest.fixture
def console(monkeypatch, time):
    """Its `queue` takes keys, mouse reports, and DROPPED for input that PDCurses swallows."""
    curses = MagicMock(error=CursesError, COLORS=768, COLOR_PAIRS=256, A_BOLD=BOLD, A_DIM=0)
    curses.configure_mock(KEY_MOUSE=KEY_MOUSE, BUTTON_SHIFT=0, BUTTON_ALT=0, **BITS)
    curses.configure_mock(**{f"COLOR_{name}": n for n, name in enumerate(COLOURS)})
    console = SimpleNamespace(queue=deque(), waits=[], pairs={}, window=MagicMock())
    curses.init_pair = lambda number, *colours: console.pairs.update({number: colours})
    curses.color_pair = lambda number: number << 24

    def get_wch():
        typed = console.queue.popleft() if console.queue else DROPPED
        if typed is DROPPED:
            raise CursesError
        if isinstance(typed, tuple):
            curses.getmouse.return_value = 0, *typed[:2], 0, typed[2]
            return KEY_MOUSE
        return typed

    def wait_for_input(ms):
        console.waits.append(ms)
        if not console.queue:
            time.wait(ms / 1000)
        return bool(console.queue)

    console.window.get_wch = get_wch
    monkeypatch.setattr(display, "curses", curses)
    monkeypatch.setattr(display, "_WINDOWS", True)
    monkeypatch.setattr(display, "_under_wine", lambda: False)
    monkeypatch.setattr(display, "wait_for_input", wait_for_input, raising=False)
    console.pending = deque()
    console.open = lambda: display.Terminal(console.window, console.pending)
    return console


def drawn(console, palette, style):
    """The ink and the paper that PDCurses puts on the screen."""
    frame = Frame(1, 1, Look(palette, 256, unicode=True))
    frame.put(0, 0, "x", style)
    console.open().draw(frame)
    attribute = console.window.addstr.call_args.args[3]
    ink, paper = console.pairs[attribute >> 24]
    return ink | 8 if attribute & BOLD else ink, paper


def own_theme(home, text):
    home.mkdir()
    (home / "own.toml").write_text(text)
    return read_theme("own", pytest.fail)


@pytest.mark.parametrize("theme", [*(name for name in THEMES if THEMES[name]), "own"])
def test_every_style_keeps_its_colours(console, home, theme):
    palette = THEMES.get(theme) or own_theme(home, "number1 = 16\nground = 24\nflag = 33")
    for style in zip(palette, reversed(palette), strict=True):
        assert drawn(console, palette, style) == tuple(palette[role][0] for role in style), style


def test_red_and_blue_by_number_are_not_swapped(console, home):
    palette = own_theme(home, "flag = 1\ntile = 12")
    red, bright_blue = COLOURS.index("RED"), COLOURS.index("BLUE") + 8
    assert drawn(console, palette, ("flag", "tile")) == (red, bright_blue)


def events(console, reports):
    terminal, found = console.open(), []
    console.queue.extend(reports)
    while console.queue or console.pending:
        found.append(terminal.read(0))
    return [event for event in found if event]


def reports_of(script):
    """+l is the left button pressed, -l released, !l clicked and 2l double-clicked. Commas join
    what one report holds, > moves a column first, ^ is the wheel, and _ is dropped input."""
    x = 5
    for word in script.split():
        x += word.startswith(">")
        parts = [part for part in word.lstrip(">^_").split(",") if part]
        state = sum(BITS[f"BUTTON{'lmr'.index(b) + 1}_{ACTIONS[a]}"] for a, b in parts)
        yield {"_": DROPPED, "^": (-1, -1, BITS["BUTTON4_PRESSED"])}.get(word, (x, 7, state))


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("+l > +l > +l -l", "+l ~l ~l -l"),
        ("+r >+r >+r -r", "+r ~r ~r -r"),
        ("+l -l 2l", "+l -l +l"),
        ("+r -r 2r -r", "+r -r +r -r"),
        ("+l -l 2l _ _ +r -r", "+l -l +l -l +r -r"),
        ("2l > _ > -l", "+l ~l ~l -l"),
        ("+l _ -l _", "+l -l"),
        ("+r > +l,+r -l,+r -l,-r", "+r ~r +l -l -r"),
        ("+r 2l,2r -l,+r _ -r", "+r +l -l -r"),
        ("!l !m", "+l -l +m -m"),
        ("> > -l", ""),
        ("+l ^ _", "+l +w -l"),
    ],
)
def test_each_change_of_a_button_is_told_once(console, script, expected):
    signs = {Phase.PRESS: "+", Phase.DRAG: "~", Phase.RELEASE: "-"}
    found = events(console, reports_of(script))
    assert [signs[e.phase] + e.button.name[0].lower() for e in found] == expected.split()


def test_a_move_a_modifier_and_the_wheel(console):
    states = BITS["BUTTON1_PRESSED"] | BITS["BUTTON_CTRL"], BITS["REPORT_MOUSE_POSITION"]
    reports = [(1, 2, states[0]), (3, 4, states[1]), (-1, -1, BITS["BUTTON5_PRESSED"]), (-1, -1, 0)]
    assert events(console, reports) == [
        Mouse(1, 2, Button.LEFT, Phase.PRESS, modified=True),
        Mouse(3, 4, Button.LEFT, Phase.DRAG),
        Mouse(3, 4, Button.WHEEL_DOWN, Phase.PRESS),
    ]


def test_the_console_does_the_waiting_and_nothing_spins(console):
    terminal = console.open()
    console.queue.extend([DROPPED, DROPPED, "f", DROPPED])
    assert terminal.read(0.5) == Key("f")
    console.waits.clear()
    assert terminal.read(0.5) is None
    assert console.waits == [0, 500]
    assert {call.args for call in console.window.timeout.call_args_list} == {(0,)}


def test_a_dropped_path_is_one_paste_though_it_comes_in_pieces(console, monkeypatch):
    pieces = [r"C:\My ", r"games\new", " board.mbf"]
    wait_for_input = display.wait_for_input

    def wait_for_a_piece(ms):
        if ms and pieces:
            console.queue.extend(key for char in pieces.pop(0) for key in (char, DROPPED, DROPPED))
        return wait_for_input(ms)

    monkeypatch.setattr(display, "wait_for_input", wait_for_a_piece)
    assert console.open().read(0.5) == Paste(r"C:\My games\new board.mbf")


def test_keys_that_come_together_are_not_waited_on(console):
    assert events(console, "jjf/\x13") == [*map(Key, "jjf/")]
    assert set(console.waits) == {0}


def test_ctrl_c_or_a_console_that_is_gone_ends_the_wait(console, monkeypatch):
    for wait in (lambda _: console.pending.append(Signal.HANG_UP), MagicMock(side_effect=OSError)):
        monkeypatch.setattr(display, "wait_for_input", wait)
        assert console.open().read(0.5) == Signal.HANG_UP


@pytest.mark.parametrize("variable", ["WT_SESSION", "TERM_PROGRAM"])
def test_only_the_old_console_gets_ascii(console, monkeypatch, variable):
    assert not console.open().unicode
    monkeypatch.setenv(variable, "1")
    assert console.open().unicode


def test_nothing_is_said_to_reach_the_clipboard(console):
    assert console.open().offer_to_clipboard("code") is False

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.terminal.escapes import Decoder
from minesweeper.tui.terminal.events import NAMED_KEYS, Button, Click, Key, Signal


def events(data):
    codes, found = iter(data), []
    decoder = Decoder(lambda wait: next(codes, -1))
    while (code := decoder.next_code(0)) != -1:
        found.append(decoder.event(code))
    return [event.name if isinstance(event, Key) else event for event in found if event]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[A\x1bOB\x1b[1;2C\x1b[1;5D", ["up", "down", "shift-right", "ctrl-left"]),
        (b"\x1b[H\x1b[4~\x1b[5~\x1b[Z\x1bOM", ["home", "end", "pageup", "shift-tab", "enter"]),
        (b"\x1b[a\x1bOd\x1b[[A\x1b[12~", ["shift-up", "ctrl-left", "f1", "f2"]),
        (b"\x1b", ["esc"]),
        (b"\x1b\x1bq", ["esc", "esc", "q"]),
        (b"\x1b[<0;12;5M\x1b[<0;12;5m", [Click(11, 4, Button.LEFT)]),
        (
            b"\x1b[<66;300;1M\x1b[M\x22\x21\xa1",
            [Click(299, 0, Button.WHEEL_LEFT), Click(0, 128, Button.RIGHT)],
        ),
        ("é×\xff".encode() + b"\xc3f", ["é", "×", "ÿ", "f"]),
    ],
)
def test_known_sequences(data, expected):
    assert events(data) == expected


@pytest.mark.parametrize(
    "unknown",
    [b"[99~", b"[97;5u", b"[?1;2c", b"[I", b"[2 q", b"[3$", b"Oq", b"]11;rgb:f\a", b"Pnq\x1b\\"],
)
def test_an_unknown_sequence_is_swallowed_whole(unknown):
    assert events(b"a\x1b" + unknown + b"b") == ["a", "b"]


@given(st.lists(st.sampled_from(b"\x1b[O<;19Mm~A") | st.integers(0, 255)))
def test_any_bytes_give_only_real_events(data):
    for event in events(data):
        assert isinstance(event, Click | Signal) or len(event) == 1 or event in NAMED_KEYS

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.terminal.escapes import SILENCE, Decoder
from minesweeper.tui.terminal.events import NAMED_KEYS, Button, Key, Mouse, Paste, Phase, Signal
from minesweeper.tui.terminal.windows_input import key_of


def events(data):
    """None in the data is a pause as long as the decoder waits for."""
    decoder, found = Decoder(), []
    for code in [*data, None, None]:
        if code is not None or decoder.patience:
            found += decoder.feed(SILENCE if code is None else code)
    return [event.name if isinstance(event, Key) else event for event in found if event]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[A\x1bOB\x1b[1;2C\x1b[1;5D", ["up", "down", "shift-right", "ctrl-left"]),
        (b"\x1b[H\x1b[4~\x1b[5~\x1b[Z\x1bOM", ["home", "end", "pageup", "shift-tab", "enter"]),
        (b"\x1b[a\x1bOd\x1b[[A\x1b[12~", ["shift-up", "ctrl-left", "f1", "f2"]),
        (b"\x1b", ["esc"]),
        (b"\x16v", [Paste(""), "v"]),
        ([27, 27, None, *b"q"], ["esc", "esc", "q"]),
        ([27, None, *b"[", None, None, None, *b"1;2", None, *b"A"], ["shift-up"]),
        ([27, None, *b"O", None, *b"B"], ["down"]),
        ("\x1bq\x1bа\x1b\r\x1b\tf".encode(), ["shift-tab", "f"]),
        (b"\x1bOq\x1bOy\x1bOu\x1b[E\x1bOj", ["1", "9", "pad-5", "pad-5", "*"]),
        (b"\x1b[200~q\x1b[A\rf\x1b[201~n", [Paste("q\x1b[A\rf"), "n"]),
        (
            b"\x1b[<0;12;5M\x1b[<32;13;5M\x1b[<0;13;5m\x1b[<16;1;1M",
            [
                Mouse(11, 4, Button.LEFT, Phase.PRESS),
                Mouse(12, 4, Button.LEFT, Phase.DRAG),
                Mouse(12, 4, Button.LEFT, Phase.RELEASE),
                Mouse(0, 0, Button.LEFT, Phase.PRESS, True),
            ],
        ),
        (
            b"\x1b[<66;300;1M\x1b[M\x22\x21\xa1\x1b[M\x23\x21\xa1",
            [
                Mouse(299, 0, Button.WHEEL_LEFT, Phase.PRESS),
                Mouse(0, 128, Button.RIGHT, Phase.PRESS),
                Mouse(0, 128, Button.RIGHT, Phase.RELEASE),
            ],
        ),
        ("é×\xff".encode() + b"\xc3f", ["é", "×", "ÿ", "f"]),
    ],
)
def test_known_sequences(data, expected):
    assert events(data) == expected


@pytest.mark.parametrize(
    "unknown",
    [b"[99~", b"[97;5u", b"[?1;2c", b"[I", b"[2 q", b"[3$", b"Oz", b"]11;rgb:f\a", b"Pnq\x1b\\"],
)
def test_an_unknown_sequence_is_swallowed_whole(unknown):
    assert events(b"a\x1b" + unknown + b"b") == ["a", "b"]


TAILS = [b"[A", b"OB", b"[1;2C", b"[5~", b"[Z", b"OM", b"Oq", b"[[A", b"[d", b"[200~q n\x1b[201~"]
TAILS += [b"[<0;12;5M", b"[<0;12;5m", b"[<65;1;1M", b"[M #!"]


@pytest.mark.parametrize("tail", TAILS)
def test_a_tail_that_comes_after_its_esc_was_played_is_swallowed(tail):
    assert events([27, None, None, None, *tail, *b"f"]) == ["esc", "f"]


def test_the_release_of_a_swallowed_press_is_no_click():
    late = [27, None, None, *b"[<0;2;2M\x1b[<32;3;2M\x1b[<0;3;2m"]
    assert events([*late, *b"\x1b[<0;1;1m"]) == ["esc", Mouse(0, 0, Button.LEFT)]


@pytest.mark.parametrize("keys", [b"[", b"O", b"[f", b"OI", b"O\r", b"j[A"])
def test_keys_after_esc_that_are_no_tail_are_played(keys):
    assert events([27, None, None, *keys]) == ["esc", *events(keys)]


def test_esc_is_played_after_150_ms():
    decoder, waited = Decoder(), 0
    found = decoder.feed(27)
    while not found:
        waited += decoder.patience
        found = decoder.feed(SILENCE)
    assert (found, waited) == ([Key("esc")], 150)


@given(st.lists(st.sampled_from(b"\x1b[O<;19Mm~A") | st.integers(0, 255)))
def test_any_bytes_give_only_real_events(data):
    for event in events(data):
        assert isinstance(event, Mouse | Paste | Signal) or len(event) == 1 or event in NAMED_KEYS


def test_on_windows_no_letter_is_taken_for_a_function_key():
    assert [key_of(typed) for typed in ("ă", 259, "Ĉ", "\r", 9999)] == [
        *map(Key, ("ă", "up", "Ĉ", "enter")),
        None,
    ]

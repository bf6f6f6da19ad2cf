from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.drawing.frame import Frame, wrap, wrap_evenly


@given(st.text("ab "), st.integers(1, 9))
def test_wrapping_loses_nothing_and_fits(text, width):
    plain, even = wrap(text, width), wrap_evenly(text, width)
    for lines in plain, even:
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert max(map(len, lines)) <= width
    assert len(even) == len(plain)


def test_no_word_stands_alone_under_a_full_line():
    assert wrap_evenly("one two six ten red", 15) == ("one two six", "ten red")


def test_text_stays_text_of_one_column_a_character():
    frame = Frame(20, 1, None)
    frame.put(0, 0, "\x1b[2J é雷⚑")
    assert frame.rows[0][0][1] == "\\x1b[2J é?⚑"

from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.frame import Frame, repaint, wrap

SPANS = st.lists(
    st.tuples(st.integers(0, 8), st.text("ab", max_size=4), st.just("ink")), max_size=4
)


def painted(spans, over=" " * 12):
    row = list(over)
    for x, text, _ in spans:
        row[x : x + len(text)] = text
    return "".join(row)


@given(SPANS, SPANS, SPANS)
def test_a_repaint_turns_the_old_row_into_the_new(shared, old, new):
    left, right, spans = repaint(shared + old, shared + new)
    blank = (left, " " * (right - left), "ink")
    assert painted([blank, *spans], over=painted(shared + old)) == painted(shared + new)


@given(st.text("ab "), st.integers(1, 9))
def test_wrapping_loses_nothing_and_fits(text, width):
    lines = wrap(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(len, lines)) <= width


def test_text_stays_text_of_one_column_a_character():
    frame = Frame(20, 1, None)
    frame.put(0, 0, "\x1b[2J é雷⚑")
    assert frame.rows[0][0][1] == "\\x1b[2J é?⚑"

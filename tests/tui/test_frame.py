from hypothesis import given
from hypothesis import strategies as st

from minesweeper.tui.drawing.frame import Frame, repaint, wrap, wrap_evenly
from minesweeper.tui.drawing.themes import DIM, PLAIN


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


SPANS = st.tuples(
    st.integers(0, 8), st.text("ab", min_size=1, max_size=4), st.sampled_from([PLAIN, DIM])
)


@given(st.lists(SPANS, unique=True), st.lists(SPANS, max_size=3), st.data())
def test_repainting_a_row_gives_what_painting_it_anew_would(old, more, data):
    def painted(spans):
        row = [(" ", PLAIN)] * 12
        for x, text, style in spans:
            row[x : x + len(text)] = [(char, style) for char in text]
        return row

    new = [span for span in old if data.draw(st.booleans())]
    for span in more:
        if span not in old:
            new.insert(data.draw(st.integers(0, len(new))), span)
    if old != new:
        assert painted(old + repaint(old, new)) == painted(new)

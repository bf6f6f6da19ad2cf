import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import InputError
from minesweeper.engine.level import parse_level


@pytest.mark.parametrize(
    "text", ["expert", "EXPERT", " e ", "Exp", "30x16/99", "30X16x99", "30×16/99", "30 x 16 / 99"]
)
def test_ways_to_type_expert(text):
    assert str(parse_level(text)) == "expert"


@pytest.mark.parametrize(
    ("text", "mines"),
    [("30x16/20%", 96), ("30x16", 77), ("1x2", 1), ("9x9/0.1%", 1), ("9x9/12,5%", 10)],
)
def test_densities(text, mines):
    assert parse_level(text).mines == mines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a level"),
        ("experts", "not a level"),
        ("256x2/1", "1 to 255"),
        ("0x9/1", "1 to 255"),
        ("9x9/81", "1 to 80 mines"),
        ("9x9/0", "1 to 80 mines"),
        ("9x9/100%", "1 to 80 mines"),
        ("1x1", "no room"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_level(text)


@given(st.text("0123456789x/%. e²", max_size=12))
def test_any_text_gives_a_playable_level_or_our_error(text):
    try:
        level = parse_level(text)
    except InputError:
        return
    assert 0 < level.mines < level.cells
    assert parse_level(str(level)) == level


def test_a_level_is_named_where_it_has_a_name():
    expert, custom = parse_level("30x16/99"), parse_level("5x4/2")
    assert (expert.title, expert.size, custom.title, custom.cells) == (
        "Expert",
        "30x16/99",
        "5x4/2",
        20,
    )
    assert parse_level("3x3/99%").mines == 8

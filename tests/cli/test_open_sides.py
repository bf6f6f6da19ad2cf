import pytest

from tests.support.commands import run, run_json

CORNER = "HHHH\n11HH\n"


def test_a_side_that_is_open_proves_nothing_that_a_wall_would():
    walled = run_json("analyze", "-", stdin=CORNER)
    assert walled["open"] == [] and walled["safe"] == [[3, 1], [3, 2]]
    part = run_json("analyze", "-", "--open", "Left, top", "--mines", "99", stdin=CORNER)
    assert part["open"] == ["top", "left"] and part["safe"] == [] and not part["exact"]
    assert (part["width"], part["position"]) == (4, "4x2\nHHHH\n11HH")
    out = run("analyze", "-", "--open", "left", stdin=CORNER).out
    assert "If the left is the board's edge, (3,1) and (3,2) are safe." in out


def test_a_file_names_its_open_sides_and_the_option_overrules_it():
    text = f"4x2x99\n{CORNER}open sides: all\n"
    assert len(run_json("analyze", "-", stdin=text)["open"]) == 4
    assert run_json("analyze", "-", "--open", "top", stdin=text)["open"] == ["top"]


@pytest.mark.parametrize("head", ["", "3x3\n"])
def test_a_number_that_needs_cells_beyond_is_refused_with_the_way_out(head):
    text = f"{head}4HH\n1HH\n0HH\n".replace("0", "1")
    assert "--open all" in run("analyze", "-", stdin=text, status=2).err
    assert run_json("analyze", "-", "--open", "all", stdin=text)["height"] == 3


def test_a_word_that_is_no_side_is_refused():
    assert "names no sides" in run("analyze", "-", "--open", "up", stdin=CORNER, status=2).err


@pytest.mark.parametrize(
    "lines",
    [
        "Open side: left\r\nopen side : top",
        "**Open sides:** top and left",
        "# open\N{NO-BREAK SPACE}sides left, top",
        "Open: left, top",
        "\x1b[32mOpen sides: top, left\x1b[0m",
    ],
)
def test_the_line_of_sides_is_read_as_people_type_it(lines):
    assert run_json("analyze", "-", stdin=f"{CORNER}{lines}\n")["open"] == ["top", "left"]


def test_the_option_may_be_given_twice():
    found = run_json("analyze", "-", "--open", "left", "--open", "top", stdin=CORNER)
    assert found["open"] == ["top", "left"]

"""What holds from release to release: stored drills open, and a seed gives the same drill."""

import pytest

from minesweeper.drills.requests import NewDrill, StoredDrill, key_of
from minesweeper.proofs.techniques import TAUGHT

# As tries have stored them. Each is the reduced drill of seed 0.
STORED = {
    "1-1": "5x7x8 HHHHH F2H2H 1212H 01H2H 12HHH 2FHHH HHHHH",
    "1-2-1": "6x9x12 HHHHHH HHH4HH HHHF31 HHHF20 HHH321 HHH3F1 HHH211 HHH200 HHH100",
    "1-2-2-1": "9x6x11 HHHHH1000 HHHHH3221 F2222FF3F 1100123F2 011211111 01F2F1000",
    "1-2": "8x6x11 F31001FH FF20012H 3F20002H 1111123H 0012F2FH 001F222H",
    "1-3-1": "8x6x10 H10112HH H312F3HH F4F22HHH HH323HHH HHHHHHHH HHHHHHHH",
    "2-2-2": "8x6x11 H1012HHH H312FHHH F4F23HHH HH432HHH HHHHHHHH HHHHHHHH",
    "chain": "6x9x9 HH2HHH 12F22H 01111H 000011 00001H 11001H F10122 2211FH 1F112H",
    "count": "7x5x8 F22H2F1 2F2H211 2231100 2F3H111 HHHH1HH",
    "hole": "5x7x6 F2F10 12110 00000 23210 FFF10 3H310 HH100",
    "one-number": "4x6x4 HHHH 1F21 1110 0000 2210 FF10",
    "overlap": "5x7x6 FF100 22100 01110 01F21 123HH HH2HH HHHHH",
    "suppose": "8x5x9 HFFF1011 H442101F HF100011 H3311000 HF2F1000",
    "triangle": "8x5x10 F1002FHH 11124FHH 002FF4HH 113FH2HH HH2HHHHH",
}


@pytest.mark.parametrize("technique", TAUGHT)
def test_a_stored_position_gives_its_drill_under_the_same_key(technique):
    drill = StoredDrill(STORED[technique], technique).fill()
    assert (drill.technique, key_of(drill)) == (technique, STORED[technique])


@pytest.mark.parametrize(
    ("position", "subject"),
    [
        ("5x4x2 00000 11111 HHH1H H1111", "clicks"),
        ("shape: hex 6x4x4 00001H 0111HH 01HHHH 01HHHH", "one-number"),
    ],
)
def test_so_do_those_in_clicking_and_on_other_shapes(position, subject):
    drill = StoredDrill(position, subject).fill()
    assert (drill.subject, key_of(drill)) == (subject, position)


@pytest.mark.parametrize("technique", TAUGHT)
def test_a_seed_gives_the_same_drill_everywhere(technique):
    assert key_of(NewDrill((technique, True), 0).fill()) == STORED[technique]

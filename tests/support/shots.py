"""One picture of a game, for the tests of what is done with a reading."""

from functools import cache
from random import Random

from tests.support.skins import Skin, as_sent

ROWS = [
    "00001HHHH",
    "00002HHHH",
    "11001HHHH",
    "H10012HHH",
    "H10001HHH",
    "H21101HHH",
    "HHF212HHH",
    "HHHHHHHHH",
    "HHHHHHHHH",
]


def text_of(head, rows=ROWS):
    return "\n".join([head, *rows])


@cache
def shot(form="PNG", rows=tuple(ROWS)):
    picture, _ = Skin(Random(1)).screen(rows, 32)
    return as_sent(picture, quality=None if form == "PNG" else 90, form=form)

import pytest

from minesweeper.tui.drawing.themes import THEMES

PAIRS = [
    *((f"number{n}", "ground") for n in range(1, 9)),
    *((ink, "page") for ink in ("text", "dim", "strong", "accent", "good", "bad")),
    *(("on-bright", paper) for paper in ("selection", "cursor", "clue", "safe", "danger", "wrong")),
    *(("on-bright", paper) for paper in ("quiet", "tentative")),
    *(("on-bright", f"region{n}") for n in range(1, 4)),
    *(("on-bright", f"player{n}") for n in range(1, 9)),
    *(("on-heat", f"heat{n}") for n in range(1, 6)),
    *((ink, paper) for ink in ("flag", "mine", "good") for paper in ("tile", "other-tile")),
    *((f"number{n}", "lit-ground") for n in range(1, 9)),
    *((f"number{n}", "touched-ground") for n in range(1, 9)),
    ("strong", "touched-tile"),
    ("on-lit", "lit-tile"),
    ("on-blast", "blast"),
    ("on-tall-clue", "tall-clue"),
    ("flag", "known-mine"),
]


def luminance(colour):
    if colour >= 232:
        channels = [8 + 10 * (colour - 232)] * 3
    else:
        steps = [(colour - 16) // size % 6 for size in (36, 6, 1)]
        channels = [55 + 40 * step if step else 0 for step in steps]
    linear = [c / 3294 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", [theme for theme in THEMES if THEMES[theme]])
def test_contrast(theme):
    for pair in PAIRS:
        dark, light = sorted(luminance(THEMES[theme][role][0]) for role in pair)
        assert (light + 0.05) / (dark + 0.05) >= 4.5, pair
        assert THEMES[theme][pair[0]][1] != THEMES[theme][pair[1]][1], pair

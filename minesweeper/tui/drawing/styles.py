"""Styles. Each is an ink role on a paper role, and a theme gives each role its colour."""

from typing import NamedTuple

from minesweeper.tui.drawing.themes import Palette

Style = tuple[str, str]

PLAIN = ("text", "page")
DIM = ("dim", "page")
STRONG = ("strong", "page")
ACCENT = ("accent", "page")
GOOD = ("good", "page")
BAD = ("bad", "page")
LINE = ("line", "page")
SELECTED = ("on-bright", "selection")

_BOLD = ("strong", "accent", "good", "bad", "flag", "mine", "on-blast")
_WITHOUT_COLOUR = dict.fromkeys(("selection", "cursor", "blast", "safe", "flash"), "REVERSE")
_WITHOUT_COLOUR |= dict.fromkeys(("danger", "wrong"), "BOLD UNDERLINE")
_WITHOUT_COLOUR |= {"clue": "BOLD UNDERLINE REVERSE", "tentative": "BOLD"}
_WITHOUT_COLOUR |= dict.fromkeys(("region1", "region2", "region3"), "BOLD")


class Look(NamedTuple):
    """A theme on a given terminal. `colours` is 256, 8 or 0."""

    palette: Palette
    colours: int
    unicode: bool
    dim_finished: bool = False
    zoom: int = 0


def emphasis(look: Look, style: Style) -> tuple[str, ...]:
    ink, paper = style
    if not look.colours and paper in _WITHOUT_COLOUR:
        return tuple(_WITHOUT_COLOUR[paper].split())
    if ink == "finished" and look.colours < 256:
        return ("DIM",)
    if look.colours == 8 and look.palette["page"][1] == "WHITE":
        return ()  # Bold brightens these colours, which would fade them into the page.
    # Without colour, plain numbers let the flags stand out.
    return ("BOLD",) if ink in _BOLD or (look.colours and ink.startswith("number")) else ()

"""Colours by role. A style is an ink role on a paper role; a theme gives each role a colour."""

from typing import NamedTuple

from minesweeper.errors import InputError, quoted

Style = tuple[str, str]

PLAIN = ("text", "page")
DIM = ("dim", "page")
STRONG = ("strong", "page")
ACCENT = ("accent", "page")
GOOD = ("good", "page")
BAD = ("bad", "page")
LINE = ("line", "page")
SELECTED = ("on-bright", "selection")


MONO = "mono"
THEMES = ("dark", "light", "colour-blind", MONO)  # In the order of the columns below.

# Each role in the dark, light and colour-blind themes: first from the 256-colour palette, then
# from the basic eight, by initial (K is black). A test holds text and digits to 4.5:1 contrast.
# The colour-blind theme sets blue against orange, which the common kinds keep apart.
_COLOURS = {
    "page": (233, 255, 233, "KWK"),
    "ground": (234, 231, 234, "KWK"),
    "tile": (238, 251, 238, "KWK"),
    "other-tile": (239, 252, 239, "KWK"),
    "line": (240, 246, 240, "WKW"),
    "dot": (244, 245, 244, "WKW"),
    "text": (252, 236, 252, "WKW"),
    "dim": (246, 241, 246, "WKW"),
    "strong": (231, 16, 231, "WKW"),
    "accent": (221, 25, 228, "YBY"),
    "good": (114, 22, 117, "GGC"),
    "bad": (210, 124, 215, "RRY"),
    "flag": (216, 88, 228, "RRY"),
    "mine": (231, 16, 231, "WKW"),
    "number1": (75, 21, 75, "BBC"),
    "number2": (77, 28, 227, "GGY"),
    "number3": (203, 160, 208, "RRR"),
    "number4": (141, 18, 183, "MMM"),
    "number5": (173, 88, 175, "YKW"),
    "number6": (44, 23, 43, "CBC"),
    "number7": (255, 16, 255, "WKW"),
    "number8": (248, 241, 248, "WKW"),
    "on-bright": (16, 16, 16, "KKK"),
    "selection": (221, 153, 228, "YYY"),
    "cursor": (221, 220, 231, "YYY"),
    "clue": (117, 117, 228, "CCW"),
    "safe": (114, 114, 39, "GGC"),
    "danger": (217, 217, 216, "MMM"),
    "on-blast": (231, 231, 16, "WWW"),
    "blast": (160, 160, 208, "RRR"),
    "on-heat": (231, 16, 231, "WKW"),
    "heat1": (23, 152, 25, "BCB"),
    "heat2": (239, 253, 239, "KWK"),
    "heat3": (94, 223, 58, "KWK"),
    "heat4": (130, 216, 94, "MMM"),
    "heat5": (125, 210, 130, "MMM"),
}
_BASIC_NAMES = {name[0]: name for name in ("RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN")}
_BASIC_NAMES |= {"K": "BLACK", "W": "WHITE"}
_BOLD = ("strong", "accent", "good", "bad", "flag", "mine", "on-blast")
_WITHOUT_COLOUR = {
    **dict.fromkeys(("selection", "cursor", "blast", "safe"), ("REVERSE",)),
    **dict.fromkeys(("clue", "danger"), ("BOLD", "UNDERLINE")),
}


class Look(NamedTuple):
    """A theme on a given terminal. `colours` is 256, 8 or 0."""

    theme: str
    colours: int
    unicode: bool


def theme_named(name: object) -> str:
    typed = str(name).lower().replace("color", "colour").replace("-", "").replace("_", "")
    for theme in THEMES:
        if theme.replace("-", "") == typed:
            return theme
    raise InputError(f"{quoted(name)} is no theme; use {', '.join(THEMES)}")


def shade(theme: str, role: str) -> int:
    return _COLOURS[role][:-1][THEMES.index(theme)]


def basic_colour(theme: str, role: str) -> str:
    return _BASIC_NAMES[_COLOURS[role][-1][THEMES.index(theme)]]


def emphasis(look: Look, style: Style) -> tuple[str, ...]:
    ink, paper = style
    if not look.colours and paper in _WITHOUT_COLOUR:
        return _WITHOUT_COLOUR[paper]
    if look.colours == 8 and look.theme == "light":
        return ()  # Bold brightens these colours, which would fade them into the page.
    return ("BOLD",) if ink in _BOLD or ink.startswith("number") else ()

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


def _numbered(prefix: str, *colours: int) -> dict[str, int]:
    return {f"{prefix}{number}": colour for number, colour in enumerate(colours, 1)}


# Numbers from the 256-colour palette. A test holds text and digits to a contrast of 4.5:1.
_DARK = {
    "page": 233,
    "ground": 234,
    "tile": 238,
    "other-tile": 239,
    "line": 240,
    "text": 252,
    "dim": 246,
    "strong": 231,
    "accent": 221,
    "good": 114,
    "bad": 210,
    "dot": 244,
    "flag": 216,
    "mine": 231,
    "on-bright": 16,
    "on-blast": 231,
    "selection": 221,
    "cursor": 221,
    "clue": 117,
    "safe": 114,
    "danger": 217,
    "blast": 160,
    **_numbered("number", 75, 77, 203, 141, 173, 44, 255, 248),
    **_numbered("heat", 151, 187, 222, 215, 209),
}
_LIGHT = _DARK | {
    "page": 255,
    "ground": 231,
    "tile": 251,
    "other-tile": 252,
    "line": 246,
    "text": 236,
    "dim": 241,
    "strong": 16,
    "accent": 25,
    "good": 22,
    "bad": 124,
    "dot": 245,
    "flag": 88,
    "mine": 16,
    "selection": 153,
    "cursor": 220,
    **_numbered("number", 21, 28, 160, 18, 88, 23, 16, 241),
}
# Blue against orange, which the common kinds of colour blindness keep apart.
_COLOUR_BLIND = _DARK | {
    "good": 117,
    "bad": 215,
    "flag": 228,
    "accent": 228,
    "selection": 228,
    "cursor": 231,
    "clue": 228,
    "safe": 39,
    "danger": 208,
    "blast": 130,
    **_numbered("number", 75, 227, 208, 183, 175, 43, 255, 248),
    **_numbered("heat", 117, 153, 230, 222, 215),
}
THEMES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND, "mono": {}}

# With eight colours, a role is the theme's own ink or paper unless it stands here.
_PAPERS = ("page", "ground", "tile", "other-tile")
_BASIC = {
    **dict.fromkeys(("accent", "selection", "cursor", "number5", "heat3", "heat4"), "YELLOW"),
    **dict.fromkeys(("good", "safe", "number2"), "GREEN"),
    **dict.fromkeys(("bad", "flag", "blast", "number3", "danger", "heat5"), "RED"),
    **dict.fromkeys(("clue", "number6", "heat1"), "CYAN"),
    "number1": "BLUE",
    "number4": "MAGENTA",
    "on-bright": "BLACK",
    "on-blast": "WHITE",
    "heat2": "WHITE",
}
_BASIC_CHANGES = {
    "light": {"accent": "BLUE", "number5": "MAGENTA", "heat2": "CYAN"},
    "colour-blind": {"good": "CYAN", "safe": "BLUE", "number1": "CYAN", "number2": "YELLOW"},
}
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
    return THEMES[theme][role]


def basic_colour(theme: str, role: str) -> str:
    usual = "BLACK" if (role in _PAPERS) != (theme == "light") else "WHITE"
    return _BASIC_CHANGES.get(theme, {}).get(role) or _BASIC.get(role, usual)


def emphasis(look: Look, style: Style) -> tuple[str, ...]:
    ink, paper = style
    if not look.colours and paper in _WITHOUT_COLOUR:
        return _WITHOUT_COLOUR[paper]
    if look.colours == 8 and look.theme == "light":
        return ()  # Bold brightens these colours, which would fade them into the page.
    return ("BOLD",) if ink in _BOLD or ink.startswith("number") else ()

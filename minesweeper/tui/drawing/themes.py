"""Themes and styles. A style is an ink role on a paper role, and a theme colours each role.

A test holds the text and digits of each theme to a contrast of 4.5:1.
"""

from typing import NamedTuple


class Palette(dict[str, tuple[int, str]]):
    """It never changes once it is made, so it may stand in a cache's key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)


# A role's colour in each theme: one of the 256, and one of the basic eight. The third theme sets
# blue against orange, which the common kinds of colour blindness keep apart.
_COLUMNS = ("dark", "light", "colour-blind")
_ROLES = {
    "page": ((233, "BLACK"), (255, "WHITE"), (233, "BLACK")),
    "ground": ((234, "BLACK"), (231, "WHITE"), (234, "BLACK")),
    "tile": ((238, "BLACK"), (251, "WHITE"), (238, "BLACK")),
    "other-tile": ((239, "BLACK"), (252, "WHITE"), (239, "BLACK")),
    "slab": ((239, "BLUE"), (250, "CYAN"), (239, "BLUE")),
    "pressed": ((235, "CYAN"), (255, "YELLOW"), (235, "CYAN")),
    "flash": ((246, "WHITE"), (195, "YELLOW"), (246, "WHITE")),
    "finished": ((242, "WHITE"), (246, "BLACK"), (242, "WHITE")),
    "line": ((240, "WHITE"), (246, "BLACK"), (240, "WHITE")),
    "dot": ((244, "WHITE"), (245, "BLACK"), (244, "WHITE")),
    "text": ((252, "WHITE"), (236, "BLACK"), (252, "WHITE")),
    "dim": ((246, "WHITE"), (241, "BLACK"), (246, "WHITE")),
    "strong": ((231, "WHITE"), (16, "BLACK"), (231, "WHITE")),
    "accent": ((221, "YELLOW"), (25, "BLUE"), (228, "YELLOW")),
    "good": ((114, "GREEN"), (22, "GREEN"), (117, "CYAN")),
    "bad": ((210, "RED"), (124, "RED"), (215, "YELLOW")),
    "flag": ((216, "RED"), (88, "RED"), (228, "YELLOW")),
    "mine": ((231, "WHITE"), (16, "BLACK"), (231, "WHITE")),
    "number1": ((75, "BLUE"), (21, "BLUE"), (75, "CYAN")),
    "number2": ((77, "GREEN"), (22, "GREEN"), (227, "YELLOW")),
    "number3": ((203, "RED"), (160, "RED"), (208, "RED")),
    "number4": ((141, "MAGENTA"), (18, "MAGENTA"), (183, "MAGENTA")),
    "number5": ((173, "YELLOW"), (88, "BLACK"), (175, "WHITE")),
    "number6": ((44, "CYAN"), (23, "BLUE"), (43, "CYAN")),
    "number7": ((255, "WHITE"), (16, "BLACK"), (255, "WHITE")),
    "number8": ((248, "WHITE"), (241, "BLACK"), (248, "WHITE")),
    "on-bright": ((16, "BLACK"), (16, "BLACK"), (16, "BLACK")),
    "selection": ((221, "YELLOW"), (153, "YELLOW"), (228, "YELLOW")),
    "cursor": ((221, "YELLOW"), (220, "YELLOW"), (231, "YELLOW")),
    "lit-ground": ((18, "BLACK"), (229, "WHITE"), (18, "BLACK")),
    "lit-tile": ((62, "CYAN"), (185, "BLUE"), (62, "CYAN")),
    "on-lit": ((231, "BLACK"), (16, "WHITE"), (231, "BLACK")),
    "touched-ground": ((17, "BLACK"), (195, "WHITE"), (17, "BLACK")),
    "touched-tile": ((60, "BLACK"), (152, "WHITE"), (60, "BLACK")),
    "clue": ((117, "CYAN"), (117, "CYAN"), (228, "WHITE")),
    "tall-clue": ((27, "CYAN"), (117, "CYAN"), (27, "WHITE")),
    "on-tall-clue": ((231, "BLACK"), (16, "BLACK"), (231, "BLACK")),
    "known-mine": ((52, "WHITE"), (224, "YELLOW"), (58, "MAGENTA")),
    "region1": ((222, "YELLOW"), (222, "YELLOW"), (153, "YELLOW")),
    "region2": ((147, "WHITE"), (183, "GREEN"), (250, "GREEN")),
    "region3": ((180, "YELLOW"), (180, "YELLOW"), (183, "YELLOW")),
    "quiet": ((248, "WHITE"), (255, "WHITE"), (246, "WHITE")),
    "tentative": ((183, "MAGENTA"), (225, "MAGENTA"), (225, "MAGENTA")),
    "safe": ((114, "GREEN"), (114, "GREEN"), (39, "CYAN")),
    "danger": ((217, "MAGENTA"), (217, "MAGENTA"), (216, "MAGENTA")),
    "wrong": ((213, "MAGENTA"), (213, "MAGENTA"), (219, "MAGENTA")),
    "on-blast": ((231, "WHITE"), (231, "WHITE"), (16, "WHITE")),
    "blast": ((160, "RED"), (160, "RED"), (208, "RED")),
    "on-heat": ((231, "WHITE"), (16, "BLACK"), (231, "WHITE")),
    "heat1": ((23, "BLUE"), (152, "CYAN"), (25, "BLUE")),
    "heat2": ((58, "BLACK"), (187, "WHITE"), (60, "BLACK")),
    "heat3": ((94, "BLACK"), (223, "WHITE"), (58, "BLACK")),
    "heat4": ((130, "MAGENTA"), (216, "MAGENTA"), (94, "MAGENTA")),
    "heat5": ((125, "MAGENTA"), (210, "MAGENTA"), (130, "MAGENTA")),
}
_PLAYERS = {51: "CYAN", 213: "MAGENTA", 83: "GREEN", 208: "RED"}  # Their cursors in co-op.
_PLAYERS |= {111: "CYAN", 217: "MAGENTA", 149: "GREEN", 141: "RED"}
_ROLES |= {f"player{n}": (colour,) * 3 for n, colour in enumerate(_PLAYERS.items(), 1)}
THEMES = {
    name: Palette({role: row[n] for role, row in _ROLES.items()}) for n, name in enumerate(_COLUMNS)
}
# The classic look is the light one on grey, with its own digits. Its large tiles have a bevel.
_GREYS = {"page": 251, "ground": 253, "tile": 249, "other-tile": 250, "slab": 250, "quiet": 255}
_GREYS |= {"pressed": 253, "line": 243, "dot": 242, "finished": 244, "text": 234, "dim": 238}
_INKS = {"accent": 18, "good": 17, "bad": 88, "number3": 124, "number4": 17, "number5": 52}
_CLASSIC = {role: (n, THEMES["light"][role][1]) for role, n in (_GREYS | _INKS).items()}
_CLASSIC |= {"number8": (239, "BLACK"), "shine": (231, "WHITE"), "shadow": (244, "BLACK")}
THEMES["classic"] = Palette(THEMES["light"] | _CLASSIC)
THEMES["mono"] = Palette()


Style = tuple[str, str]

PLAIN = ("text", "page")
DIM = ("dim", "page")
STRONG = ("strong", "page")
ACCENT = ("accent", "page")
GOOD = ("good", "page")
BAD = ("bad", "page")
LINE = ("line", "page")
SELECTED = ("on-bright", "selection")
LIT = ("on-lit", "lit-tile")

_BOLD = ("strong", "accent", "good", "bad", "flag", "mine", "on-blast")
_WITHOUT_COLOUR = dict.fromkeys(("selection", "cursor", "blast", "safe", "flash"), "REVERSE")
_WITHOUT_COLOUR |= dict.fromkeys(("danger", "known-mine", "wrong"), "BOLD UNDERLINE")
_WITHOUT_COLOUR |= {role: "UNDERLINE REVERSE" for role in _ROLES if role.startswith("player")}
_WITHOUT_COLOUR |= {"lit-tile": "REVERSE"}
_WITHOUT_COLOUR |= {"clue": "BOLD UNDERLINE REVERSE", "tall-clue": "REVERSE"}
_WITHOUT_COLOUR |= dict.fromkeys(("tentative", "region1", "region2", "region3"), "BOLD")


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
    if paper.startswith("touched") and look.colours < 256:
        return ("UNDERLINE",)
    if ink == "finished" and look.colours < 256:
        return ("DIM",)
    if look.colours == 8 and look.palette["page"][1] == "WHITE":
        return ()  # Bold brightens these colours, which would fade them into the page.
    # Without colour, plain numbers let the flags stand out.
    return ("BOLD",) if ink in _BOLD or (look.colours and ink.startswith("number")) else ()

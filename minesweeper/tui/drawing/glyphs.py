"""The characters that the screens draw, each with its stand-in for ASCII terminals."""

_GLYPHS = "∙░⚑✱✹✗✓·›‹─│━▴▾◂▸×┌┐└┘▁▂▃▄▅▆▇█■▒▀★"
_SIMPLE = "..F*@Xo-><-|=^v<>x++++__...###.:'*"
_ASCII = str.maketrans(_GLYPHS, _SIMPLE)
BARS = " ▁▂▃▄▅▆▇█"


def narrow(text: str) -> str:
    """Text of one column a character: wide and combining ones from a file would shift a row."""
    strangers = {char for char in text if char >= "\u0300" and ord(char) not in _ASCII}
    if not strangers:
        return text
    from unicodedata import category, east_asian_width

    odd = (c for c in strangers if east_asian_width(c) in "WF" or category(c).startswith("M"))
    return text.translate({ord(char): "?" for char in odd})


def to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_ASCII).encode("ascii", "replace").decode()

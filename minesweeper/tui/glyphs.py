"""The characters that the screens draw, each with its stand-in for ASCII terminals."""

_ASCII = str.maketrans(
    {
        "∙": ".",
        "░": ".",
        "⚑": "F",
        "✱": "*",
        "✹": "@",
        "✗": "X",
        "✓": "o",
        "·": "-",
        "›": ">",
        "‹": "<",
        "─": "-",
        "│": "|",
        "━": "=",
        "▴": "^",
        "▾": "v",
        "◂": "<",
        "▸": ">",
        "×": "x",
        "▀": '"',
        **dict.fromkeys("┌┐└┘", "+"),
        **dict(zip("▁▂▃▄▅▆▇█", "__...###", strict=True)),
    }
)
BARS = " ▁▂▃▄▅▆▇█"


def to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_ASCII).encode("ascii", "replace").decode()

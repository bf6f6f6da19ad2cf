"""Emoji, their names, Discord's spoilers and other markup, as the plain signs that they mean."""

import re

from minesweeper.notation.lines import Line

WHITE, COLOURED = "⬜◻□", "🟦⬛🟩◼■"  # Squares: safe on a board, and in a position hidden or blank.

_DIGITS = "zero one two three four five six seven eight".split()  # noqa: SIM905
_NAMES = {name: str(digit) for digit, name in enumerate(_DIGITS)}
_NAMES |= dict.fromkeys(("bomb", "boom", "collision"), "*") | {"triangular_flag_on_post": "F"}
_NAMES |= {"white_large_square": "⬜", "question": "?", "grey_question": "?"}
_NAMES |= {"blue_square": "🟦", "black_large_square": "⬛", "green_square": "🟩"}
_EMOJI = str.maketrans("💣💥✱🚩⚑❓❔", "***FF??")
_NAME = re.compile(f":({'|'.join(_NAMES)}):")
_SPOILER = re.compile(r"(?:\|\||>!) ?(\S) ?(?:\|\||!<)")
_MARKUP = re.compile(r"(?i)\[/?code\]|</?(?:pre|code)>|\\(?=[*#.]|$)|\x1b\[[0-9;]{0,40}m")
_BOXED_CELL = re.compile(r"\[([^\]\s])\]")
_BOXED_ROW = re.compile(rf"(?:{_BOXED_CELL.pattern} ?){{3}}")
_ROW_END = re.compile(r"(?i)<br ?/?>|\\n|[\]}], ?[\[{]")  # Inside a line.


def plain_signs(line: Line) -> Line:
    text = _SPOILER.sub(r"\1", _NAME.sub(lambda name: _NAMES[name[1]], line.text).translate(_EMOJI))
    text = _BOXED_CELL.sub(r"\1", text) if _BOXED_ROW.search(text) else text
    text = _ROW_END.sub(" / ", _MARKUP.sub("", text)).strip()
    return line if text == line.text else Line(line.number, text, text)

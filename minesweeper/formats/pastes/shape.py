"""The shape that a text names: `shape: hex` above a grid, or `hex:` before a code."""

import re

from minesweeper.engine.board_code import CODE_HEAD
from minesweeper.engine.shapes import SHAPES, SQUARE, check_same_shape, read_shape
from minesweeper.errors import InputError
from minesweeper.formats.pastes.lines import checked

_COLON = "(?:[:=\N{FULLWIDTH COLON}]|%3A)"
_GAP = r"""(?:[^\S\n]|[,;|*_`"'“”]){0,20}+"""
_WORD = r"[^\W\d_](?:[^\W\d]|-(?=\w)){0,40}+"
# At the start of a line or after a chat name. Elsewhere, as in "Nice shape: a heart", it is prose.
_ANY_LINE = re.compile(rf"(?im)(?:^|[:>\]])[^\w\n]{{0,40}}+shape{_GAP}{_COLON}{_GAP}({_WORD})")
_ANY_PREFIX = re.compile(rf"(?i)(?<![a-z])([a-z]++):(?={CODE_HEAD})")
_TITLES = re.compile(
    "(?i)board|code|game|id|seed|mines|minesweeper|puzzle|level|daily|beginner|intermediate|expert"
    "|this|that|it|one|here|try|play"
)


def take_shape(text: str, given: str | None = None) -> tuple[str, str]:
    """The shape, and the visible text without its shape line. `given` is that of `--shape`."""
    text = checked(text)
    _refuse_unknown(text)
    name = f"({'|'.join(SHAPES)})(?![a-z])"
    line = rf"shape{_GAP}{_COLON}?{_GAP}\n?{name}"
    # Before a code, a size or a level, as in the title of our screens.
    prefix = rf"(?:(?<![a-z])|(?<=\\n)){name}(?:{_GAP}{_COLON}\W{{0,9}}| )"
    level = "[0-9]+ ?[x×] ?[0-9]|beginner|intermediate|expert"
    found = re.findall(f"(?i){line}|{prefix}(?={level})|edit [-·] {name}", text)
    shapes = list(dict.fromkeys(read_shape("".join(groups)) for groups in found))
    if not shapes:
        return given or SQUARE, text
    if shapes[1:]:
        raise InputError(f"it names two shapes, {shapes[0]} and {shapes[1]}; keep one")
    check_same_shape(given, shapes[0], "its board")
    text = re.sub(rf"(?im)^{_GAP}{line}{_GAP}$", "", text)
    # Rows may follow on the same line, and those are found after a name.
    return shapes[0], re.sub(f"(?i){line}", "Board: ", text)


def _refuse_unknown(text: str) -> None:
    for word in _ANY_LINE.findall(text):
        read_shape(word)
    for match in _ANY_PREFIX.finditer(text):
        word = match[1]
        is_like_a_shape = any(name in word.lower() for name in SHAPES)
        if is_like_a_shape or not (word.istitle() or _TITLES.fullmatch(word)):
            try:
                read_shape(word)
            except InputError as error:
                raise InputError(f"{error}, or put a space between a title and the code") from None

"""Finding a board code that follows other words, stands in a link, or was wrapped."""

import re
from itertools import islice
from urllib.parse import unquote

from minesweeper.engine.board_code import CODE_HEAD, NOT_A_CODE, digits_needed
from minesweeper.errors import InputError
from minesweeper.formats.pastes.lines import lines_of
from minesweeper.formats.pastes.shape import take_shape

_MAX_TITLE_LINES = 20
_LONGEST = 20_000  # The longest code, wrapped by a narrow window.
_AMONG_WORDS = r"(?<![0-9a-z])[0-9]{1,9}x[0-9]{1,9}[0-9a-z]{0,20}[:#]\S"
_BODY_BEGINS = r"""(?x:
      \s*[0-9]+\s*[,;\t]   # with the start cell,
    | \s*[mu]?[0-9a-f]{4}  # with hex digits,
    | [mu]?[0-9a-f]*$      # with fewer, where the line ends
    | [mu][0-9a-f]+\s      # or other words follow,
    | r[0-9]               # or as a game that Tatham's Mines has not dealt yet.
)"""
_MORE_CODE = "(?=.*[0-9])[0-9a-f]{4,}|,.*"  # Hex digits that are no word, or a comma.


def looks_like_code(text: str) -> bool:
    """Whether a line near the top is a code, rather than a title such as `9x9: my best`."""
    if re.fullmatch(r"\s*+(?:[a-zA-Z]+:)?[0-9]++x[0-9]\w*+[:#]\S*+\s*+", text):
        return True  # However it is damaged, it can be nothing else.
    top = islice(lines_of(text), _MAX_TITLE_LINES)
    return any(re.match(CODE_HEAD + _BODY_BEGINS, _from_its_start(line.text)) for line in top)


def find_code(text: str, shape: str | None = None) -> str:
    """With its shape in front."""
    shape, text = take_shape(text, shape)
    head, body = None, ""
    for line in lines_of(text):
        candidate = _from_its_start(line.text)
        if found := re.match(CODE_HEAD, candidate):
            if head:
                raise line.error("a second board code; a file holds one board")
            head, body = found, candidate[found.end() :]
        elif head:
            body += f" {line.text.lower()}"
    if not head:
        raise InputError(NOT_A_CODE)
    needed = digits_needed(int(head["width"]), int(head["height"]))
    return f"{shape}:{head[0]}{_joined(body[:_LONGEST], needed)}"


def _from_its_start(text: str) -> str:
    text = unquote(text).lower()
    found = re.search(_AMONG_WORDS, text)
    return text[found.start() :] if found else text


def _joined(body: str, needed: int) -> str:
    """Without line breaks and quote marks, and without the words that follow a whole code."""
    body = re.sub("[;\t]", ",", body)
    joined = ""
    for word in re.sub("[\"'`<>()]", " ", body).split():
        digits = joined.rpartition(",")[2].lstrip("mu")
        if len(digits) >= needed and not re.fullmatch(_MORE_CODE, word):
            break
        joined += word
    without_clause = re.sub("([mu][0-9a-f]+),.*", r"\1", joined)  # A comma may end the code.
    return without_clause.rstrip(".!")

"""What people share in place of a grid: a link, or an MBF board in hex. Nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from urllib.parse import unquote

from minesweeper.engine.layout import Layout
from minesweeper.engine.position import Position
from minesweeper.errors import InputError
from minesweeper.formats.challenge import is_challenge
from minesweeper.formats.pastes.code import looks_like_code
from minesweeper.formats.pastes.hex import hex_boards, read_hex
from minesweeper.formats.pastes.lines import COLOURED, WHITE, visible
from minesweeper.formats.pastes.link_codes import read_analysis, read_bitmap
from minesweeper.formats.pastes.signs import NO_SIGNS, Signs

_LONGEST = 500_000  # Room for the fullest board in hex.
_ADDRESS = re.compile(
    r"(?i)\bhttps?://|\bwww\.[\w-]{1,63}\.\w|minesweeper\.online/|llamasweeper\.com/|\.github\.io/"
)
_WORD = re.compile(r"""[^\s<>()\[\]{}"'`|“”‘’«»]+""")
_PARAMETER = re.compile(r"(?i)(?<![a-z0-9])(b|m|analysis)=([^&#?,;]*)")
_PUNCTUATION = ".!:*_~/…。"
_MARKDOWN_LABEL = re.compile(r"\[[^\[\]]*+\](?=\(http)")  # It may show the link cut short.
# The rest of a link that a mail or a terminal wrapped: a line with no space, that is not a word.
_WRAP = re.compile(r"(?m)(?<=[^\n]{60})\n(?![A-Z]?[a-z]{1,12}\.?$)(?=[\w&=%?#/.-]++>?$)")
_ROW = re.compile(f"(?i)[0-9*.?#_!HFXUS💣🚩{WHITE}{COLOURED}]{{2,}}")
_IS_A_BOARD = (
    "this is a board with its mines; `minesweeper play --board` and `minesweeper convert` take it"
)
# What this game gives to share after a game, and on the Today page.
_RESULT = re.compile(r"Minesweeper (?s:.){1,300}?\s(?:Won in [0-9]|[0-9]+% cleared in |Week: )")


@lru_cache(maxsize=2)  # Each question about a paste begins here.
def _unescaped(text: str) -> str:
    """Without the escapes of a URL, of a URL inside another, of HTML, Markdown and a shell."""
    if len(text) > _LONGEST:
        return ""  # The reader of lines refuses it.
    text = visible(unquote(unquote(text))).replace("&amp;", "&")
    return "\n".join(line.rstrip() for line in re.sub(r"\\(?=[&?=#_])", "", text).split("\n"))


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(_unescaped(text)))


def is_shared(text: str) -> bool:
    """Whether it has a link of any kind, a board in hex, or a challenge."""
    plain = _unescaped(text)
    return bool(has_address(text) or _links(plain) or hex_boards(plain) or is_challenge(text))


def read_shared(text: str, signs: Signs = NO_SIGNS) -> Layout | Position | None:
    text = _unescaped(text)
    if _has_grid(text):
        return None
    if links := _links(text):
        try:
            return _read_link(links)
        except InputError:
            return _read_link(_links(_WRAP.sub("", text)) or links)
    boards = [] if signs else hex_boards(text)  # With signs, digits may stand for mines.
    return read_hex(boards) if boards else None


def _links(text: str) -> list[dict[str, str]]:
    """The values of each that holds a layout. A chat may show one twice, as target and as label."""
    links = {}
    for word in dict.fromkeys(_WORD.findall(_MARKDOWN_LABEL.sub(" ", text))):
        pairs = [
            (name.lower(), value.rstrip(_PUNCTUATION)) for name, value in _PARAMETER.findall(word)
        ]
        # These differ where two links have no space between them.
        for query in (dict(pairs), dict(reversed(pairs))) if pairs else ():
            has_both = query.get("b", "").isdigit() and "m" in query
            if "analysis" in query:  # JSMinesweeper leaves in the board that it began with.
                links[query["analysis"], None] = {"analysis": query["analysis"]}
            elif has_both or re.search("(?i)llamasweeper|zini-calculator", word):
                links[query.get("b", ""), query.get("m")] = query
    return list(links.values())


def _read_link(links: list[dict[str, str]]) -> Layout | Position:
    link, *others = links
    if others:
        raise InputError("there is a second link; give one at a time")
    if "analysis" in link:
        return read_analysis(link["analysis"])
    return read_bitmap(link.get("b", ""), link.get("m", ""))


def _has_grid(text: str) -> bool:
    """Whether rows of cells stand in the text. A link beside them only says where they are from."""
    rows_by_length = defaultdict(list)
    for line in text.splitlines():
        cells = re.sub(r"""[\s,;|>"'\[\]]""", "", line)
        if _ROW.fullmatch(cells) and not re.fullmatch("[0-9Ff]+", cells):
            rows_by_length[len(cells)].append(cells)
    return any(len(rows) > 1 and len(set("".join(rows))) > 1 for rows in rows_by_length.values())


@contextmanager
def naming_what_is_shared(text: str, shared: Layout | Position | None) -> Iterator[None]:
    """Around a reader that does not take what is shared: say what that is, and what takes it."""
    plain = _unescaped(text)
    if is_challenge(text):
        raise InputError(
            "this is a challenge; paste it into the start menu, or give it to `play --ghost`"
        )
    if isinstance(shared, Position):
        raise InputError(
            "this link holds a position, which does not say where the mines are; "
            "`minesweeper analyze` and `minesweeper edit` take it"
        )
    if shared:
        raise InputError(_IS_A_BOARD)
    if _RESULT.search(plain) and not (_has_grid(plain) or looks_like_code(text)):
        raise InputError(
            "this is a result, and holds no board; after a game, the key c gives its board code"
        )
    try:
        yield
    except InputError:
        if looks_like_code(text):
            raise InputError(_IS_A_BOARD) from None
        if has_address(text) and not _has_grid(plain):
            raise InputError(_why_no_layout(plain)) from None
        raise


def _why_no_layout(text: str) -> str:
    if "minesweeper.online" in text.lower():
        cause = "a minesweeper.online link only names a game on that site, and holds no layout"
    elif "jsminesweeper" in text.lower():
        cause = "a JSMinesweeper link with no analysis= holds no layout, only a size or a seed"
    else:
        cause = "this link holds no layout that can be read"
    return f"{cause}; nothing is fetched, so give the board or the position itself"

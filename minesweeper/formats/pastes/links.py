"""Finding a board's or a position's link among other words. Nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar
from urllib.parse import unquote

from minesweeper.engine.layout import Layout
from minesweeper.errors import InputError
from minesweeper.formats.pastes.lines import COLOURED, UNSEEN, WHITE
from minesweeper.formats.pastes.link_codes import damaged, read_analysis, read_bitmap

T = TypeVar("T")
Query = dict[str, str]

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


def unescaped(text: str) -> str:
    """Without the escapes of a URL, of a URL inside another, of HTML, Markdown and a shell."""
    if not isinstance(text, str) or len(text) > _LONGEST:
        return ""  # The reader of lines refuses it.
    return _without_escapes(text)


@lru_cache(maxsize=2)  # Each question about a paste begins here.
def _without_escapes(text: str) -> str:
    text = unquote(unquote(text)).replace("&amp;", "&")
    text = re.sub(r"\x1b\[[0-9;]{0,40}m|\\(?=[&?=#_])", "", UNSEEN.sub("", text))
    return "\n".join(line.rstrip() for line in text.splitlines())


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(unescaped(text)))


def board_links(text: str) -> list[Query]:
    found = []
    for word, query in _queries(text):
        is_its_site = re.search("(?i)llamasweeper|zini-calculator", word)
        has_both = query.get("b", "").isdigit() and "m" in query
        is_stale = "analysis" in query  # JSMinesweeper leaves in the board that it began with.
        if not is_stale and (has_both or (is_its_site and ("b" in query or "m" in query))):
            found.append(query)
    return found


def position_links(text: str) -> list[Query]:
    return [query for _, query in _queries(text) if "analysis" in query]


def _queries(text: str) -> Iterator[tuple[str, Query]]:
    words = _WORD.findall(_MARKDOWN_LABEL.sub(" ", unescaped(text)))
    for word in dict.fromkeys(word for word in words if "=" in word):
        parameters = [
            (name.lower(), value.rstrip(_PUNCTUATION)) for name, value in _PARAMETER.findall(word)
        ]
        # These differ where two links have no space between them.
        yield word, dict(parameters)
        yield word, dict(reversed(parameters))


def read_link(text: str, find: Callable[[str], list[Query]], read: Callable[[list[Query]], T]) -> T:
    """As it stands, or else as one that was wrapped."""
    try:
        return read(find(text))
    except InputError:
        if links := find(_WRAP.sub("", unescaped(text))):
            return read(links)
        raise


def board_of(links: list[Query]) -> Layout:
    query = _the_only(links, "b", "m")
    for name in ("b", "m"):
        if name not in query:
            raise damaged(f"it has no {name}=")
    return read_bitmap(query["b"], query["m"])


def position_of(links: list[Query]) -> tuple[list[str], int]:
    return read_analysis(_the_only(links, "analysis")["analysis"])


def _the_only(links: list[Query], *names: str) -> Query:
    """A chat may show one link twice, as its target and as its label."""
    if len({tuple(map(link.get, names)) for link in links}) > 1:
        raise InputError("there is a second link; give one at a time")
    return links[0]


def has_grid(text: str) -> bool:
    """Whether rows of cells stand in the text. A link beside them only says where they are from."""
    rows_by_length = defaultdict(list)
    for line in unescaped(text).splitlines():
        cells = re.sub(r"""[\s,;|>"'\[\]]""", "", line)
        if _ROW.fullmatch(cells) and not re.fullmatch("[0-9Ff]+", cells):
            rows_by_length[len(cells)].append(cells)
    return any(len(rows) > 1 and len(set("".join(rows))) > 1 for rows in rows_by_length.values())


def why_no_layout(text: str) -> InputError:
    """For a link that holds neither a board nor a position."""
    text = unescaped(text).lower()
    if "minesweeper.online" in text:
        cause = "a minesweeper.online link only names a game on that site, and holds no layout"
    elif "jsminesweeper" in text:
        cause = "a JSMinesweeper link with no analysis= holds no layout, only a size or a seed"
    else:
        cause = "this link holds no layout that can be read"
    return InputError(f"{cause}; nothing is fetched, so give the board or the position itself")

"""What people share in place of a grid: a link, MBF in hex, or a code. Nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from urllib.parse import unquote

from minesweeper.engine.board_code import CODE_HEAD, NOT_A_CODE, digits_needed
from minesweeper.engine.layout import Layout
from minesweeper.engine.position import Position
from minesweeper.errors import InputError
from minesweeper.formats.challenge import is_challenge
from minesweeper.formats.mbf import mbf_layout, stated_length
from minesweeper.formats.pastes.lines import COLOURED, WHITE, lines_of, visible
from minesweeper.formats.pastes.link_codes import read_analysis, read_bitmap
from minesweeper.formats.pastes.signs import NO_SIGNS, Signs
from minesweeper.formats.pastes.stated import take_shape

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

_BYTE = r"(?:0x)?[0-9a-f]{2}(?![^\W_])"
_BETWEEN = r"""[\s,;>"']++"""
_HEX_RUN = re.compile(rf"(?i)(?<![^\W_])(?<![0-9][:./-]){_BYTE}(?:{_BETWEEN}{_BYTE}){{3,}}+")
_MARK = f"[*.?#_!HXUS💣💥🚩⚑{WHITE}{COLOURED}]"
# A grid looks like hex only where its cells stand in pairs. Its mines or hidden cells then show
# in another pair, or alone at the end of a row.
_CELLS = re.compile(
    rf"(?im)(?<![^\s,;])(?:[0-9F]{_MARK}|{_MARK}[0-9F]|[*H]{_MARK}|{_MARK}[*H])(?![^\s,;])"
    r"|[0-9F] [*H💣] *$"
)
_POSITION_HEAD = re.compile(r"(?i)\b2x[0-9]")

_MAX_TITLE_LINES = 20
_LONGEST_CODE = 20_000  # The longest code, wrapped by a narrow window.
_AMONG_WORDS = r"(?<![0-9a-z])[0-9]{1,9}x[0-9]{1,9}[0-9a-z]{0,20}[:#]\S"
_BODY_BEGINS = r"""(?x:
      \s*[0-9]+\s*[,;\t]   # with the start cell,
    | \s*[mu]?[0-9a-f]{4}  # with hex digits,
    | [mu]?[0-9a-f]*$      # with fewer, where the line ends
    | [mu][0-9a-f]+\s      # or other words follow,
    | r[0-9]               # or as a game that Tatham's Mines has not dealt yet.
)"""
_MORE_CODE = "(?=.*[0-9])[0-9a-f]{4,}|,.*"  # Hex digits that are no word, or a comma.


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
    return bool(has_address(text) or _links(plain) or _hex_boards(plain) or is_challenge(text))


def read_shared(text: str, signs: Signs = NO_SIGNS) -> Layout | Position | None:
    text = _unescaped(text)
    if _has_grid(text):
        return None
    if links := _links(text):
        try:
            return _read_link(links)
        except InputError:
            return _read_link(_links(_WRAP.sub("", text)) or links)
    boards = [] if signs else _hex_boards(text)  # With signs, digits may stand for mines.
    return _read_hex(boards) if boards else None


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
        if _has_grid(plain) or not (has_address(text) or looks_like_code(text)):
            raise
        raise InputError(_IS_A_BOARD if looks_like_code(text) else _why_no_layout(plain)) from None


def _why_no_layout(text: str) -> str:
    if "minesweeper.online" in text.lower():
        cause = "a minesweeper.online link only names a game on that site, and holds no layout"
    elif "jsminesweeper" in text.lower():
        cause = "a JSMinesweeper link with no analysis= holds no layout, only a size or a seed"
    else:
        cause = "this link holds no layout that can be read"
    return f"{cause}; nothing is fetched, so give the board or the position itself"


def _hex_boards(text: str) -> list[bytes]:
    """The runs of bytes that begin as an MBF board does, whole or not."""
    runs = _HEX_RUN.findall(text)
    if not runs or _CELLS.search(text):
        return []
    found = (bytes.fromhex(re.sub(f"(?i)0x|{_BETWEEN}", "", run)) for run in runs)
    # A position two cells wide may have only numbers and flags, but then its head says so.
    is_wanted = _is_whole_mbf if _POSITION_HEAD.search(text) else _may_be_mbf
    return list(dict.fromkeys(filter(is_wanted, found)))


def _may_be_mbf(data: bytes) -> bool:
    width, height, mines = data[0], data[1], int.from_bytes(data[2:4])
    are_inside = all(x < width for x in data[4::2]) and all(y < height for y in data[5::2])
    return _is_whole_mbf(data) or (0 < mines < width * height and are_inside)


def _is_whole_mbf(data: bytes) -> bool:
    return len(data) == stated_length(data) > 4


def _read_hex(boards: list[bytes]) -> Layout:
    data = boards[0]
    if not _is_whole_mbf(data):
        raise InputError(
            "this MBF board in hex is cut off or damaged: "
            f"it should have {stated_length(data)} bytes, not {len(data)}; copy it again"
        )
    if len(boards) > 1:
        raise InputError("there is a second MBF board in hex; give one at a time")
    return mbf_layout(data)


def looks_like_code(text: str) -> bool:
    """Whether a line near the top is a code, rather than a title such as `9x9: my best`."""
    if re.fullmatch(r"\s*+(?:[a-zA-Z]+:)?[0-9]++x[0-9]\w*+[:#]\S*+\s*+", text):
        return True  # However it is damaged, it can be nothing else.
    top = islice(lines_of(text), _MAX_TITLE_LINES)
    return any(re.match(CODE_HEAD + _BODY_BEGINS, _from_the_code(line.text)) for line in top)


def find_code(text: str, shape: str | None = None) -> str:
    """With its shape in front."""
    shape, text = take_shape(text, shape)
    head, body = None, ""
    for line in lines_of(text):
        candidate = _from_the_code(line.text)
        if found := re.match(CODE_HEAD, candidate):
            if head:
                raise line.error("a second board code; a file holds one board")
            head, body = found, candidate[found.end() :]
        elif head:
            body += f" {line.text.lower()}"
    if not head:
        raise InputError(NOT_A_CODE)
    needed = digits_needed(int(head["width"]), int(head["height"]))
    return f"{shape}:{head[0]}{_joined_code(body[:_LONGEST_CODE], needed)}"


def _from_the_code(text: str) -> str:
    text = unquote(text).lower()
    found = re.search(_AMONG_WORDS, text)
    return text[found.start() :] if found else text


def _joined_code(body: str, needed: int) -> str:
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

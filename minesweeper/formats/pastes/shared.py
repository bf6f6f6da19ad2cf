"""What people share in place of a grid: a link or hex text, and which command takes it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from minesweeper.engine.layout import Layout
from minesweeper.errors import InputError
from minesweeper.formats.challenge import is_challenge
from minesweeper.formats.pastes.code import looks_like_code
from minesweeper.formats.pastes.hex import hex_boards, read_hex
from minesweeper.formats.pastes.links import (
    board_links,
    board_of,
    has_address,
    has_grid,
    position_links,
    position_of,
    read_link,
    unescaped,
    why_no_layout,
)
from minesweeper.formats.pastes.signs import NO_SIGNS, Signs

_IS_A_BOARD = (
    "this is a board with its mines; `minesweeper play --board` and `minesweeper convert` take it"
)
# What this game gives to share after a game, and on the Today page.
_RESULT = re.compile(r"Minesweeper (?s:.){1,300}?\s(?:Won in [0-9]|[0-9]+% cleared in |Week: )")


def is_shared(text: str) -> bool:
    """Whether it has a link of any kind, a board in hex, or a challenge."""
    has_link = has_address(text) or position_links(text)
    return bool(has_link or is_shared_board(text) or is_challenge(text))


def is_shared_board(text: str, signs: Signs = NO_SIGNS) -> bool:
    is_hex = not signs and hex_boards(text)  # With signs, digits may stand for mines.
    return bool(is_hex or board_links(text)) and not has_grid(text)


def shared_board(text: str, signs: Signs = NO_SIGNS) -> Layout | None:
    if not is_shared_board(text, signs):
        return None
    return (
        read_link(text, board_links, board_of) if board_links(text) else read_hex(hex_boards(text))
    )


def shared_position(text: str) -> tuple[list[str], int] | None:
    if position_links(text) and not has_grid(text):
        return read_link(text, position_links, position_of)
    return None


@contextmanager
def naming_what_is_shared(text: str, signs: Signs = NO_SIGNS) -> Iterator[None]:
    """Around a reader that takes no link or hex: say what the text holds, and what takes that."""
    if is_challenge(text):
        raise InputError(
            "this is a challenge; paste it into the start menu, or give it to `play --ghost`"
        )
    if position_links(text) and not has_grid(text):
        raise InputError(
            "this link holds a position, which does not say where the mines are; "
            "`minesweeper analyze` and `minesweeper edit` take it"
        )
    if is_shared_board(text, signs):
        raise InputError(_IS_A_BOARD)
    if _RESULT.search(unescaped(text)) and not (has_grid(text) or looks_like_code(text)):
        raise InputError(
            "this is a result, and holds no board; after a game, the key c gives its board code"
        )
    try:
        yield
    except InputError:
        if not has_address(text) or has_grid(text):
            raise
        if looks_like_code(text):
            raise InputError(_IS_A_BOARD) from None
        raise why_no_layout(text) from None

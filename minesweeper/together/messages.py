"""What a host and a guest say to each other, and the strict reader of it.

A message is one line of JSON: its kind, and then its fields in order.
"""

import json
from enum import StrEnum
from typing import Any, NamedTuple, get_args, get_origin

from minesweeper.engine.level import Kind, Level

VERSION = 1  # The greeting and the hello keep their form in every version.
MOST_PLAYERS = 8


class BadPeerError(Exception):
    """The other side broke the rules of the talk, or one of its limits."""


class Mode(StrEnum):
    RACE = "race"
    COOP = "coop"

    @property
    def label(self) -> str:
        return "co-op" if self == Mode.COOP else "race"


class Deed(StrEnum):
    """Each says what is wanted, so that two players who want the same don't undo each other."""

    DIG = "dig"
    CHORD = "chord"
    FLAG = "flag"
    UNFLAG = "unflag"
    FLAG_CHORD = "flag-chord"
    MISS = "miss"
    MISS_RIGHT = "miss-right"
    MISS_CHORD = "miss-chord"
    POINT = "point"
    HINT = "hint"
    ODDS = "odds"
    PROGRESS = "progress"
    MINE = "mine"  # Progress, with a mine that was hit.
    AGAIN = "again"  # A wish for another round.


class Refusal(StrEnum):
    CODE = "code"
    VERSION = "version"
    NAME = "name"
    FULL = "full"
    LIMIT = "limit"
    CLOSED = "closed"


class Act(NamedTuple):
    player: str
    ms: int
    deed: Deed
    value: int  # In co-op the index of a cell, and in a race the number of open cells.


class Player(NamedTuple):
    name: str
    is_here: bool
    cursor: int  # An index, or 0.
    wins: int  # Before this round.


# From the host


class Greeting(NamedTuple):
    version: int
    nonce: str


class Refused(NamedTuple):
    reason: Refusal


class Table(NamedTuple):
    mode: Mode  # Of the next round.
    level: str
    players: list[Player]  # The host is first.


class NewRound(NamedTuple):
    token: str
    mode: Mode
    board: str
    kind: Kind
    ms: int  # Below 0 during the countdown.
    yours: int  # How many of this guest's acts the host has.


class Acts(NamedTuple):
    first: int  # Its place among all the acts of the round.
    acts: list[Act]


# From a guest


class Hello(NamedTuple):
    version: int
    proof: str
    name: str


class Proposal(NamedTuple):
    token: str  # Of the round.
    ms: int
    deed: Deed
    value: int


class Cursor(NamedTuple):
    at: int


class Ping(NamedTuple):
    pass


Message = Greeting | Refused | Table | NewRound | Acts | Hello | Proposal | Cursor | Ping
_KINDS = {kind.__name__.lower(): kind for kind in get_args(Message)}
_LARGEST_NUMBER = 10**10
_RACE_DEEDS = (Deed.PROGRESS, Deed.MINE)


def write_message(message: Message) -> bytes:
    fields = [type(message).__name__.lower(), *message]
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False).encode() + b"\n"


def read_message(line: bytes) -> Message:
    try:
        kind, *fields = _checked(list, json.loads(line))
        message: Message = _typed(_KINDS[kind], fields)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadPeerError from None
    return message


def _checked(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _typed(kind: Any, value: Any) -> Any:
    """The value as that type, by the annotations above. All text is fit to be shown."""
    if get_origin(kind) is list:
        return [_typed(get_args(kind)[0], item) for item in _checked(list, value)]
    if issubclass(kind, tuple):
        pairs = zip(kind.__annotations__.values(), _checked(list, value), strict=True)
        return kind(*(_typed(*pair) for pair in pairs))
    if issubclass(kind, StrEnum):
        return kind(value)
    _checked(kind, value)
    if (kind is int and abs(value) > _LARGEST_NUMBER) or (kind is str and not value.isprintable()):
        raise ValueError
    return value


def check_act(act: Act, mode: Mode, level: Level) -> None:
    if act.deed == Deed.AGAIN:
        fits = True
    elif mode == Mode.RACE:
        fits = act.deed in _RACE_DEEDS and 0 <= act.value <= level.cells - level.mines
    else:
        fits = act.deed not in _RACE_DEEDS and is_on(level, act.value)
    if not fits or act.ms < 0:
        raise BadPeerError


def is_on(level: Level, index: int) -> bool:
    return level.grid.contains(*level.grid.cell(index))

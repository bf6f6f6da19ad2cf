"""What a game counts for: assistance, repeats, XP, best times and streaks are decided here."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper.engine.level import LEVELS, Kind, Level
from minesweeper.history.record import Move, Origin, Result

ASSISTANCE = {Move.UNDO, Move.HINT, Move.ODDS, Move.UNCOVER, Move.SHIELD, Move.AUTO_FLAG}

_KIND_FACTOR = {Kind.EASY: 0.8, Kind.NORMAL: 1.0, Kind.RANDOM: 1.2, Kind.HARD: 1.5}
_PLAIN_DENSITY = 0.125  # About Beginner's.
_LEVEL_FLOOR = 20  # Three Beginner wins bring the first promotion, even with help.


class GameRow(NamedTuple):
    """A stored game in brief. A word that this release doesn't know stays text."""

    id: int
    level: Level
    kind: Kind | str
    origin: Origin | str
    result: Result | str
    started: str
    day: str
    ms: int
    three_bv: int
    solved: int
    clicks: int
    assisted: bool
    repeated: bool
    resumable: bool
    xp: int


class Award(NamedTuple):
    """What the end of a game brought."""

    xp: int
    total_xp: int
    repeated: bool
    best: bool
    previous_best_ms: int | None


def is_listed(game: GameRow) -> bool:
    return game.origin != Origin.PRACTICE


def counts_as_win(game: GameRow) -> bool:
    """For XP and the daily streak."""
    return game.result == Result.WON and is_listed(game) and not game.repeated


def sets_best(game: GameRow) -> bool:
    """Only a board that was dealt unseen can set a best time."""
    return counts_as_win(game) and game.origin == Origin.DEALT and not game.assisted


def table_of(game: GameRow) -> tuple[Level, str]:
    """What a game is compared within. Boards that the player may have seen are kept apart."""
    if game.origin == Origin.DEALT:
        return game.level, game.kind
    second_try = game.origin == Origin.DAILY and game.repeated
    return game.level, Origin.CHOSEN if second_try else game.origin


def _spoils(other: GameRow, game: GameRow) -> bool:
    """A board that was opened and left with no move made has not been played, unless as a daily."""
    tried = other.clicks > 1 or other.assisted or other.origin == Origin.DAILY
    first = other.id < game.id or other.origin == Origin.PRACTICE  # Practice shows what lies ahead.
    return other.result in (Result.WON, Result.LOST) or (tried and first)


def xp_for(level: Level, kind: Kind, three_bv: int, assisted: bool) -> int:
    density = min(2.0, level.mines / level.cells / _PLAIN_DENSITY)
    # The first dig is free, and on a sparse board the others take no thought.
    points = (three_bv - 1) * density * min(1.0, density) * _KIND_FACTOR[kind]
    if level in LEVELS.values() and three_bv > 1:
        points = max(points, _LEVEL_FLOOR * _KIND_FACTOR[kind], _LEVEL_FLOOR)
    return round(points / 2 if assisted else points)


def score(
    game: GameRow, same_board: Iterable[GameRow], quickest_first: Iterable[GameRow], xp: int
) -> Award:
    """For a game that has just ended, among the player's other games and with their XP so far."""
    game = game._replace(repeated=any(_spoils(other, game) for other in same_board))
    worth = xp_for(game.level, Kind(game.kind), game.three_bv, game.assisted)
    earned, best, previous = worth if counts_as_win(game) else 0, sets_best(game), None
    if best:
        rivals = (row for row in quickest_first if table_of(row) == table_of(game))
        previous = next((row.ms for row in rivals if sets_best(row)), None)
        best = previous is None or game.ms < previous
    return Award(earned, xp + earned, game.repeated, best, previous)

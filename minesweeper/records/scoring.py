"""What a game counts for: assistance, repeats, XP, best times and streaks are decided here."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from minesweeper.engine.board import Board
from minesweeper.engine.level import LEVELS, Kind, Level, levels_of
from minesweeper.engine.shapes import SQUARE
from minesweeper.generator.draw import choose, source_of
from minesweeper.records.record import Flaw, Guesses, Move, Origin, Result

ASSISTANCE = {Move.UNDO, Move.HINT, Move.ODDS, Move.UNCOVER, Move.SHIELD, Move.AUTO_FLAG}

KIND_NAMES: dict[str, str] = {
    Kind.EASY: "no guess, easy",
    Kind.NORMAL: "no guess",
    Kind.HARD: "no guess, hard",
    Kind.EVIL: "no guess, evil",
    Kind.RANDOM: "random",
    Kind.SAFE: "random, safe",
}
_KIND_FACTOR = {Kind.EASY: 0.8, Kind.NORMAL: 1.0, Kind.RANDOM: 1.2, Kind.HARD: 1.5, Kind.EVIL: 2.0}
_KIND_FACTOR[Kind.SAFE] = _KIND_FACTOR[Kind.RANDOM]
_LEAST_3BV = 3  # For a record. Below it a click or two wins, and no skill can beat that.
_LEVEL_FLOOR = 20  # Three Beginner wins bring the first promotion, even with help.
# Statistics asks for these of every game, and Python 3.11 is slow to find an enum's member.
WON, _DEALT = Result.WON, Origin.DEALT
_PLAIN_DENSITY = 0.125  # About Beginner's.
_SAMPLE = 50  # Boards.


class GameRow(NamedTuple):
    """A stored game in brief. Its words stay text, as this release may not know them all."""

    id: int
    level: Level
    kind: str
    origin: str
    result: str
    day: str | None
    started: str
    ms: int
    three_bv: int
    solved: int
    clicks: int
    assisted: bool
    repeated: bool
    resumable: bool
    xp: int
    no_flags: bool = False
    flaw: str = Flaw.NONE
    guesses: str = Guesses.LUCK
    uid: str = ""

    @property
    def known_three_bv(self) -> int:
        """0 while the game can go on, as the figure tells of its mines."""
        is_secret = self.resumable and self.result == Result.UNFINISHED
        return 0 if is_secret else self.three_bv

    @property
    def speed(self) -> float:
        """3BV/s."""
        return 1000 * self.solved / self.ms if self.ms else 0.0

    @property
    def efficiency(self) -> float:
        return self.solved / self.clicks if self.clicks else 0.0


class Table(NamedTuple):
    """What a game is compared within."""

    level: Level
    boards: str  # A kind of dealt board, or another origin.
    guesses: str


class Award(NamedTuple):
    """What the end of a game brought."""

    xp: int
    total_xp: int
    repeated: bool
    best: bool
    previous_best_ms: int | None
    best_without_flags: bool = False
    standing: tuple[int, int] = (1, 0)  # Its place by time, and the other unassisted wins.
    best_speed: bool = False  # These two only where an earlier record fell.
    best_efficiency: bool = False
    streak: int = 0  # In days, after a daily board.

    @property
    def sets_record(self) -> bool:
        return self.best or self.best_without_flags or self.best_speed or self.best_efficiency


def counts_as_win(game: GameRow) -> bool:
    """For XP and the daily streak."""
    played_here = game.origin not in (Origin.PRACTICE, Origin.IMPORTED)
    return game.result == Result.WON and played_here and not game.repeated


def is_trivial(game: GameRow) -> bool:
    """Such a win sets no record of 3BV/s or efficiency."""
    return game.three_bv < _LEAST_3BV


def is_clean(game: GameRow) -> bool:
    """Whether a win's figures tell of the player's skill alone, so that it may be a best time."""
    one_click_wins = game.three_bv <= 1 or game.clicks <= 1
    return not (game.assisted or game.flaw or one_click_wins)


def sets_best(game: GameRow) -> bool:
    """Only a board that was dealt unseen can set a record: of time, 3BV/s or efficiency."""
    is_first_win = game.result == WON and not game.repeated
    return is_first_win and game.origin == _DEALT and is_clean(game)


def boards_of(game: GameRow) -> str:
    """Boards that the player may have seen are kept apart."""
    if game.origin == _DEALT:
        return game.kind
    return Origin.CHOSEN if game.origin == Origin.DAILY and game.repeated else game.origin


def boards_name(boards: str, guesses: str) -> str:
    name = KIND_NAMES.get(boards, boards)
    return name if guesses == Guesses.LUCK else f"{name}, {guesses}"


def table_of(game: GameRow) -> Table:
    return Table(game.level, boards_of(game), game.guesses)


def _spoils(other: GameRow, game: GameRow) -> bool:
    """A board that was opened and left with no move made has not been played, unless as a daily."""
    tried = other.clicks > 1 or other.assisted or other.origin == Origin.DAILY
    first = other.id < game.id or other.origin == Origin.PRACTICE  # Practice shows what lies ahead.
    given_away = other.result != Result.UNFINISHED or other.origin == Origin.IMPORTED
    return given_away or (tried and first)


def _density(level: Level) -> float:
    return level.mines / level.cells


def _plain_points(level: Level, three_bv: int) -> float:
    density = min(2.0, _density(level) / _PLAIN_DENSITY)
    # The first dig is free, and on a sparse board the others take no thought.
    return (three_bv - 1) * density * min(1.0, density)


def _exchange_rate(level: Level) -> float:
    """A named level is as hard on each shape, so it is worth as much as the square's.

    Any other size lies between the two that are nearest to it in density.
    """
    if level.shape == SQUARE:
        return 1.0
    named, density = sorted(levels_of(level.shape).values(), key=_density), _density(level)
    low = next((one for one in reversed(named) if _density(one) <= density), named[0])
    high = next((one for one in named if _density(one) >= density), named[-1])
    low_rate, high_rate = (_usual(LEVELS[one.name]) / _usual(one) for one in (low, high))
    if _density(low) == _density(high):
        return low_rate
    share = (density - _density(low)) / (_density(high) - _density(low))
    return low_rate + share * (high_rate - low_rate)


@cache
def _usual(level: Level) -> float:
    """The mean points of some random boards, which are the same ones each time."""
    grid, source = level.grid, source_of(0)
    layouts = (choose(grid.all_bits, level.mines, source) for _ in range(_SAMPLE))
    boards = (Board.from_bits(grid, mines, None) for mines in layouts)
    return sum(_plain_points(level, board.three_bv) for board in boards) / _SAMPLE


def xp_for(level: Level, kind: Kind, three_bv: int, assisted: bool, by_others: int = 0) -> int:
    """`by_others` is the part of the 3BV that the player's own moves did not solve."""
    points = _plain_points(level, three_bv) * _exchange_rate(level) * _KIND_FACTOR[kind]
    if level.is_named and three_bv > 1:
        points = max(points, _LEVEL_FLOOR * _KIND_FACTOR[kind], _LEVEL_FLOOR)
    if by_others:
        points *= max(0, three_bv - 1 - by_others) / max(1, three_bv - 1)
    return round(points / 2 if assisted else points)


def score(
    game: GameRow,
    same_board: Iterable[GameRow],
    quickest_first: Iterable[GameRow],
    xp: int,
    quickest_without_flags: Iterable[GameRow] = (),
    only_power_ups: bool = False,
    by_others: int = 0,
) -> Award:
    """For a game that has just ended, among the player's other games and with their XP so far."""
    game = game._replace(repeated=any(_spoils(other, game) for other in same_board))
    halved = game.assisted and not only_power_ups
    worth = xp_for(game.level, Kind(game.kind), game.three_bv, halved, by_others)
    earned = worth if counts_as_win(game) else 0
    best, previous = _beats(game, quickest_first)
    best_without_flags = False
    if game.no_flags:
        best_without_flags, _ = _beats(game, (r for r in quickest_without_flags if r.no_flags))
    return Award(earned, xp + earned, game.repeated, best, previous, best_without_flags)


def with_other_records(award: Award, game: GameRow, rivals: Iterable[GameRow]) -> Award:
    """`rivals` hold each of the other wins that may match its 3BV/s or its efficiency."""
    if award.previous_best_ms is None or is_trivial(game):  # Or there is no record yet to fall.
        return award
    best_speed = best_efficiency = True
    for rival in rivals:
        if table_of(rival) == table_of(game) and sets_best(rival) and not is_trivial(rival):
            best_speed &= game.speed > rival.speed
            best_efficiency &= game.efficiency > rival.efficiency
        if not (best_speed or best_efficiency):
            break
    return award._replace(best_speed=best_speed, best_efficiency=best_efficiency)


def _beats(game: GameRow, quickest_first: Iterable[GameRow]) -> tuple[bool, int | None]:
    if not sets_best(game):
        return False, None
    rivals = (row for row in quickest_first if table_of(row) == table_of(game))
    previous = next((row.ms for row in rivals if sets_best(row)), None)
    return previous is None or game.ms < previous, previous

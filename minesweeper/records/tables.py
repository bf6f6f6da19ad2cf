"""Statistics as rows of text, for the screen and for the `stats` command alike."""

from collections.abc import Sequence

from minesweeper.clock import local_date
from minesweeper.engine.level import Level
from minesweeper.errors import printable
from minesweeper.phrases import seconds
from minesweeper.records.record import Result
from minesweeper.records.scoring import GameRow, boards_name, boards_of
from minesweeper.records.statistics import LevelStats

_LINE = 76
_GAME_COLUMNS = ("Game", "Date", "Level", "Boards", "Result", "Time", "3BV", "3BV/s", "Eff.")


def aligned(rows: Sequence[Sequence[str]], sides: str, gap: str = "  ") -> list[str]:
    """`sides` has a < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = gap.join(f"{{!s:{side}{width}}}" for side, width in zip(sides, widths, strict=False))
    return [printable(line.format(*row)) for row in rows]


def _short_title(level: Level) -> str:
    """Such as "Hex Int"."""
    return level.title.removesuffix(level.name[3:]) if level.is_named else level.title


def level_table(levels: Sequence[LevelStats]) -> list[str]:
    """While it is too wide it gives up the wide gaps, and then the levels' full names."""
    head = ("Level", "Boards", "Games", "Won", "In a row", "Best", "3BV/s", "Eff.")
    rows = [
        (
            stats.level.title,
            boards_name(stats.category, stats.guesses),
            f"{stats.games:,}",
            f"{stats.win_rate:.0%}" if stats.has_win_rate else "-",
            f"{stats.streak}/{stats.best_streak}" if stats.has_win_rate else "-",
            seconds(stats.fastest[0].ms) if stats.fastest else "-",
            f"{stats.median_speed:.2f}" if stats.median_speed else "-",
            f"{stats.efficiency:.0%}" if stats.efficiency else "-",
        )
        for stats in levels
    ]
    sides = "<<>>>>>>"
    lines = aligned([head, *rows], sides)
    if len(lines[0]) > _LINE:
        lines = aligned([head, *rows], sides, gap=" ")
    if len(lines[0]) > _LINE:
        short = [(_short_title(one.level), *row[1:]) for one, row in zip(levels, rows, strict=True)]
        lines = aligned([head, *short], sides, gap=" ")
    return lines


def _game_cells(game: GameRow) -> tuple[str, ...]:
    result = f"{game.result}*" if game.assisted else game.result
    if game.no_flags and game.result == Result.WON:
        result += " NF"
    return (
        str(game.id),
        local_date(game.started, "%Y-%m-%d %H:%M"),
        game.level.title,
        boards_name(boards_of(game), game.guesses),
        result,
        seconds(game.ms),
        str(game.known_three_bv or "-"),
        f"{game.speed:.2f}" if game.solved else "-",
        f"{game.efficiency:.0%}" if game.solved else "-",
    )


def game_table(games: Sequence[GameRow], width: int = _LINE) -> list[str]:
    """While it is too wide it gives up, in turn: the time of day, the wide gaps, the levels' full
    names, and the boards."""
    sides = dict(zip(_GAME_COLUMNS, "><<<<>>>>", strict=True))
    rows = [dict(zip(_GAME_COLUMNS, _game_cells(game), strict=True)) for game in games]
    gap = "  "

    def lines() -> list[str]:
        cells = [[row[name] for name in sides] for row in rows]
        return aligned([list(sides), *cells], "".join(sides.values()), gap)

    if len(lines()[0]) > width:
        for row in rows:
            row["Date"] = row["Date"][:10]
    if len(lines()[0]) > width:
        gap = " "
    if len(lines()[0]) > width:
        for row, game in zip(rows, games, strict=True):
            row["Level"] = _short_title(game.level)
    if len(lines()[0]) > width:
        del sides["Boards"]
    return lines()


def best_times(games: Sequence[GameRow]) -> list[str]:
    return aligned([(seconds(row.ms), local_date(row.started)) for row in games], "><")


def other_records(stats: LevelStats) -> list[tuple[str, GameRow]]:
    """Each in words, with the game that holds it."""
    records = []
    if game := stats.best_speed:
        records.append((f"Best 3BV/s {game.speed:.2f}", game))
    if game := stats.best_efficiency:
        records.append((f"Best efficiency {game.efficiency:.0%}", game))
    return records

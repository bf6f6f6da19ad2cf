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
_WORDS = ("Date", "Level", "Boards", "Result")  # The other columns are set to the right.


def aligned(rows: Sequence[Sequence[str]], sides: str, gap: str = "  ") -> list[str]:
    """`sides` has a < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = gap.join(f"{{!s:{side}{width}}}" for side, width in zip(sides, widths, strict=False))
    return [printable(line.format(*row)) for row in rows]


def _short_title(level: Level) -> str:
    """Such as "Hex Int"."""
    return level.title.removesuffix(level.name[3:]) if level.is_named else level.title


def _lines(columns: dict[str, list[str]], gap: str = "  ") -> list[str]:
    sides = "".join("<" if name in _WORDS else ">" for name in columns)
    return aligned([list(columns), *zip(*columns.values(), strict=True)], sides, gap)


def _fitted(columns: dict[str, list[str]], levels: list[Level], width: int) -> list[str]:
    """While it is too wide it gives up the wide gaps, and then the levels' full names."""
    for gap in ("  ", " "):
        if len((lines := _lines(columns, gap))[0]) <= width:
            return lines
    return _lines(columns | {"Level": list(map(_short_title, levels))}, " ")


def level_table(levels: Sequence[LevelStats]) -> list[str]:
    columns = {
        "Level": [one.level.title for one in levels],
        "Boards": [boards_name(one.category, one.guesses) for one in levels],
        "Games": [f"{one.games:,}" for one in levels],
        "Won": [f"{one.win_rate:.0%}" if one.has_win_rate else "-" for one in levels],
        "In a row": [f"{s.streak}/{s.best_streak}" if s.has_win_rate else "-" for s in levels],
        "Best": [seconds(one.fastest[0].ms) if one.fastest else "-" for one in levels],
        "3BV/s": [f"{one.median_speed:.2f}" if one.median_speed else "-" for one in levels],
        "Eff.": [f"{one.efficiency:.0%}" if one.efficiency else "-" for one in levels],
    }
    return _fitted(columns, [one.level for one in levels], _LINE)


def _result(game: GameRow) -> str:
    result = f"{game.result}*" if game.assisted else game.result
    return f"{result} NF" if game.no_flags and game.result == Result.WON else result


def game_table(games: Sequence[GameRow], width: int = _LINE) -> list[str]:
    """If it is too wide, the time of day is the first to go, and the boards are the last."""
    columns = {
        "Game": [str(game.id) for game in games],
        "Date": [local_date(game.started, "%Y-%m-%d %H:%M") for game in games],
        "Level": [game.level.title for game in games],
        "Boards": [boards_name(boards_of(game), game.guesses) for game in games],
        "Result": list(map(_result, games)),
        "Time": [seconds(game.ms) for game in games],
        "3BV": [str(game.known_three_bv or "-") for game in games],
        "3BV/s": [f"{game.speed:.2f}" if game.solved else "-" for game in games],
        "Eff.": [f"{game.efficiency:.0%}" if game.solved else "-" for game in games],
    }
    levels = [game.level for game in games]
    if len(_lines(columns)[0]) > width:
        columns["Date"] = [local_date(game.started) for game in games]
    if len(_fitted(columns, levels, width)[0]) > width:
        del columns["Boards"]
    return _fitted(columns, levels, width)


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

"""Statistics as rows of text, for the screen and for the `stats` command alike."""

from collections.abc import Sequence

from minesweeper.app.messages import KIND_NAMES
from minesweeper.errors import printable
from minesweeper.history.scoring import GameRow, table_of
from minesweeper.history.statistics import LevelStats
from minesweeper.phrases import seconds


def aligned(rows: Sequence[Sequence[str]], sides: str) -> list[str]:
    """`sides` has a < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = "  ".join(f"{{!s:{side}{width}}}" for side, width in zip(sides, widths, strict=False))
    return [printable(line.format(*row)) for row in rows]


def level_table(levels: Sequence[LevelStats]) -> list[str]:
    head = ("Level", "Boards", "Games", "Won", "Streak", "Best", "3BV/s", "Eff.")
    rows = [
        (
            stats.level.title,
            KIND_NAMES.get(stats.category, stats.category),
            f"{stats.games:,}",
            f"{stats.win_rate:.0%}",
            f"{stats.streak}/{stats.best_streak}",
            seconds(stats.best[0].ms) if stats.best else "-",
            f"{stats.speed:.2f}" if stats.wins else "-",
            f"{stats.efficiency:.0%}" if stats.wins else "-",
        )
        for stats in levels
    ]
    return aligned([head, *rows], "<<>>>>>>")


def game_table(games: Sequence[GameRow]) -> list[str]:
    head = ("Game", "Date (UTC)", "Level", "Boards", "Result", "Time")
    rows = [
        (
            str(game.id),
            game.started[:16].replace("T", " "),
            game.level.title,
            KIND_NAMES.get(category := table_of(game)[1], category),
            game.result + "*" * game.assisted,
            seconds(game.ms),
        )
        for game in games
    ]
    return aligned([head, *rows], "><<<<>")


def best_times(stats: LevelStats) -> list[str]:
    return aligned([(seconds(row.ms), row.started[:10]) for row in stats.best], "><")

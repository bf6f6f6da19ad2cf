"""Statistics as rows of text, for the screen and for the `stats` command alike."""

from collections.abc import Sequence

from minesweeper.app.messages import boards_name
from minesweeper.errors import printable
from minesweeper.phrases import seconds
from minesweeper.records.record import Result
from minesweeper.records.scoring import GameRow, boards_of
from minesweeper.records.statistics import LevelStats, speed_of

_LINE = 76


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
            boards_name(stats.category, stats.guesses),
            f"{stats.games:,}",
            f"{stats.win_rate:.0%}",
            f"{stats.streak}/{stats.best_streak}",
            seconds(stats.fastest[0].ms) if stats.fastest else "-",
            f"{stats.speed:.2f}" if stats.efficiency else "-",
            f"{stats.efficiency:.0%}" if stats.efficiency else "-",
        )
        for stats in levels
    ]
    return aligned([head, *rows], "<<>>>>>>")


def _result(game: GameRow) -> str:
    text = f"{game.result}*" if game.assisted else game.result
    if game.no_flags and game.result == Result.WON:
        text += " NF"
    return text


def game_table(games: Sequence[GameRow]) -> list[str]:
    """The date loses its time of day where a line would not fit 80 columns."""
    head = ("Game", "Date (UTC)", "Level", "Boards", "Result", "Time", "3BV/s")
    for date in (16, 10):
        rows = [
            (
                str(game.id),
                game.started[:date].replace("T", " "),
                game.level.title,
                boards_name(boards_of(game), game.guesses),
                _result(game),
                seconds(game.ms),
                f"{speed_of([game]):.2f}" if game.solved else "-",
            )
            for game in games
        ]
        lines = aligned([head, *rows], "><<<<>>")
        if len(lines[0]) <= _LINE:
            break
    return lines


def best_times(games: Sequence[GameRow]) -> list[str]:
    return aligned([(seconds(row.ms), row.started[:10]) for row in games], "><")

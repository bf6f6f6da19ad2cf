"""The `stats` command."""

import csv
import json
import sys
from collections.abc import Callable, Iterator
from functools import cache

from minesweeper.cli.options import Options, refuse_together
from minesweeper.cli.store import open_store
from minesweeper.errors import printable
from minesweeper.phrases import counted
from minesweeper.play.messages import rank_line
from minesweeper.records.ranks import rank_of
from minesweeper.records.scoring import GameRow, boards_name, boards_of
from minesweeper.records.statistics import LevelStats, by_level
from minesweeper.records.tables import best_times, game_table, level_table, other_records

_FIELDS = (
    "id",
    "level",
    "result",
    "seconds",
    "3bv",
    "assisted",
    "started",
    "boards",
    "xp",
    "no_flags",
    "guesses",
    "uid",
    "shape",
)
_LATEST = 10


def stats(options: Options) -> None:
    refuse_together(options, "--json", "--csv")
    with open_store() as store:
        games, xp, streak = store.games(), store.xp(), store.daily_streak()
    if options.csv:
        _print_csv(games)
    elif options.json:
        _print_json(games, xp, streak)
    else:
        _print_table(games, xp, streak)


def _game_values(
    games: list[GameRow], spell: Callable[[str], str] = str
) -> Iterator[tuple[object, ...]]:
    """In the order of the fields."""
    word = cache(lambda value: spell(str(value)))
    level_name = cache(lambda level: spell(level.name))
    for game in games:
        yield (
            game.id,
            level_name(game.level),
            word(game.result),
            game.ms / 1000,
            game.known_three_bv,
            bool(game.assisted),
            spell(game.started),
            word(boards_of(game)),
            game.xp,
            bool(game.no_flags),
            word(game.guesses),
            spell(game.uid),
            word(game.level.shape),
        )


def _harmless(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    plain = text if text.isprintable() else printable(text)
    return plain if not plain or plain[0].isalnum() else f"'{plain}"


def _print_csv(games: list[GameRow]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_FIELDS)
    writer.writerows(_game_values(games, _harmless))


def _time_json(game: GameRow) -> dict[str, object]:
    return {"id": game.id, "seconds": game.ms / 1000, "started": game.started}


def _record_json(game: GameRow | None) -> dict[str, object] | None:
    if not game:
        return None
    return _time_json(game) | {"3bv_per_second": game.speed, "efficiency": game.efficiency}


def _level_json(stats: LevelStats) -> dict[str, object]:
    return {
        "level": stats.level.name,
        "shape": stats.level.shape,
        "boards": stats.category,
        "games": stats.games,
        "wins": stats.wins,
        "win_rate": stats.win_rate,
        "streak": stats.streak,
        "best_streak": stats.best_streak,
        "guesses": stats.guesses,
        "best_times": list(map(_time_json, stats.fastest)),
        "best_times_no_flags": list(map(_time_json, stats.best_without_flags)),
        "3bv_per_second": stats.speed,
        "efficiency": stats.efficiency,
        "recent_seconds": [ms / 1000 for ms in stats.recent_ms],
        "median_3bv_per_second": stats.median_speed,
        "best_3bv_per_second": _record_json(stats.best_speed),
        "best_efficiency": _record_json(stats.best_efficiency),
    }


def _print_json(games: list[GameRow], xp: int, streak: int) -> None:
    summary = {
        "xp": xp,
        "rank": rank_of(xp).name,
        "daily_streak": streak,
        "levels": list(map(_level_json, by_level(games))),
        "games": [dict(zip(_FIELDS, values, strict=True)) for values in _game_values(games)],
    }
    print(json.dumps(summary))


def _print_table(games: list[GameRow], xp: int, streak: int) -> None:
    print(f"{rank_of(xp).name}: {rank_line(xp)}. Streak: {counted(streak, 'day')}.")
    if not games:
        print("No games yet; `minesweeper play` starts one.")
        return
    if levels := by_level(games):
        print("", *level_table(levels), sep="\n")
    for level in levels:
        title = printable(f"{level.level.title}, {boards_name(level.category, level.guesses)}")
        for best, how in ((level.fastest, ""), (level.best_without_flags, " with no flags")):
            if best:
                print(f"\nBest times{how}: {title}", *best_times(best), sep="\n  ")
        if records := other_records(level):
            lines = [f"{words}, in game {game.id}" for words, game in records]
            print(f"\nOther records: {title}", *lines, sep="\n  ")
    print("\nLatest games (* assisted, NF no flags)", *game_table(games[-_LATEST:]), sep="\n")

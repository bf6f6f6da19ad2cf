"""The `stats` command."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache

from minesweeper.app.messages import KIND_NAMES, rank_line
from minesweeper.app.tables import best_times, game_table, level_table
from minesweeper.cli.arguments import refuse_together
from minesweeper.cli.opening import open_store
from minesweeper.errors import printable
from minesweeper.generator.daily import today
from minesweeper.history.ranks import rank_of
from minesweeper.history.statistics import GameRow, LevelStats, by_level, daily_streak
from minesweeper.phrases import counted

_FIELDS = ("id", "level", "result", "seconds", "3bv", "assisted", "started", "boards", "xp")
_LATEST = 10


def stats(options: Namespace) -> None:
    refuse_together(options, "--json", "--csv")
    with open_store() as store:
        games, xp, streak = store.games(), store.xp(), daily_streak(store.daily_wins(), today())
    if options.csv:
        _print_csv(games)
    elif options.json:
        _print_json(games, xp, streak)
    else:
        _print_table(games, xp, streak)


def _game_values(
    games: list[GameRow], spell: Callable[[object], str]
) -> Iterator[tuple[object, ...]]:
    """A value for each field, with `spell` applied to all but the numbers."""
    word, name = cache(spell), cache(lambda level: spell(str(level)))
    return (
        (
            g.id,
            name(g.level),
            word(g.result),
            g.ms / 1000,
            g.three_bv,
            word(bool(g.assisted)),
            spell(g.started),
            word(g.category),
            g.xp,
        )
        for g in games
    )


def _harmless(value: object) -> str:
    """A spreadsheet would run text that starts like a formula."""
    text = str(value)
    plain = text if text.isprintable() else printable(text)
    return plain if plain[:1].isalnum() else f"'{plain}"


def _print_csv(games: list[GameRow]) -> None:
    import csv

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(_FIELDS)
    writer.writerows(_game_values(games, _harmless))


def _level_json(stats: LevelStats) -> dict[str, object]:
    return {
        "level": str(stats.level),
        "boards": stats.category,
        "games": stats.games,
        "wins": stats.wins,
        "win_rate": stats.win_rate,
        "streak": stats.streak,
        "best_streak": stats.best_streak,
        "best_times": [
            {"id": g.id, "seconds": g.ms / 1000, "started": g.started} for g in stats.best
        ],
        "3bv_per_second": stats.speed,
        "efficiency": stats.efficiency,
        "recent_seconds": [ms / 1000 for ms in stats.recent_ms],
    }


def _print_json(games: list[GameRow], xp: int, streak: int) -> None:
    import json

    summary = {
        "xp": xp,
        "rank": rank_of(xp).name,
        "daily_streak": streak,
        "levels": list(map(_level_json, by_level(games))),
    }
    # On a long history, a template takes half the time of a dictionary for each game.
    encode = json.JSONEncoder().encode
    template = "{" + ", ".join(f'"{name}": %s' for name in _FIELDS) + "}"
    listed = ", ".join(template % values for values in _game_values(games, encode))
    print(encode(summary).removesuffix("}"), ', "games": [', listed, "]}", sep="")


def _print_table(games: list[GameRow], xp: int, streak: int) -> None:
    print(f"{rank_of(xp).name}: {rank_line(xp)}. Daily streak: {counted(streak, 'day')}.")
    if not games:
        print("No games yet; `minesweeper play` starts one.")
        return
    if levels := by_level(games):
        print("", *level_table(levels), sep="\n")
    for level in levels:
        if level.best:
            kind = KIND_NAMES.get(level.category, "")
            print(f"\nBest times: {level.level.title}, {kind}", *best_times(level), sep="\n  ")
    print("\nLatest games (* assisted)", *game_table(games[-_LATEST:]), sep="\n")

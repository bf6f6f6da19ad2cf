"""The `stats` command."""

import csv
import io
import json
from collections.abc import Callable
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


def _columns(games: list[GameRow], spell: Callable[[object], str]) -> dict[str, list[object]]:
    """`spell` writes each text."""
    word, level_name = cache(spell), cache(lambda level: spell(level.name))
    return {
        "id": [game.id for game in games],
        "level": [level_name(game.level) for game in games],
        "result": [word(game.result) for game in games],
        "seconds": [game.ms / 1000 for game in games],
        "3bv": [game.known_three_bv for game in games],
        "assisted": [bool(game.assisted) for game in games],
        "started": [spell(game.started) for game in games],
        "boards": [word(boards_of(game)) for game in games],
        "xp": [game.xp for game in games],
        "no_flags": [bool(game.no_flags) for game in games],
        "guesses": [word(game.guesses) for game in games],
        "uid": [spell(game.uid) for game in games],
        "shape": [word(game.level.shape) for game in games],
    }


def _harmless(value: object) -> str:
    """A spreadsheet would run text that starts like a formula."""
    plain = printable(str(value))
    return plain if not plain or plain[0].isalnum() else f"'{plain}"


def _print_csv(games: list[GameRow]) -> None:
    columns, text = _columns(games, _harmless), io.StringIO()  # Each write to the stream is slow.
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    print(text.getvalue(), end="")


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
    columns = _columns(games, str)
    rows = zip(*columns.values(), strict=True)
    summary = {
        "xp": xp,
        "rank": rank_of(xp).name,
        "daily_streak": streak,
        "levels": list(map(_level_json, by_level(games))),
        "games": [dict(zip(columns, values, strict=True)) for values in rows],
    }
    print(json.dumps(summary, check_circular=False))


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

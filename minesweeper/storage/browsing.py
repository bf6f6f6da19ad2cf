"""The ways to sort and filter History, and the figures that Progress opens with."""

from sqlite3 import Connection
from typing import NamedTuple

from minesweeper.engine.level import LEVELS, Level, levels_of
from minesweeper.engine.shapes import SHAPES
from minesweeper.records.record import Origin, Result
from minesweeper.records.scoring import GameRow, sets_best
from minesweeper.storage.rows import number, select_games
from minesweeper.storage.store import Store


class Choice(NamedTuple):
    title: str
    choices: dict[str, str]  # SQL by its label. The first is the default.


def _is_level(name: str) -> str:
    levels = (tuple(levels_of(shape)[name]) for shape in SHAPES)
    return f"({' OR '.join(f'(width, height, mines, shape) = {level}' for level in levels)})"


_SPEED = "1000.0 * solved / max(1, ms)"
_EFFICIENCY = "1.0 * solved / max(1, clicks)"
# A game that can go on keeps its 3BV secret, even from the order.
_KNOWN_3BV = "CASE WHEN resumable AND result = 'unfinished' THEN 0 ELSE three_bv END"
_LEFT_AT_ONCE = """(resumable AND result = 'unfinished' AND clicks <= 1 AND NOT assisted
    AND id != (SELECT id FROM games WHERE resumable AND result = 'unfinished'
        ORDER BY touched DESC, id DESC LIMIT 1))"""
ORDER = Choice(
    "Sort by",
    {
        "last played": "touched DESC, started DESC",
        "date": "started DESC",
        "time": "result != 'won', ms",
        "3BV/s": f"result != 'won', {_SPEED} DESC",
        "3BV": f"{_KNOWN_3BV} DESC, touched DESC",
        "efficiency": f"result != 'won', {_EFFICIENCY} DESC",
        "level": "width * height DESC, shape, mines DESC, touched DESC",
        "result": "result DESC, touched DESC",
        "flags": "no_flags DESC, touched DESC",
        "source": "origin, touched DESC",
    },
)
FOLD = Choice("Left after one dig", {"hidden": f"NOT {_LEFT_AT_ONCE}", "shown": "1"})
_NAMED = {name.capitalize(): _is_level(name) for name in LEVELS}
FILTERS = (
    Choice("Level", {"any": "1"} | _NAMED | {"custom": f"NOT ({' OR '.join(_NAMED.values())})"}),
    Choice("Shape", {"any": "1"} | {shape: f"shape = '{shape}'" for shape in SHAPES}),
    Choice("Result", {"any": "1"} | {r: f"result = '{r}'" for r in Result}),
    Choice(
        "Time",
        {"any": "1"} | {f"under {s} s": f"ms < {s}000" for s in (5, 10, 20, 40, 60, 100, 200)},
    ),
    Choice(
        "3BV/s", {"any": "1"} | {f"{n} or more": f"{_SPEED} >= {n}" for n in (0.5, 1, 1.5, 2, 3, 4)}
    ),
    Choice("Flags", {"any": "1", "no flags": "no_flags", "with flags": "NOT no_flags"}),
    FOLD,
    Choice(
        "Source",
        {"any": "1", "played here": "origin != 'imported'"}
        | {o: f"origin = '{o}'" for o in Origin},
    ),
)
Selection = dict[str, str]  # For a field's title, the label that is chosen.


def best_time(store: Store, level: Level) -> GameRow | None:
    def work(db: Connection) -> GameRow | None:
        wins = "WHERE (width, height, mines, shape, result, origin) = (?, ?, ?, ?, 'won', 'dealt')"
        return next(filter(sets_best, select_games(db, f"{wins} ORDER BY ms", *level)), None)

    return store.read(work, None)


def count_wins(store: Store) -> int:
    return _count(store, "origin != 'practice' AND result = 'won'")


def _count(store: Store, condition: str) -> int:
    return store.read(lambda db: number(db, f"SELECT count(*) FROM games WHERE {condition}"), 0)


def chosen(field: Choice, selection: Selection) -> str:
    return selection.get(field.title) or next(iter(field.choices))


def _conditions(selection: Selection) -> str:
    return " AND ".join(field.choices[chosen(field, selection)] for field in FILTERS)


def count_folded(store: Store, selection: Selection) -> int:
    """The games that fit the filters, but are folded away."""
    fitting = _conditions(selection | {FOLD.title: "shown"})
    return _count(store, f"{_LEFT_AT_ONCE} AND {fitting} AND NOT ({_conditions(selection)})")


def page(store: Store, selection: Selection, count: int) -> list[GameRow]:
    """Only ids are sorted, which is several times quicker."""
    order = f"ORDER BY {ORDER.choices[chosen(ORDER, selection)]}, id DESC"
    ids = f"SELECT id FROM games WHERE {_conditions(selection)} {order} LIMIT ?"
    return store.select(f"WHERE id IN ({ids}) {order}", count)

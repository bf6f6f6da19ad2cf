"""Fit the figures that Skills compares a player with, and try them on players who were left out.

python3 tests/run.py field FOLDER [CREDIT]

Each zip file or folder in FOLDER holds one player's games, in any format that `import` reads.
With a CREDIT for the games, it writes minesweeper/skills/field.json.
"""

import json
import sys
from collections import Counter, defaultdict
from math import log
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean, linear_regression, quantiles

from minesweeper.errors import InputError
from minesweeper.formats.archives import Archive, is_archive
from minesweeper.formats.load import read_game
from minesweeper.skills.account import Part
from minesweeper.skills.comparison import (
    COUNTED,
    FEWEST_WINS,
    Field,
    Line,
    beside_the_field,
    field_name,
    pace_of,
)
from minesweeper.skills.study import study

TARGET = Path(__file__).resolve().parents[2] / "minesweeper/skills/field.json"
FEWEST_PLAYERS = 6


def games_in(path):
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_file() and is_archive(data := file.read_bytes()):
            yield from (member.content for member in Archive(str(file)).members())
        elif file.is_file():
            yield data


def wins_of(path):
    """One player's studies, by the name of their field."""
    found = defaultdict(list)
    for data in games_in(path):
        try:
            record = read_game(data) if isinstance(data, bytes) else None
        except InputError:
            continue
        if record and (one := study(record)).account:
            found[field_name(record.level, one.account.style)].append(one)
    return {name: wins for name, wins in found.items() if len(wins) >= FEWEST_WINS}


def fit_line(players, figure):
    """The effect of 3BV is measured within each player, and that of pace between players."""
    sizes, figures = [], []
    for wins in players:
        size, mean = fmean(log(win.three_bv) for win in wins), fmean(map(figure, wins))
        sizes += [log(win.three_bv) - size for win in wins]
        figures += [figure(win) - mean for win in wins]
    by_three_bv = linear_regression(sizes, figures).slope
    paces = [log(fmean(map(pace_of, wins))) for wins in players]
    rests = [fmean(figure(w) - by_three_bv * log(w.three_bv) for w in wins) for wins in players]
    by_pace, base = linear_regression(paces, rests)
    return Line(*(round(value, 5) for value in (base, by_pace, by_three_bv)))


def fit(studies):
    """`studies` has a list for each player."""
    players = [[one.account for one in wins] for wins in studies]
    paces = [round(fmean(map(pace_of, wins))) for wins in players]
    sizes = quantiles((win.three_bv for wins in players for win in wins), n=20)
    return Field(
        (min(paces), max(paces)),
        (sizes[0], sizes[-1]),
        {p: fit_line(players, lambda win, p=p: win.ms[p] / win.total_ms) for p in Part},
        {p: fit_line(players, lambda win, p=p: win.clicks[p] / win.three_bv) for p in COUNTED},
        round(fmean(fmean(one.gambles.risk for one in wins) for wins in studies), 3),
    )


def advice(studies, field):
    """The parts, with the largest gap first. Empty outside the field."""
    found = beside_the_field([one.account for one in studies], field)
    return [gap.part for gap in sorted(found.gaps, key=lambda gap: -gap.lost_ms)] if found else []


def try_on_those_left_out(name, players):
    firsts, agreed, halved = Counter(), 0, 0
    for wins in players:
        field = fit([others for others in players if others is not wins])
        firsts.update(advice(wins, field)[:1] or ["outside the field"])
        odd, even = advice(wins[::2], field), advice(wins[1::2], field)
        if odd and even and len(wins) >= 2 * FEWEST_WINS:
            halved += 1
            agreed += odd[0] in even[:2]
    print(f"{name}: {len(players)} players, {sum(map(len, players))} wins")
    print("  first advice:", ", ".join(f"{part} {count}" for part, count in firsts.most_common()))
    print(f"  odd games' first is among even games' first two: {agreed} of {halved}")


def main(folder, credit=""):
    paths = [p for p in sorted(Path(folder).iterdir()) if p.is_dir() or p.suffix == ".zip"]
    fields = defaultdict(list)
    with Pool() as pool:
        for player in pool.map(wins_of, paths, chunksize=1):
            for name, wins in player.items():
                fields[name].append(wins)
    fields = {name: found for name, found in sorted(fields.items()) if len(found) >= FEWEST_PLAYERS}
    for name, players in fields.items():
        try_on_those_left_out(name, players)
    if credit:
        lines = ",\n".join(f'"{name}": {json.dumps(fit(found))}' for name, found in fields.items())
        TARGET.write_text(f'{{"credit": {json.dumps(credit)}, "fields": {{\n{lines}\n}}}}\n')


if __name__ == "__main__":
    main(*sys.argv[1:])

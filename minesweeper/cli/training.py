"""The `skills`, `puzzle` and `train` commands."""

import json
from collections.abc import Iterable, Iterator
from itertools import count, islice

from minesweeper.app.studies import studied_games
from minesweeper.app.trainer import Trainer, finding, skill_table
from minesweeper.cli.arguments import Options, refuse_together
from minesweeper.cli.playing import full_screen
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.errors import InputError, quoted
from minesweeper.generator.draw import source_of
from minesweeper.notation.cell import cell_name
from minesweeper.proofs.techniques import BY_NAME, TAUGHT, Technique
from minesweeper.storage.store import Store
from minesweeper.training import requests
from minesweeper.training.drill import Drill
from minesweeper.training.progress import rating_of
from minesweeper.training.study import TechniqueStats
from minesweeper.tui.screen import Train

_MOST_OWN = 20  # Where no count is given.


def _technique(name: str | None) -> Technique | None:
    if name is not None and name.lower() not in TAUGHT:
        raise InputError(f"{quoted(name)} is no technique; use {', '.join(TAUGHT)}")
    return BY_NAME[name.lower()] if name else None


def _trainer(store: Store) -> Trainer:
    bar = ProgressBar()
    try:
        return Trainer(store, studied_games(store, bar.of("Studying your games")))
    finally:
        bar.clear()


def train(options: Options) -> None:
    place = Train(_technique(options.technique) or "", options.rush)
    full_screen(options, lambda _: place)


def _figures(tally: TechniqueStats) -> dict[str, object]:
    figures = {"seen": tally.seen, "missed": tally.missed, "median_seconds": tally.median_seconds}
    return {**figures, "trend": tally.trend}


def skills(options: Options) -> None:
    with open_store() as store:
        trainer = _trainer(store)
    diagnosis, rating = trainer.diagnosis, trainer.progress.rating
    if options.json:
        techniques = [
            {
                "name": s.technique,
                **_figures(s.whole),
                "plain": _figures(s.plain),
                "reduced": _figures(s.reduced),
            }
            for s in diagnosis.skills
        ]
        weakest = diagnosis.weakest and diagnosis.weakest.technique
        print(
            json.dumps(
                {
                    "rating": rating,
                    "weakest": weakest,
                    "games": diagnosis.games,
                    "techniques": techniques,
                }
            )
        )
    else:
        print(finding(diagnosis), "", *skill_table(diagnosis), "", sep="\n")
        print(f"Drill rating {rating}. `minesweeper train` deals a round.")


def _different(wanted: Iterable[requests.DrillRequest]) -> Iterator[Drill]:
    seen = set()
    for request in wanted:
        if (drill := requests.fill(request)) and drill.position not in seen:
            seen.add(drill.position)
            yield drill.turned(request.turn)


def puzzle(options: Options) -> None:
    refuse_together(options, "--own", "--seed")
    technique, source = _technique(options.technique), source_of(options.seed)
    if options.own:
        with open_store() as store:
            own = (
                d
                for d in _different(_trainer(store).own_due(technique))
                if technique in (None, d.technique)
            )
            drills = list(islice(own, options.count or _MOST_OWN))
    else:
        new = (requests.new(requests.any_form(technique, source), source) for _ in count())
        drills = list(islice(_different(new), options.count or 1))
    print(json.dumps(list(map(_as_json, drills))) if options.json else _as_text(drills))


def _as_json(drill: Drill) -> dict[str, object]:
    safe, mines = (
        list(map(drill.position.grid.cell, sorted(cells))) for cells in (drill.safe, drill.mines)
    )
    head = {"technique": drill.technique, "reduced": drill.reduced, "position": str(drill.position)}
    return {**head, "safe": safe, "mines": mines, "rating": rating_of(drill)}


def _as_text(drills: list[Drill]) -> str:
    """All the positions come before any answer."""
    if not drills:
        return "No drill from your own games is due."
    lines = ["Find each safe cell and each mine. H is hidden and F a mine. The answers come last."]
    for number, drill in enumerate(drills, 1):
        lines += ["", f"Puzzle {number}, rated {rating_of(drill)}", str(drill.position)]
    lines += ["", "Answers, as (column,row)"]
    for number, drill in enumerate(drills, 1):
        safe, mines = (
            " ".join(cell_name(drill.position.grid.cell(i)) for i in sorted(cells))
            for cells in (drill.safe, drill.mines)
        )
        lines.append(f"{number}. {drill.technique}: safe {safe}; mines {mines or 'none'}")
    return "\n".join(lines)

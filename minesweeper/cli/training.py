"""The `skills`, `puzzle` and `train` commands."""

import json
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

from minesweeper.cli.options import Options, refuse_together
from minesweeper.cli.playing import full_screen
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.drills import requests
from minesweeper.drills.drill import LogicDrill
from minesweeper.drills.ratings import rating_of
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.generator.draw import source_of
from minesweeper.phrases import seconds
from minesweeper.proofs.techniques import Technique
from minesweeper.records.tries import CLICKS
from minesweeper.school.drill_words import origin_of
from minesweeper.school.skill_words import headline, mastery_note, skill_table
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from minesweeper.skills.study import Habit, TechniqueStats
from minesweeper.storage.store import Store
from minesweeper.text.school import School
from minesweeper.text.styles import STYLES
from minesweeper.tui.screen import Train

_BAR = 20
_MOST_OWN = 20  # Where no count is given.


def _trainer(store: Store, shape: str = SQUARE) -> Trainer:
    bar = ProgressBar()
    try:
        return Trainer(store, studied_games(store, bar.of("Studying your games"), shape), shape)
    finally:
        bar.clear()


def train(options: Options) -> None:
    refuse_together(options, "--style", "--rush")
    if options.rush and options.technique == CLICKS:
        raise InputError("Rush has only drills in logic; for clicks, leave out --rush")
    shape = options.shape or SQUARE
    requests.check_subject(options.technique, shape)
    if not options.style:
        place = Train(options.technique or "", options.rush, shape=shape)
        full_screen(options, lambda _: place)
        return
    with open_store() as store:
        store.begin_play()
        School(store, STYLES[options.style], shape).train_and_leave(options.technique)


def _figures(tally: TechniqueStats) -> dict[str, object]:
    counts = {"seen": tally.seen, "missed": tally.missed, "hinted": tally.hinted}
    return {**counts, "median_seconds": tally.median_seconds, "trend": tally.trend}


def _print_skills(trainer: Trainer) -> None:
    diagnosis = trainer.diagnosis
    print(headline(diagnosis, trainer.costs))
    for cost in trainer.costs:
        print(f"\n{cost.title}. {cost.evidence}")
        if isinstance(cost.subject, Technique):
            print(f"  `minesweeper train {cost.subject}` drills it.")
        elif cost.subject == Habit.WASTED_CLICKS:
            print(
                "  `minesweeper train clicks` drills it, and `minesweeper review last` counts them."
            )
        elif example := trainer.example_of(cost.subject):
            game, ms = example.game, example.record.entries[example.step].ms
            print(f"  `minesweeper replay {game}` shows one at {seconds(ms)}.")
    for sentence in trainer.payoffs():
        print(f"\n{sentence}")
    if met := [skill for skill in diagnosis.skills if skill.whole.seen]:
        print("\nMastery")
        for skill in met:
            filled = round(_BAR * diagnosis.mastery.get(skill.technique, 0))
            print(f"  {skill.technique:<11} {'#' * filled:.<{_BAR}} {mastery_note(skill)}")
        print("", *skill_table(met), sep="\n")
    print(f"\nDrill rating {trainer.progress.rating}. `minesweeper train` deals a round.")


def skills(options: Options) -> None:
    with open_store() as store:
        trainer = _trainer(store)
        if not options.json:
            _print_skills(trainer)
            return
    diagnosis, rating = trainer.diagnosis, trainer.progress.rating
    techniques = [
        {
            "name": skill.technique,
            **_figures(skill.whole),
            "mastery": diagnosis.mastery.get(skill.technique),
            "plain": _figures(skill.plain),
            "reduced": _figures(skill.reduced),
        }
        for skill in diagnosis.skills
    ]
    weakest = diagnosis.weakest and diagnosis.weakest.technique
    head = {"rating": rating, "weakest": weakest, "games": diagnosis.games}
    costs = [
        {"name": cost.subject, "seconds": round(cost.ms / 1000, 1), "text": cost.evidence}
        for cost in trainer.costs
    ]
    findings = {"costs": costs, "improved": trainer.payoffs(), "techniques": techniques}
    print(json.dumps({**head, **findings}))


class _Puzzle(NamedTuple):
    drill: LogicDrill
    origin: str  # Empty for a new one.


def _different(wanted: Iterable[requests.DrillRequest]) -> Iterator[_Puzzle]:
    seen = set()
    for request in wanted:
        drill = request.fill()
        if isinstance(drill, LogicDrill) and drill.position not in seen:
            seen.add(drill.position)
            yield _Puzzle(drill.turned(request.turn), origin_of(request) if request.source else "")


def puzzle(options: Options) -> None:
    refuse_together(options, "--own", "--seed")
    technique, source = options.technique, source_of(options.seed)
    if technique == CLICKS:
        raise InputError(
            "drills in clicking are played, not printed; use `minesweeper train clicks`"
        )
    shape = options.shape or SQUARE
    requests.check_subject(technique, shape)
    if options.own:
        with open_store() as store:
            due = _different(_trainer(store, shape).own_due(technique))
            own = (one for one in due if technique in (None, one.drill.technique))
            puzzles = list(islice(own, options.count or _MOST_OWN))
    else:
        forms = (requests.any_form(technique, source, shape) for _ in count())
        new = (requests.new(form, source, shape) for form in forms)
        puzzles = list(islice(_different(new), options.count or 1))
    print(json.dumps(list(map(_as_json, puzzles))) if options.json else _as_text(puzzles))


def _answer(drill: LogicDrill) -> tuple[list[Cell], list[Cell]]:
    cell = drill.position.grid.cell
    return list(map(cell, sorted(drill.safe))), list(map(cell, sorted(drill.mines)))


def _as_json(puzzle: _Puzzle) -> dict[str, object]:
    drill = puzzle.drill
    safe, mines = _answer(drill)
    head = {"technique": drill.technique, "reduced": drill.reduced, "position": str(drill.position)}
    origin = {"origin": puzzle.origin} if puzzle.origin else {}
    return {**head, "safe": safe, "mines": mines, "rating": rating_of(drill), **origin}


def _as_text(puzzles: list[_Puzzle]) -> str:
    """All the positions come before any answer."""
    if not puzzles:
        return "No drill from your own games is due."
    lines = ["Find each safe cell and each mine. H is hidden and F a mine. The answers come last."]
    for number, (drill, origin) in enumerate(puzzles, 1):
        title = f"Drill {number}, rated {rating_of(drill)}"
        if origin:
            title += f". {origin}"
        lines += ["", title, str(drill.position)]
    lines += ["", "Answers, as (column,row)"]
    for number, (drill, _) in enumerate(puzzles, 1):
        safe, mines = (" ".join(map(cell_name, cells)) for cells in _answer(drill))
        lines.append(f"{number}. {drill.technique}: safe {safe or 'none'}; mines {mines or 'none'}")
    return "\n".join(lines)

"""The `skills` and `puzzle` commands."""

import json
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import NamedTuple

from minesweeper.cli.options import Options, refuse_together
from minesweeper.cli.progress import ProgressBar
from minesweeper.cli.store import open_store
from minesweeper.drills import requests
from minesweeper.drills.drill import LogicDrill
from minesweeper.drills.ratings import rating_of
from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.level import parse_level
from minesweeper.engine.shapes import SQUARE
from minesweeper.errors import InputError
from minesweeper.generator.draw import source_of
from minesweeper.phrases import seconds
from minesweeper.proofs.techniques import Technique
from minesweeper.records.tries import CLICKS
from minesweeper.school.round import origin_of
from minesweeper.school.skills_report import (
    MASTERY_HEADING,
    SkillsReport,
    mastery_note,
    months_line,
    report_on,
    skill_table,
)
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer
from minesweeper.skills.comparison import Comparison
from minesweeper.skills.findings import PART_TITLES, short_seconds
from minesweeper.skills.improvement import change_over
from minesweeper.skills.study import TechniqueStats
from minesweeper.storage.store import Store

_BAR = 20
_MOST_OWN = 20  # Where no count is given.


def _trainer(store: Store, shape: str = SQUARE) -> Trainer:
    bar = ProgressBar()
    try:
        return Trainer(store, studied_games(store, bar.of("Studying your games"), shape), shape)
    finally:
        bar.clear()


def _figures(tally: TechniqueStats) -> dict[str, object]:
    counts = {"seen": tally.seen, "missed": tally.missed, "hinted": tally.hinted}
    return {**counts, "median_seconds": tally.median_seconds, "trend": tally.trend}


def _print_time(report: SkillsReport, comparison: Comparison) -> None:
    yours, theirs = report.time_heading(comparison)
    print(f"\n# {yours}\n- {theirs}")
    longest = max(max(gap.ms, gap.target_ms) for gap in comparison.gaps)
    for gap in comparison.gaps:
        for name, sign, ms in ((PART_TITLES[gap.part], "#", gap.ms), ("", "-", gap.target_ms)):
            print(f"  {name:<12}{sign * round(2 * _BAR * ms / longest)} {short_seconds(ms)}")
        if months := months_line(report.months, gap.part):
            print(f"  {'':<12}{months}")
    print("In the game, Skills (under Progress) has a way to practise each part.")
    if change := change_over(report.months):
        print(f"\n{change}")


def _print_skills(store: Store, report: SkillsReport, trainer: Trainer) -> None:
    diagnosis = report.diagnosis
    print(report.headline)
    for cost in report.costs:
        print(f"\n{cost.title}. {cost.evidence}")
        if isinstance(cost.subject, Technique):
            print(f"  `minesweeper train {cost.subject}` drills it.")
        elif case := report.case_of(cost.subject, store):
            ms = store.load(case.game).entries[case.step].ms
            print(f"  `minesweeper replay {case.game}` shows a case at {seconds(ms)}.")
    if report.comparison:
        _print_time(report, report.comparison)
    for sentence in report.payoffs(trainer.earlier_tries):
        print(f"\n{sentence}")
    if met := [skill for skill in diagnosis.skills if skill.whole.seen]:
        print(f"\n{MASTERY_HEADING}")
        for skill in met:
            filled = round(_BAR * diagnosis.mastery.get(skill.technique, 0))
            print(
                f"  {skill.technique:<11} {'#' * filled:.<{_BAR}} {mastery_note(diagnosis, skill)}"
            )
        print("", *skill_table(met), sep="\n")
    print(f"\nDrill rating {trainer.progress.rating}. `minesweeper train` deals a round.")


def _time_json(comparison: Comparison) -> dict[str, object]:
    parts = [
        {"name": gap.part, "seconds": gap.ms / 1000, "target": gap.target_ms / 1000}
        for gap in comparison.gaps
    ]
    head = {"wins": comparison.wins, "seconds": comparison.ms / 1000}
    return {**head, "against": comparison.against, "parts": parts}


def skills(options: Options) -> None:
    level, bar = parse_level(options.level) if options.level else None, ProgressBar()
    with open_store() as store:
        try:
            report = report_on(store, bar.of("Studying your games"), level)
        finally:
            bar.clear()
        trainer = Trainer(store, report.games, report.level.shape)
        if not options.json:
            _print_skills(store, report, trainer)
            return
    diagnosis, rating = report.diagnosis, trainer.progress.rating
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
    time = _time_json(report.comparison) if report.comparison else None
    account = {"level": str(report.level), "style": report.style, "time": time}
    costs = [
        {"name": cost.subject, "seconds": round(cost.ms / 1000, 2), "text": cost.evidence}
        for cost in report.costs
    ]
    improved = report.payoffs(trainer.earlier_tries)
    findings = {"costs": costs, "improved": improved, "techniques": techniques}
    print(json.dumps({**head, **account, **findings}))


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

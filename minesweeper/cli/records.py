"""The commands that print a recorded game: `review` and `export`."""

import json

from minesweeper.app import messages
from minesweeper.app.start import find_record
from minesweeper.cli.arguments import Options
from minesweeper.cli.proof_json import steps_json
from minesweeper.cli.store import open_store
from minesweeper.coach import review as judging
from minesweeper.coach.hint import whole_proof
from minesweeper.coach.review import Judgement, Verdict
from minesweeper.coach.verdict import describe
from minesweeper.errors import InputError
from minesweeper.history.export import write_record
from minesweeper.history.record import Record, Result
from minesweeper.history.timeline import Summary, Timeline
from minesweeper.notation.cell import cell_name
from minesweeper.phrases import seconds

_LONG_DELAYS = 3


def export(options: Options) -> None:
    with open_store() as store:
        record = find_record(store, options.game)
    if Timeline(record).secret:
        raise InputError("that game is unfinished; `minesweeper resume` continues it")
    print(write_record(record))


def review(options: Options) -> None:
    with open_store() as store:
        record = find_record(store, options.game)
    report = _as_json if options.json else _as_text
    print(report(record, Timeline(record).summary(), judging.review(record)))


def _as_json(record: Record, summary: Summary, judgements: list[Judgement]) -> str:
    moves = [
        {"cell": j.cell, "risk": j.risk, "verdict": j.verdict, "exact": j.exact}
        | {"seconds": record.entries[j.step].ms / 1000, "technique": j.technique}
        for j in judgements
    ]
    totals = {"3bv": summary.three_bv, "seconds": summary.seconds, "result": summary.result}
    fatal = None
    if found := judging.fatal_proof(record):
        fatal = {"cell": found[1].grid.cell(found[0].cell), "steps": steps_json(*found)}
    return json.dumps(record.level._asdict() | totals | {"moves": moves, "fatal": fatal})


def _as_text(record: Record, summary: Summary, judgements: list[Judgement]) -> str:
    outcome = f"{record.level.title}: {summary.result}, {seconds(summary.ms)}."
    lines = [f"{outcome} {messages.measures(summary)}.", judging.tally(judgements)]
    for judgement in judgements:
        if judgement.verdict != Verdict.PROVEN:
            when = seconds(record.entries[judgement.step].ms)
            over = summary.result != Result.UNFINISHED
            lines.append(f"  {when:>9}  {describe(judgement, name_safe_cell=over)}")
    if found := judging.fatal_proof(record):
        lines.append(whole_proof(*found, cell_name, past=True).text.replace("\n", "\n  "))
    if delays := judging.delays(record):
        median = seconds(delays[len(delays) // 2].ms)
        lines.append(f"Where the time went: {median} for the median move. The slowest:")
        for ms, _, entry in delays[:_LONG_DELAYS]:
            where = f" at {cell_name(entry.cells[0])}" if entry.cells else ""
            move = f"{entry.power or entry.move}{where}"
            lines.append(f"  {seconds(entry.ms):>9}  {seconds(ms)} before the {move}")
    return "\n".join(lines)

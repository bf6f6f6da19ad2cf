"""The commands that print a recorded game: `review` and `export`."""

import json
from collections.abc import Callable
from functools import partial

from minesweeper.cli.hint_json import steps_json
from minesweeper.cli.named_game import find_record
from minesweeper.cli.options import Options
from minesweeper.cli.output import open_output, print_file
from minesweeper.cli.store import open_store
from minesweeper.coach import review as judging
from minesweeper.coach.hint import whole_proof
from minesweeper.coach.review import FlagVerdict, Judgement, Verdict
from minesweeper.coach.summary import delays, flag_tally, move_name, tally, time_spent
from minesweeper.coach.verdict import describe_flag, describe_in_review
from minesweeper.coach.waste import click_report
from minesweeper.engine.cell import cell_name
from minesweeper.errors import InputError, printable
from minesweeper.formats.challenge import write_challenge
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.rawvf import write_rawvf
from minesweeper.formats.replays.record_json import write_record
from minesweeper.phrases import counted, seconds
from minesweeper.play import messages
from minesweeper.records.player_name import REMEMBERED_NAME
from minesweeper.records.record import Record
from minesweeper.records.timeline import Timeline, without_practice
from minesweeper.records.zini import islands, zini

_LONG_DELAYS = 3
_WRITERS: dict[str, Callable[[Record], str | bytes]] = {
    "record": write_record,
    "evf": write_evf,
    "rawvf": write_rawvf,
}


def export(options: Options) -> None:
    if options.name and options.format != "challenge":
        raise InputError("only a challenge has a name; add --format challenge, or drop --name")
    with open_store() as store:
        record = find_record(store, options.game)
        name = options.name or store.recall(REMEMBERED_NAME)
    write = (_WRITERS | {"challenge": partial(write_challenge, name=name)})[options.format]
    if Timeline(record).secret:
        raise InputError("that game is unfinished; `minesweeper resume` continues it")
    with open_output(options.output) as output:
        print_file(write(record), options.format, output)


def review(options: Options) -> None:
    with open_store() as store:
        record = without_practice(find_record(store, options.game))
    report = _as_json if options.json else _as_text
    print(report(Timeline(record), judging.review(record)))


def _as_json(timeline: Timeline, judgements: list[Judgement]) -> str:
    record, summary, board = timeline.record, timeline.summary(), timeline.game.board
    moves = [
        {"cell": j.cell, "risk": j.risk, "verdict": j.verdict, "exact": j.exact}
        | {"seconds": record.entries[j.step].ms / 1000, "technique": j.technique}
        | {"cause": None if timeline.secret else j.cause}
        for j in judgements
    ]
    flags = [
        {"cell": flag.cell, "verdict": flag.verdict, "technique": flag.technique}
        | {"seconds": record.entries[flag.step].ms / 1000, "slip": flag.is_slip}
        for flag in judging.review_flags(record)
    ]
    names = "left", "right", "chord", "total", "effective"
    clicks = {name: getattr(summary.clicks, name) for name in names}
    totals: dict[str, object] = {
        "3bv": summary.three_bv,
        "seconds": summary.seconds,
        "result": summary.result,
    }
    totals |= {"solved": summary.solved, "efficiency": summary.efficiency, "clicks": clicks}
    totals |= {"zini": zini(board), "openings": len(board.openings), "islands": islands(board)}
    totals |= {"no_flags": summary.no_flags, "fewest": None, "fewest_exact": None, "waste": None}
    if timeline.secret:
        totals |= dict.fromkeys(("3bv", "solved", "efficiency", "zini", "openings", "islands"))
        clicks["effective"] = None  # It counts the flags that are on mines.
    if report := click_report(record):
        totals |= {"fewest": report.fewest.clicks, "fewest_exact": report.fewest.exact}
        totals |= {"waste": report.counts_above(report.fewest.clicks)}
    fatal = None
    if found := judging.fatal_proof(timeline):
        proof, position = found
        fatal = {"cell": position.grid.cell(proof.cell), "steps": steps_json(proof, position)}
    return json.dumps(
        record.level._asdict() | totals | {"moves": moves, "flags": flags, "fatal": fatal}
    )


def _figures(timeline: Timeline) -> list[str]:
    summary, board = timeline.summary(), timeline.game.board
    outcome = f"{timeline.record.level.title}: {summary.result}, {seconds(summary.ms)}."
    clicks = messages.click_measures(summary)
    if timeline.secret:
        return [f"{outcome} {clicks}.", messages.SECRET_FIGURES]
    shape = f"{counted(len(board.openings), 'opening')}, {counted(islands(board), 'island')}"
    return [
        f"{outcome} {messages.measures(summary)}.",
        f"{clicks}, ZiNi {zini(board)}; {summary.clicks.effective} effective. {shape}.",
    ]


def _as_text(timeline: Timeline, judgements: list[Judgement]) -> str:
    record = timeline.record
    lines = _figures(timeline)
    if report := click_report(record):
        lines += report.table()
    lines.append(tally(judgements))
    remarks = [
        (judgement.step, describe_in_review(judgement, timeline.secret))
        for judgement in judgements
        if judgement.verdict != Verdict.PROVEN
    ]
    if flags := judging.review_flags(record):
        lines.append(flag_tally(flags))
        remarks += [(f.step, describe_flag(f)) for f in flags if f.verdict != FlagVerdict.PROVEN]
    for step, remark in sorted(remarks):
        lines.append(f"  {seconds(record.entries[step].ms):>9}  {remark}")
    if found := judging.fatal_proof(timeline):
        first, *steps = whole_proof(*found, cell_name, past=True).text.split("\n")
        lines += [first, *(f"  {step}" for step in steps)]
    if waits := delays(record):
        median = seconds(waits[len(waits) // 2].ms)
        lines.append(time_spent(record, judgements))
        lines.append(f"Where the time went: {median} for the median move. The slowest:")
        for ms, _, entry in waits[:_LONG_DELAYS]:
            where = f" at {cell_name(entry.cells[0])}" if entry.cells else ""
            move = f"{move_name(entry)}{where}"
            lines.append(f"  {seconds(entry.ms):>9}  {seconds(ms)} before the {move}")
    return "\n".join(map(printable, lines))

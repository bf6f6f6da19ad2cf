"""A reviewed game in a few lines: its digs, its flags, and where its time went."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from minesweeper.coach.review import Cause, FlagJudgement, FlagVerdict, Judgement, Verdict
from minesweeper.phrases import counted
from minesweeper.proofs.techniques import Technique, Tier
from minesweeper.records.record import FRIENDS_MOVES, NOT_THE_PLAYERS, Entry, Move, Record

_CAUSES = {Cause.OPENING: "early guess", Cause.GAMBLE: "gamble", Cause.MISS: "miss"}
_HELP = (Move.HINT, Move.ODDS, Move.UNDO, Move.UNCOVER, Move.SHIELD)
_NAMES = dict.fromkeys((Move.MISS, Move.MISS_RIGHT, Move.MISS_CHORD), "click that did nothing")
_NAMES |= {Move.START: "first dig", Move.QUESTION: "question mark", Move.FLAG_CHORD: "flags"}
_NAMES |= {Move.AUTO_FLAG: "automatic flags", Move.MINES_MOVE: "guess", Move.UNCOVER: "opening"}
_NAMES[Move.LIFE] = "a mine"


class Delay(NamedTuple):
    ms: int
    step: int
    entry: Entry


def move_name(entry: Entry) -> str:
    """As a player would call it."""
    if entry.move in FRIENDS_MOVES:
        return f"{entry.by}'s {entry.move.removeprefix('friend-')}"
    return entry.by or _NAMES.get(entry.move, entry.move)


def tally(judgements: list[Judgement]) -> str:
    verdicts = Counter(judgement.verdict for judgement in judgements)
    causes = Counter(judgement.cause for judgement in judgements)
    counts = [f"{verdicts[Verdict.PROVEN]} proven"]
    for verdict in (Verdict.FORCED, Verdict.UNKNOWN):
        if verdicts[verdict]:
            counts.append(f"{verdicts[verdict]} {verdict}")
    counts += [counted(causes[cause], noun) for cause, noun in _CAUSES.items() if causes[cause]]
    return f"Digs: {', '.join(counts)}."


def flag_tally(flags: list[FlagJudgement]) -> str:
    verdicts = Counter(flag.verdict for flag in flags if not flag.is_slip)
    proven = f"{verdicts[FlagVerdict.PROVEN]} proven"
    deep = [
        flag
        for flag in flags
        if flag.verdict == FlagVerdict.PROVEN and flag.technique and flag.technique.tier > Tier.ONE
    ]
    if deep:
        proven += f" ({len(deep)} by more than one number)"
    others = (FlagVerdict.GUESSED, FlagVerdict.WRONG)
    counts = [f"{verdicts[verdict]} {verdict}" for verdict in others if verdicts[verdict]]
    if slips := sum(flag.is_slip for flag in flags):
        counts.append(counted(slips, "slip"))
    return f"Flags: {', '.join([proven, *counts])}."


def time_spent(record: Record, judgements: list[Judgement], most: int = 8) -> str:
    parts = [f"{kind} {ms / 1000:.1f}" for kind, ms in time_by_kind(record, judgements)[:most]]
    return f"Seconds spent: {', '.join(parts) or 'none'}."


def time_by_kind(record: Record, judgements: list[Judgement]) -> list[tuple[str, int]]:
    """The milliseconds before each kind of move, the most first."""
    kinds = {}
    for judgement in judgements:
        technique = judgement.technique or Technique.ONE_NUMBER
        kinds[judgement.step] = "risks" if judgement.risk else technique.label
    spent: Counter[str] = Counter()
    for ms, step, entry in delays(record):
        if step in kinds:
            spent[kinds[step]] += ms
        elif entry.move in _HELP:
            spent["help"] += ms
        else:
            spent["flags" if "flag" in entry.move else "idle clicks"] += ms
    return [(kind, ms) for kind, ms in spent.most_common() if ms >= 50]


def delays(record: Record) -> list[Delay]:
    """The time before each move, the longest first."""
    moves = [(step, e) for step, e in enumerate(record.entries) if e.move not in NOT_THE_PLAYERS]
    gaps = [Delay(entry.ms - last.ms, step, entry) for (_, last), (step, entry) in pairwise(moves)]
    return sorted(gaps, key=lambda delay: -delay.ms)

"""Whether a loss was bad luck or could have been avoided, and what it has to teach."""

from collections.abc import Callable
from functools import partial
from heapq import nsmallest

from minesweeper.coach.hint import whole_proof
from minesweeper.coach.remarks import LIT, SAFE, Mark, Namer, Remark, Role
from minesweeper.coach.review import (
    Cause,
    FlagJudgement,
    FlagVerdict,
    Judgement,
    Verdict,
    fatal_cell,
    judge,
    with_best_guess,
)
from minesweeper.coach.story import story
from minesweeper.coach.words import Words, technique_name
from minesweeper.engine.cell import cell_name
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG
from minesweeper.phrases import percent
from minesweeper.proofs.prover import Prover, with_right_flags_shown
from minesweeper.records.record import Guesses, Move
from minesweeper.records.timeline import Timeline
from minesweeper.solver.analysis import Survey

_SAFEST_SHOWN = 6


def loss_question(
    timeline: Timeline, name: Namer | None = None
) -> tuple[Position, Callable[[Survey], list[Remark]]]:
    """The position before the losing move, and how to judge that move from its survey."""
    game = timeline.game
    wrong_flag = None
    entry = next(e for e in reversed(timeline.record.entries[: timeline.step]) if e.cells)
    if entry.move == Move.CHORD:
        flags = game.around(game.grid.index(*entry.cells[0]), (FLAG,))
        wrong_flag = next((i for i in flags if not game.board.mine_array[i]), None)
    question = partial(_loss_remarks, fatal_cell(game), wrong_flag, timeline.record.guesses, name)
    return game.previous_position(), question


def _loss_remarks(
    fatal: Index, wrong_flag: Index | None, rule: Guesses, name: Namer | None, before: Survey
) -> list[Remark]:
    """The verdict; why the cell was a mine; and what was safe, or else safest."""
    grid = before.position.grid
    judgement = with_best_guess(judge(before, fatal, mine=True, rule=rule), before)
    safe = judgement.safe_cell
    named = name or cell_name
    text = describe(judgement._replace(cause=None), named, name_safe_cell=not name)
    if rule == Guesses.STRICT and judgement.verdict == Verdict.NEEDLESS:
        text = text.replace("Avoidable", "By the strict rule")
    if wrong_flag:
        text = f"You chorded over a wrong flag at {named(grid.cell(wrong_flag))}. {text}"
    position = with_right_flags_shown(before, apart_from=fatal)
    lessons: list[Remark] = []
    goals = [fatal] if judgement.risk == 1 else []
    if safe:
        goals.append(grid.index(*safe))
    for goal in goals:
        proof = Prover(before, position).prove([goal], fatal)
        if name:
            told = "\n".join(lesson.text for lesson in lessons).splitlines()
            lines = whole_proof(proof, position, name, past=True).text.splitlines()
            lessons.append(Remark("\n".join(line for line in lines if line not in told)))
        else:
            lessons += story(proof, position)
    marks = {grid.index(*safe): SAFE} if safe else {}
    if not safe and judgement.best:
        lessons.append(safest_choices(before, grid.index(*judgement.best), name))
    lessons = [lesson._replace(position=before.position) for lesson in lessons]
    return [Remark(text, marks, safe=safe), *lessons]


def why_a_mine(mine: Index, before: Survey) -> Remark:
    """For one that was dug and ended nothing. Its title says the same in fewer words."""
    if (risk := before.chances[mine]) < 1:
        text = f"That was a guess, with {percent(risk)} risk."
        if before.safe:
            nearest = min(before.safe, key=partial(before.position.grid.distance, mine))
            text += f" {cell_name(before.position.grid.cell(nearest))} was safe."
        return Remark(text, title=text)
    position = with_right_flags_shown(before, apart_from=mine)
    proof = Prover(before, position).prove([mine], mine)
    text = " ".join(remark.text for remark in story(proof, position, cell_name))
    lit = {number.at: LIT for number in proof.deductions[-1].numbers}
    return Remark(text, lit, f"The lit numbers prove it: {technique_name(proof, position.show)}.")


def safest_choices(view: Survey, best: Index, name: Namer | None = None) -> Remark:
    """The best guess, and the nearest of the cells with the lowest risk."""
    grid = view.position.grid
    chances = view.chances
    lowest = min(view.chances.values())
    tied = (index for index in chances if percent(chances[index]) == percent(lowest))
    safest = nsmallest(_SAFEST_SHOWN, tied, key=lambda index: grid.distance(index, best))
    marks = dict.fromkeys(safest, Mark(Role.QUIET, "+", f"safest, {percent(lowest)}"))
    marks[best] = Mark(Role.CLUE, "?", f"most likely to win, {percent(chances[best])}")
    cells = Words(view.position, name).names(safest) if name else "marked"
    subject = "The safest choices were" if len(safest) > 1 else "The safest choice was"
    text = f"{subject} {cells}, at {percent(lowest)}."
    if best not in safest:
        text += " The best guess risked more, but was more likely to win the game."
    return Remark(text, marks)


def describe_in_review(judgement: Judgement, secret: bool) -> str:
    """While the game is secret it names no other cell, as that would be a free hint."""
    if secret and judgement.verdict == Verdict.FORCED and not judgement.is_early:
        return f"A forced guess: {cell_name(judgement.cell)} had {percent(judgement.risk)} risk."
    return describe(judgement, name_safe_cell=not secret)


def describe(judgement: Judgement, name: Namer = cell_name, name_safe_cell: bool = False) -> str:
    """For any dig that was not proven."""
    about = "" if judgement.exact else "about "
    cell = name(judgement.cell)
    risk = about + percent(judgement.risk)
    if judgement.verdict == Verdict.UNKNOWN:
        return f"Verdict unknown: the position was too tangled to count. {cell} had {risk} risk."
    if judgement.is_early:
        return (
            f"A forced guess: nothing could ever settle {cell}, so its {risk} was best taken now."
        )
    if judgement.cause == Cause.OPENING:
        return f"An early guess: {cell} had {risk} risk."
    if judgement.cause == Cause.GAMBLE and judgement.verdict == Verdict.NEEDLESS:
        return f"A gamble for speed: {cell} had {risk} risk. You missed no safe cell near it."
    if judgement.verdict == Verdict.FORCED:
        best = "the best there was"
        best_risk = percent(judgement.best_risk)
        if judgement.best and risk != best_risk:
            best = f"the best guess was {name(judgement.best)}, at {best_risk}"
            if judgement.risk < judgement.best_risk:
                best += ", as it was more likely to win the game"
        return f"A forced guess: nothing was safe. {cell} had {risk} risk; {best}."
    blunder = judgement.verdict == Verdict.BLUNDER
    fault = "provably a mine" if blunder else f"a needless guess ({risk} risk)"
    text = f"Avoidable: {cell} was {fault}."
    if not (name_safe_cell and judgement.technique):
        return text
    how = judgement.technique.label_for(judgement.reduced)
    if judgement.proven_cell == judgement.cell:
        text = f"Avoidable: {cell} was {fault} ({how})."
        return f"{text} {name(judgement.safe_cell)} was safe." if judgement.safe_cell else text
    return f"{text} {name(judgement.safe_cell or judgement.cell)} was safe ({how})."


def describe_flag(flag: FlagJudgement) -> str:
    cell = cell_name(flag.cell)
    how = flag.technique.label_for(flag.reduced) if flag.technique else ""
    if flag.verdict == FlagVerdict.PROVEN:
        return f"A proven mine: {how}."
    if flag.verdict == FlagVerdict.GUESSED:
        return f"A guessed flag: {cell} was a mine, but nothing proved it yet."
    if flag.is_slip:
        return f"A slip: {cell} was no mine, and you soon took the flag off."
    if not flag.safe_cell:
        return f"A wrong flag: {cell} was no mine."
    if flag.safe_cell == flag.cell:
        return f"A wrong flag: {cell} was provably safe ({how})."
    return f"A wrong flag: {cell} was no mine. {cell_name(flag.safe_cell)} was safe ({how})."

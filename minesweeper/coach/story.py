"""A proof as pictures, each with its sentence."""

from collections.abc import Iterable, Iterator

from minesweeper.coach.remarks import LIT, MINE, SAFE, Mark, Namer, Remark, Role
from minesweeper.coach.words import Words, amount, needs_reducing, technique_name
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG, SHOWN
from minesweeper.proofs.steps import Deduction, Number, Proof, Step, StepKind

Marks = dict[Index, Mark]

_KNOWN = {True: Mark(Role.MINE, "✱", "known mine"), False: Mark(Role.QUIET, "-", "known safe")}
_SUPPOSED = {
    True: Mark(Role.TENTATIVE, "✱?", "mine, if so"),
    False: Mark(Role.TENTATIVE, "-?", "safe, if so"),
}
_FLAGGED = Mark(Role.MINE)
_SPARE = Mark(Role.QUIET, "~", "its other cells")
_MOST_IN_LEGEND = 3
_UNPROVEN_FLAG = " A flag that is not proven counts for nothing."


def story(proof: Proof, position: Position, name: Namer | None = None) -> list[Remark]:
    """`position` is the one that was proven from, where right flags may stand as shown mines."""
    mine = proof.deductions[-1].mines
    goal = {proof.cell: Mark(Role.QUIET, "?", f"to prove {'a mine' if mine else 'safe'}")}
    pictures = list(_Painter(position, name).pictures(proof))
    title = technique_name(proof, position.show)
    title = f"{'A mine' if mine else 'Safe'}: {title} · step {{}} of {len(pictures)}"
    safe = None if mine else position.grid.cell(proof.cell)
    return [
        Remark(text, goal | marks, title.format(number), safe)
        for number, (text, marks) in enumerate(pictures, 1)
    ]


class _Painter:
    def __init__(self, position: Position, name: Namer | None) -> None:
        self._position = position
        self._pointing = not name
        self._words = Words(position, name)
        self._settled: Marks = {}

    def pictures(self, proof: Proof) -> Iterator[tuple[str, Marks]]:
        *earlier, last = proof.deductions
        plain = [deduction.steps[0] for deduction in earlier if deduction.is_groundwork]
        if mines := {cell for step in plain for cell in step.cells}:
            lit = {step.numbers[0].at: LIT for step in plain}
            marks = self._around(lit) | lit | dict.fromkeys(mines, MINE)
            yield self._words.groundwork(plain, mines), marks
            self._settled = dict.fromkeys(mines, _KNOWN[True])
        reduced = not self._pointing  # Words that name cells say it of each number.
        for deduction in [*(d for d in earlier if not d.is_groundwork), last]:
            if not reduced and needs_reducing(deduction, self._position.show):
                reduced = True
                lit = self._numbers(deduction.numbers, Role.CLUE)
                yield self._words.reduction(deduction), self._around(lit) | lit
            yield from self._steps(deduction)

    def _steps(self, deduction: Deduction) -> Iterator[tuple[str, Marks]]:
        words = self._words
        before = dict(self._settled)
        words.letters.clear()
        pattern = self._numbers(deduction.pattern, Role.PATTERN)
        for step in deduction.steps:
            marks = self._around(pattern) | pattern | self._premises(step)
            if self._pointing and step.is_sum and (step.numbers or step.after[1:]):
                yield words.terms(step), dict(marks)
            text = words.step(step)
            if step.kind == StepKind.CONTRADICTION:
                yield text, marks
                text = words.refuted(step)
                marks = {}
                self._settled = before
            marks |= self._conclusion(step)
            regions = (index for index, mark in marks.items() if mark.role == Role.REGION)
            flagged = any(self._position.show[index] == FLAG for index in regions)
            if flagged and step is deduction.steps[0]:
                text += _UNPROVEN_FLAG
            yield text, marks
            if step.settles:
                known = (_SUPPOSED if words.supposing else _KNOWN)[step.most > 0]
                self._settled |= dict.fromkeys(step.cells, known)

    def _premises(self, step: Step) -> Marks:
        lit = self._numbers(step.numbers, Role.CLUE)
        if step.is_single:
            lit = dict.fromkeys(lit, LIT)
        marks = {
            index: mark._replace(role=Role.BACKGROUND) if mark.role == Role.MINE else mark
            for index, mark in self._settled.items()
            if step.is_sum or mark.role == Role.TENTATIVE
        }
        marks = self._around(lit) | marks | lit | dict.fromkeys(step.spare, _SPARE)
        groups = step.groups if step.is_sum else step.after
        for group in groups:
            marks |= self._region(group, len(groups) <= _MOST_IN_LEGEND)
        return marks

    def _conclusion(self, step: Step) -> Marks:
        if not step.settles:
            return self._region(step)
        mark = MINE if step.most else SAFE
        if self._words.supposing:
            mark = Mark(Role.TENTATIVE, f"{mark.sign}?")
        return dict.fromkeys(step.cells, mark)

    def _region(self, step: Step, in_legend: bool = True) -> Marks:
        letter = self._words.letter(step.cells)
        means = amount(step) if in_legend else ""
        return dict.fromkeys(step.cells, Mark(Role.REGION, letter, means))

    def _numbers(self, numbers: Iterable[Number], role: Role) -> Marks:
        show = self._position.show
        return {
            at: Mark(role) if need == show[at] else Mark(role, f"{need}'", "still needed")
            for at, need, _ in numbers
        }

    def _around(self, numbers: Iterable[Index]) -> Marks:
        """What has been taken off these numbers."""
        show, settled = self._position.show, self._settled
        near = (index for at in numbers for index in self._position.grid.neighbours(at))
        return {i: settled.get(i, _FLAGGED) for i in near if i in settled or show[i] == SHOWN}

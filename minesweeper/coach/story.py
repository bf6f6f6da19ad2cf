"""A proof as pictures, each with its sentence."""

from collections.abc import Iterable, Iterator

from minesweeper.coach.remarks import LIT, MINE, SAFE, Mark, Namer, Remark, Role
from minesweeper.coach.words import Words, amount, needs_reducing, technique_name
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG, SHOWN
from minesweeper.proofs.steps import Deduction, Number, Proof, Step, StepKind

Marks = dict[Index, Mark]

_KNOWN = {
    True: Mark(Role.KNOWN_MINE, "✱", "known mine"),
    False: Mark(Role.QUIET, "-", "known safe"),
}
_SUPPOSED = {
    True: Mark(Role.TENTATIVE, "✱?", "mine, if so"),
    False: Mark(Role.TENTATIVE, "-?", "safe, if so"),
}
_FLAGGED = Mark(Role.KNOWN_MINE)
_SPARE = Mark(Role.QUIET, "~", "its other cells")
_MOST_IN_LEGEND = 3
_MOST_TOLD_FROM_AFAR = 3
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


def first_number(proof: Proof, position: Position) -> Index | None:
    """Where the story begins. A count alone may need no number."""
    near, _ = _groundwork(proof, position)
    steps = [*near, *(step for deduction in _argument(proof) for step in deduction.steps)]
    return next((number.at for step in steps for number in step.numbers), None)


def _argument(proof: Proof) -> list[Deduction]:
    *earlier, last = proof.deductions
    return [*(deduction for deduction in earlier if not deduction.is_groundwork), last]


def _groundwork(proof: Proof, position: Position) -> tuple[list[Step], list[Step]]:
    """The steps that are worth a sentence each, and the many that only a count needs."""
    steps = [deduction.steps[0] for deduction in proof.deductions[:-1] if deduction.is_groundwork]
    numbers = (number for deduction in _argument(proof) for number in deduction.numbers)
    touched = {index for number in numbers for index in position.closed_around(number.at)}
    far = [step for step in steps if touched.isdisjoint(step.cells)]
    if len(far) <= _MOST_TOLD_FROM_AFAR:
        return steps, []
    return [step for step in steps if not touched.isdisjoint(step.cells)], far


def _cells(steps: Iterable[Step]) -> set[Index]:
    return {cell for step in steps for cell in step.cells}


class _Painter:
    def __init__(self, position: Position, name: Namer | None) -> None:
        self._position = position
        self._pointing = not name
        self._words = Words(position, name)
        self._settled: Marks = {}

    def pictures(self, proof: Proof) -> Iterator[tuple[str, Marks]]:
        near, far = _groundwork(proof, self._position)
        groundwork = near + far
        if self._pointing and groundwork:
            yield self._words.groundwork(groundwork, _cells(groundwork)), self._plain(groundwork)
        else:
            for step in near:
                yield self._words.step(step), self._plain([step])
            if far:
                yield self._words.groundwork(far, _cells(far) - _cells(near)), self._plain(far)
        self._settled = dict.fromkeys(_cells(groundwork), _KNOWN[True])
        reduced = not self._pointing  # Words that name cells say it of each number.
        for deduction in _argument(proof):
            if not reduced and needs_reducing(deduction, self._position.show):
                reduced = True
                lit = self._numbers(deduction.numbers, Role.CLUE)
                yield self._words.reduction(deduction), self._around(lit) | lit
            yield from self._steps(deduction)

    def _plain(self, groundwork: list[Step]) -> Marks:
        lit = {step.numbers[0].at: LIT for step in groundwork}
        return self._around(lit) | lit | dict.fromkeys(_cells(groundwork), MINE)

    def _steps(self, deduction: Deduction) -> Iterator[tuple[str, Marks]]:
        words = self._words
        before = dict(self._settled)
        words.letters.clear()
        pattern = self._numbers(deduction.pattern, Role.PATTERN)
        for step in deduction.steps:
            marks = self._around(pattern) | pattern | self._premises(step)
            if step.is_sum:
                for text in words.mines_left(step):
                    yield text, self._mines_found()
                for text in words.terms(step):
                    yield text, dict(marks)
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

    def _mines_found(self) -> Marks:
        shown = dict.fromkeys(indices_of(self._position.show, SHOWN), _FLAGGED)
        mines = (_KNOWN[True], _SUPPOSED[True])
        return shown | {index: mark for index, mark in self._settled.items() if mark in mines}

    def _premises(self, step: Step) -> Marks:
        lit = self._numbers(step.numbers, Role.CLUE)
        if step.is_single:
            lit = dict.fromkeys(lit, LIT)
        marks = {
            index: mark._replace(role=Role.BACKGROUND) if mark.role == Role.KNOWN_MINE else mark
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
        near = (index for at in numbers for index in self._position.closed_around(at))
        return {i: settled.get(i, _FLAGGED) for i in near if i in settled or show[i] == SHOWN}

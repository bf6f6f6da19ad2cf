"""A sentence for each step of a proof. It points at the picture, or else names its cells."""

from collections.abc import Collection, Sequence

from minesweeper.coach.remarks import LETTERS, MINE, SAFE, Namer
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.phrases import counted, listed, plural, sentence
from minesweeper.proofs.steps import Cells, Deduction, Number, Proof, Step, StepKind
from minesweeper.proofs.techniques import Technique

_MOST_SUMMED = 8
_ALL_KNOWN = {
    0: "the board has no mines",
    1: "the board's only mine is known",
    2: "both mines are known",
}
_TIGHT = "just as many hidden neighbours as"


def amount(step: Step) -> str:
    if step.least == step.most:
        return f"exactly {step.most}"
    return f"at most {step.most}" if step.upper else f"at least {step.least}"


def technique_name(proof: Proof, show: bytes) -> str:
    """A pattern whose digits differ from those on the board says what the board shows too."""
    deduction, label = proof.hardest, proof.technique.label
    if not proof.technique.has_digits:
        return proof.technique.label_for(proof.is_reduced(show))
    seen, needed = digits(deduction, show)
    if seen == needed:
        return label if needed == proof.technique else f"{label}, here as {seen}"
    read = "" if needed == proof.technique else f" to {needed}"
    return f"{label}, reduced from {seen}{read}"


def digits(deduction: Deduction, show: bytes) -> tuple[str, str]:
    """A pattern as the board shows it, and with the known mines taken off."""
    numbers = deduction.numbers
    return "-".join(str(show[n.at]) for n in numbers), "-".join(str(n.need) for n in numbers)


class Words:
    def __init__(self, position: Position, name: Namer | None) -> None:
        self._position, self._name = position, name
        self.letters: dict[Cells, int] = {}
        self.supposing = False

    def letter(self, cells: Cells) -> str:
        return LETTERS[self.letters.setdefault(cells, len(self.letters)) % len(LETTERS)]

    def names(self, cells: Collection[Index]) -> str:
        assert self._name
        return listed([self._name(self._position.grid.cell(index)) for index in sorted(cells)])

    def marked(self, cells: Collection[Index], sign: str) -> str:
        if self._name:
            return self.names(cells)
        if self.supposing:
            sign += "?"
        return f"the {plural('cell', len(cells))} marked {sign}"

    def step(self, step: Step) -> str:
        """A count must come after its `mines_left` and its `terms`."""
        if step.kind == StepKind.SUPPOSE:
            self.supposing = True
            cells = self.marked(step.cells, (MINE if step.most else SAFE).sign)
            return f"Suppose that {cells} were {_kind(step)}."
        if step.kind == StepKind.CONTRADICTION:
            self.supposing = False
            if step.left is not None:
                return f"But that breaks the mine count: {self._miscount(step, step.left)}."
            return f"But that can't be: {self._clash(step)}."
        text = f"{self._reason(step)}, so {self._claim(step)}"
        return sentence(f"then {text}" if self.supposing else text)

    def refuted(self, step: Step) -> str:
        return f"So the supposition was wrong, and {self._claim(step)}."

    def groundwork(self, steps: Sequence[Step], mines: Collection[Index]) -> str:
        """Many numbers at once. Words that name cells give only the tally, for a count."""
        if self._name:
            found = counted(len(mines), "mine")
            who = f"Across the board, {len(steps):,} numbers"
            return f"{who} have {_TIGHT} they count, which adds {found} to those known."
        if len(steps) == 1:
            return self.step(steps[0])
        return (
            f"Each lit number has {_TIGHT} it counts, so {self.marked(mines, MINE.sign)} are mines."
        )

    def reduction(self, deduction: Deduction) -> str:
        text = "Take off the mines that the lit numbers already touch"
        if deduction.technique.has_digits:
            seen, needed = digits(deduction, self._position.show)
            return f"{text}: {seen} becomes {needed}."
        return f"{text}, to see what they still need."

    def _number(self, number: Number, reduced: bool = True) -> str:
        at, need, cells = number
        value = self._position.show[at]
        alone = value == need == 1 and not self._has_lost_cells(number) and len(cells) == 1
        what = str(value) if value else "blank"
        if alone and self._position.grid.distance(at, *cells) == 2:
            what = f"corner {what}"
        if self._name:
            return f"the {what} at {self.names([at])}"
        return f"the lit {need}'" if reduced and need != value else f"the lit {what}"

    def _has_lost_cells(self, number: Number) -> bool:
        return len(number.cells) < len(self._position.closed_around(number.at))

    def _needs(self, number: Number) -> str:
        who = self._number(number)
        found = self._position.show[number.at] - number.need
        if not found:
            return f"{who} needs {counted(number.need, 'mine')}"
        if self._name:
            return f"{who} has {counted(found, 'mine')} and needs {number.need} more"
        return f"{who} still needs {counted(number.need, 'mine')}"

    def _holds(self, step: Step) -> str:
        several = len(step.cells) > 1
        if self._name:
            cells = self.names(step.cells)
        elif several:
            cells = f"the {self.letter(step.cells)} cells"
        else:
            cells = f"cell {self.letter(step.cells)}"
        return f"{cells} {'hold' if several else 'holds'} {amount(step)}"

    def _verb(self, count: int) -> str:
        return "would be" if self.supposing else _is(count)

    def _claim(self, step: Step) -> str:
        if not step.settles:
            return self._holds(step)
        cells = self.marked(step.cells, (MINE if step.most else SAFE).sign)
        return f"{cells} {self._verb(len(step.cells))} {_kind(step)}"

    def _reason(self, step: Step) -> str:
        if step.kind == StepKind.SEARCH:
            fit = "the lit numbers"
            if self._name and step.numbers:
                fit = f"the numbers at {self.names([n.at for n in step.numbers])}"
            if step.left is not None:
                fit += " and the mine count"
            tried = f"every layout that fits {fit} was tried and agrees"
            return f"there is no short reason, but {tried}"
        if step.left is not None:
            return self._count(step, step.left)
        (number,) = step.numbers
        if step.is_single:
            return self._single(number)
        needs = self._needs(number)
        facts = list(map(self._holds, step.after))
        if spare := step.spare:
            cells = self.names(spare) if self._name else f"the ~ {plural('cell', len(spare))}"
            facts.append(f"{cells} can take only {len(spare)}")
        if not facts:
            return f"{needs} among all its cells" if step.cells < number.cells else needs
        if self._name:  # One sentence would run its lists of cells together.
            return f"{needs}. Of its cells, {', while '.join(facts)}"
        return listed([needs, *facts])

    def _single(self, number: Number) -> str:
        who = self._number(number, reduced=False)
        value = self._position.show[number.at]
        found = value - number.need
        room = len(number.cells)
        if not value:
            return f"{who} touches no mine"
        if not number.need:
            mines = "its mine" if value == 1 else f"its {value} mines"
            return f"{who} already touches {mines}"
        fact = f"has just {counted(room, 'hidden neighbour')}"
        if self._has_lost_cells(number):
            fact += " left"
        if found:
            fact = f"touches {counted(found, 'mine')} and {fact}"
        return f"{who} {fact}"

    def _clash(self, step: Step) -> str:
        (number,) = step.numbers
        room = len(number.cells) - sum(len(premise.cells) for premise in step.after)
        if step.after:
            facts = list(map(self._holds, step.after))
            if not step.upper:
                facts.append(f"it has {_only(room, 'other cell')}")
            return f"{self._needs(number)}, yet {listed(facts)}"
        who = self._number(number, False)
        found = self._position.show[number.at] - number.need
        if step.upper:
            return f"{who} would touch {counted(found, 'mine')}, which is too many"
        if not found + room:
            return f"{who} would have no room for a mine"
        return f"{who} would have room for only {counted(found + room, 'mine')}"

    def mines_left(self, step: Step) -> list[str]:
        """What a count starts from. Where that alone decides, the conclusion says it."""
        total, left = self._position.mines, step.left
        if left is None or left == total or left < 0 or not (left or step.groups):
            return []
        found = total - left
        known = "known or supposed" if self.supposing else "known"
        text = f"The board has {counted(total, 'mine')} and {found:,} {_is(found)} {known}"
        return [f"{text}, so {left or 'none'} {self._verb(left or 1)} left."]

    def terms(self, step: Step) -> list[str]:
        """What the groups of a count hold. Words that name cells take one group at a time."""
        groups = step.groups
        if _one_number_overdraws(step):
            return []
        if self._name:
            lines = [self._term(n, group) for n, group in zip(step.numbers, groups, strict=False)]
            if len(groups) > 1:
                lines += [sentence(f"as shown, {self._holds(group)}") for group in step.after]
                lines.append(f"These groups share no cell, so they hold {_total(groups)}.")
            return lines
        if len(groups) <= 1:
            return [self._term(number, groups[0]) for number in step.numbers]
        letters = [self.letter(group.cells) for group in groups]
        if step.after:
            return [f"The lettered groups share no cell, so they hold {_total(groups)}."]
        who = f"the {len(groups)} groups" if len(groups) > 3 else f"the {listed(letters)} cells"
        why = "Each lit number has a lettered group of cells to itself"
        return [f"{why}, so {who} hold {_total(groups)}."]

    def _term(self, number: Number, group: Step) -> str:
        return sentence(f"{self._needs(number)}, so {self._holds(group)}")

    def _groups_hold(self, step: Step) -> str:
        groups = step.groups
        if len(groups) == 1:
            return self._holds(groups[0])
        who = "the groups" if self._name else "the lettered cells"
        return f"{who} hold {_limit(groups)}{_held(groups)}"

    def _count(self, step: Step, left: int) -> str:
        """Why the cells outside the groups are settled."""
        if not left:
            total = self._position.mines
            return _ALL_KNOWN.get(total, f"all {total:,} mines are known")
        are_left = f"{counted(left, 'mine')} {_is(left)} left"
        if not step.groups:
            return f"{are_left} for just {counted(step.room, 'cell')}"
        text = f"{are_left} and {self._groups_hold(step)}"
        if step.upper:
            return f"{text}. That leaves none for any other cell"
        rest = left - _held(step.groups)
        return f"{text}. That leaves {rest} for just {counted(step.room, 'other cell')}"

    def _miscount(self, step: Step, left: int) -> str:
        if left < 0:
            total = self._position.mines
            return (
                f"the board would hold {counted(total - left, 'mine')}, and it has only {total:,}"
            )
        if step.upper:
            are_left = f"{_only(left, 'mine')} {_is(left or 1)} left"
            if _one_number_overdraws(step):
                return f"{self._needs(step.numbers[0])}, yet {are_left}"
            return f"{self._groups_hold(step)}, yet {are_left}"
        if not step.groups:
            room = _only(step.room, "cell")
            return f"there would be {room} for the {counted(left, 'mine')} left"
        room = _only(step.room, "other cell")
        text = f"{self._groups_hold(step)} of the {counted(left, 'mine')} left"
        return f"{text}, with {room} for the rest"


def _one_number_overdraws(step: Step) -> bool:
    """Whether the count breaks because one number needs more mines than are left."""
    alone = len(step.numbers) == 1 and not step.after
    return alone and step.upper and step.kind == StepKind.CONTRADICTION


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def _only(count: int, noun: str) -> str:
    return f"only {counted(count, noun)}" if count else f"no {noun}"


def _total(groups: Sequence[Step]) -> str:
    total = str(_held(groups))
    if len(groups) <= _MOST_SUMMED:
        terms = " + ".join(str(group.bound) for group in groups)
        total = f"{terms} = {total}"
    return _limit(groups) + total


def _held(groups: Sequence[Step]) -> int:
    return sum(group.bound for group in groups)


def _limit(groups: Sequence[Step]) -> str:
    for group in groups:
        if group.least != group.most:
            return "at most " if group.upper else "at least "
    return ""


def _kind(step: Step) -> str:
    if not step.most:
        return "safe"
    return "mines" if len(step.cells) > 1 else "a mine"


def in_words(proof: Proof, position: Position, name: Namer) -> list[str]:
    """The words for each step, the groundwork too."""
    words = Words(position, name)
    sentences = []
    for step in proof.steps:
        lines = []
        if step.is_sum:
            lines += words.mines_left(step) + words.terms(step)
        lines.append(words.step(step))
        if step.kind == StepKind.CONTRADICTION:
            lines.append(words.refuted(step))
        sentences.append(" ".join(lines))
    return sentences


def needs_reducing(deduction: Deduction, show: bytes) -> bool:
    lowered = any(number.need != show[number.at] for number in deduction.numbers)
    return lowered and deduction.technique.level in range(2, Technique.COUNT.level)

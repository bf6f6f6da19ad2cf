"""A sentence for each step of a proof. It points at the picture, or else names its cells."""

from collections.abc import Collection, Sequence

from minesweeper.coach.remarks import LETTERS, MINE, SAFE, Namer
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.show import OPEN
from minesweeper.phrases import counted, listed, plural, sentence
from minesweeper.proofs.steps import Cells, Deduction, Number, Proof, Step, StepKind
from minesweeper.proofs.techniques import Technique

_MOST_SUMMED = 8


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
        if step.kind == StepKind.SUPPOSE:
            self.supposing = True
            cells = self.marked(step.cells, (MINE if step.most else SAFE).sign)
            return f"Suppose that {cells} were {_kind(step)}."
        if step.kind == StepKind.CONTRADICTION:
            fault = self._clash(step)
            self.supposing = False
            return f"But that can't be: {fault}."
        text = f"{self._reason(step)}, so {self._claim(step)}"
        return sentence(f"then {text}" if self.supposing else text)

    def refuted(self, step: Step) -> str:
        return f"So the supposition was wrong, and {self._claim(step)}."

    def groundwork(self, steps: Sequence[Step], mines: Collection[Index]) -> str:
        if len(steps) == 1:
            return self.step(steps[0])
        found = f"so {self.marked(mines, MINE.sign)} are mines"
        if self._name:
            numbers = listed([self._number(step.numbers[0], False) for step in steps], 4)
            return sentence(f"{numbers} have just as many hidden neighbours as they count, {found}")
        return f"Each lit number has just as many hidden neighbours as it counts, {found}."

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
        show = self._position.show
        around = self._position.grid.neighbours(number.at)
        return len(number.cells) < sum(show[index] not in OPEN for index in around)

    def _needs(self, number: Number) -> str:
        who = self._number(number)
        found = self._position.show[number.at] - number.need
        if not found:
            return f"{who} needs {counted(number.need, 'mine')}"
        if self._name:
            return f"{who} has {counted(found, 'mine')}, needs {number.need} more"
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
        if self.supposing:
            return "would be"
        return "is" if count == 1 else "are"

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
            return self._sum(step, step.left)
        (number,) = step.numbers
        if step.is_single:
            return self._single(number)
        facts = [self._needs(number), *map(self._holds, step.after)]
        if spare := step.spare:
            cells = self.names(spare) if self._name else f"the ~ {plural('cell', len(spare))}"
            facts.append(f"{cells} can take only {len(spare)}")
        elif not step.after and step.cells < number.cells and not self._name:
            facts[0] += " among all its cells"
        return ", and ".join(facts) if self._name else listed(facts)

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
        if step.left is not None:
            return self._sum(step, step.left)
        (number,) = step.numbers
        room = len(number.cells) - sum(len(premise.cells) for premise in step.after)
        if step.after:
            facts = [self._needs(number), *map(self._holds, step.after)]
            if room and not step.upper:
                facts.append(f"it has only {counted(room, 'other cell')}")
            return listed(facts)
        who = self._number(number, False)
        found = self._position.show[number.at] - number.need
        if step.upper:
            return f"{who} would touch {counted(found, 'mine')}"
        fit = f"only {counted(found + room, 'mine')}" if found + room else "no mine"
        return f"{who} would have room for {fit}"

    def terms(self, step: Step) -> str:
        """What the groups of a count hold. In pictures that is a step of its own."""
        groups = step.groups
        letters = [self.letter(group.cells) for group in groups]
        if len(groups) == 1:
            return sentence(f"{self._needs(step.numbers[0])}, so {self._holds(groups[0])}")
        who = f"the {len(groups)} groups" if len(groups) > 3 else f"the {listed(letters)} cells"
        if not (step.after or _held(groups)):
            return f"Each lit number already touches all its mines, so {who} hold none."
        total = str(_held(groups))
        if len(groups) <= _MOST_SUMMED:
            terms = " + ".join(str(group.bound) for group in groups)
            total = f"{terms} = {total}"
        why = "The groups share no cell"
        if not step.after:
            why = "Each lit number has a lettered group of cells to itself"
        return f"{why}, so {who} hold {_limit(groups)}{total}."

    def _sum(self, step: Step, left: int) -> str:
        total, groups = self._position.mines, step.groups
        if left < 0:
            return f"the board would hold more than its {counted(total, 'mine')}"
        facts = [f"{counted(left, 'mine')} {self._verb(left)} left"]
        if left != total:
            known = "known or supposed" if self.supposing else "known"
            facts[0] += f" ({total} in all, less {total - left} {known})"
        if groups:
            facts.append(self._groups_hold(step))
        if not step.upper:
            facts.append(_room_for_the_rest(step, left))
        return "; ".join(facts) if self._name and len(groups) > 1 else listed(facts)

    def _groups_hold(self, step: Step) -> str:
        held = _held(step.groups)
        if not self._name:
            mines = f"{_limit(step.groups)}{held}" if held else "none"
            return f"the lettered cells hold {mines}"
        parts = [*map(self._needs_in_brief, step.numbers), *map(self._holds, step.after)]
        text = listed(parts, _MOST_SUMMED)
        if len(parts) > 1:
            text += f" ({held} together, with no cell counted twice)"
        return text

    def _needs_in_brief(self, number: Number) -> str:
        text = f"{self._number(number)} needs {number.need}"
        return text if number.need == self._position.show[number.at] else f"{text} more"


def _room_for_the_rest(step: Step, left: int) -> str:
    cells = counted(step.room, "other cell" if step.groups else "cell")
    if not step.room:
        cells = "no other cell"
    elif step.kind == StepKind.CONTRADICTION:
        cells = f"only {cells}"
    else:
        cells = f"just {cells}"
    if _held(step.groups):
        return f"{cells} can take the rest"
    return f"{cells} can take {'them' if left > 1 else 'it'}"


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
    """A sentence for each step, the groundwork too."""
    words = Words(position, name)
    sentences = []
    for step in proof.steps:
        text = words.step(step)
        if step.kind == StepKind.CONTRADICTION:
            text += f" {words.refuted(step)}"
        sentences.append(text)
    return sentences


def needs_reducing(deduction: Deduction, show: bytes) -> bool:
    lowered = any(number.need != show[number.at] for number in deduction.numbers)
    return lowered and deduction.technique.level in range(2, Technique.COUNT.level)

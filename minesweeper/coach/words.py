"""A sentence for each step of a proof. It points at the picture, or else names its cells."""

from collections.abc import Collection, Sequence

from minesweeper.coach.remarks import LETTERS, MINE, SAFE, Namer
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.engine.show import OPEN
from minesweeper.phrases import counted, listed, sentence
from minesweeper.proofs.steps import Cells, Deduction, Number, Proof, Step, StepKind
from minesweeper.proofs.techniques import Technique

_MOST_SUMMED = 8


def amount(step: Step) -> str:
    if step.least == step.most:
        return f"exactly {step.most}"
    return f"at most {step.most}" if step.upper else f"at least {step.least}"


def technique_name(proof: Proof, show: bytes) -> str:
    """It names no digit that is not on the board without saying where that came from."""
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
        return f"the cell{'s' * (len(cells) > 1)} marked {sign}{'?' * self.supposing}"

    def step(self, step: Step) -> str:
        if step.kind == StepKind.SUPPOSE:
            self.supposing = True
            cells = self.marked(step.cells, (MINE if step.most else SAFE).sign)
            return f"Suppose that {cells} were {_kind(step)}."
        if step.kind == StepKind.CONTRADICTION:
            fault = self._clash(step)
            self.supposing = False
            return f"But that can't be: {fault}."
        return sentence(f"{'then ' * self.supposing}{self._reason(step)}, so {self._claim(step)}")

    def refuted(self, step: Step) -> str:
        return f"So the supposition was wrong, and {self._claim(step)}."

    def groundwork(self, steps: Sequence[Step], mines: Collection[Index]) -> str:
        if len(steps) == 1:
            return self.step(steps[0])
        if self._name:
            numbers = listed([self._number(step.numbers[0], False) for step in steps], 4)
            found = f"{self.names(mines)} are mines"
            return sentence(
                f"{numbers} have just as many hidden neighbours as they count, so {found}"
            )
        found = f"{self.marked(mines, MINE.sign)} are mines"
        return f"Each lit number has just as many hidden neighbours as it counts, so {found}."

    def reduction(self, deduction: Deduction) -> str:
        if deduction.technique.has_digits:
            seen, needed = digits(deduction, self._position.show)
            return (
                f"Take off the mines that the lit numbers already touch: {seen} becomes {needed}."
            )
        return "Take off the mines that the lit numbers already touch, to see what they still need."

    def _number(self, number: Number, reduced: bool = True) -> str:
        at, need, cells = number
        value = self._position.show[at]
        alone = value == need == 1 and not self._has_lost_cells(number) and len(cells) == 1
        is_corner = alone and self._position.grid.distance(at, *cells) == 2
        what = f"{'corner ' * is_corner}{value or 'blank'}"
        if self._name:
            return f"the {what} at {self.names([at])}"
        return f"the lit {need}'" if reduced and need != value else f"the lit {what}"

    def _has_lost_cells(self, number: Number) -> bool:
        show, around = self._position.show, self._position.grid.neighbours(number.at)
        return len(number.cells) < sum(show[index] not in OPEN for index in around)

    def _needs(self, number: Number) -> str:
        found = self._position.show[number.at] - number.need
        if found and self._name:
            return f"{self._number(number)} has {counted(found, 'mine')}, needs {number.need} more"
        return (
            f"{self._number(number)} {'still ' * bool(found)}needs {counted(number.need, 'mine')}"
        )

    def _holds(self, step: Step) -> str:
        several = len(step.cells) > 1
        if self._name:
            cells = self.names(step.cells)
        else:
            cells = ("the {} cells" if several else "cell {}").format(self.letter(step.cells))
        return f"{cells} hold{'s' * (not several)} {amount(step)}"

    def _claim(self, step: Step) -> str:
        if not step.settles:
            return self._holds(step)
        cells = self.marked(step.cells, (MINE if step.most else SAFE).sign)
        verb = "would be" if self.supposing else "are" if len(step.cells) > 1 else "is"
        return f"{cells} {verb} {_kind(step)}"

    def _reason(self, step: Step) -> str:
        if step.kind == StepKind.SEARCH:
            numbers = "the lit numbers"
            if self._name and step.numbers:
                numbers = f"the numbers at {self.names([n.at for n in step.numbers])}"
            fit = numbers + " and the mine count" * (step.left is not None)
            return (
                f"there is no short reason, but every layout that fits {fit} was tried and agrees"
            )
        if step.left is not None:
            return self._sum(step, step.left)
        (number,) = step.numbers
        if step.is_single:
            return self._single(number)
        facts = [self._needs(number), *map(self._holds, step.after)]
        if spare := step.spare:
            cells = self.names(spare) if self._name else f"the ~ cell{'s' * (len(spare) > 1)}"
            facts.append(f"{cells} can take only {len(spare)}")
        elif not step.after and step.cells < number.cells and not self._name:
            facts[0] += " among all its cells"
        return ", and ".join(facts) if self._name else listed(facts)

    def _single(self, number: Number) -> str:
        who, value = self._number(number, reduced=False), self._position.show[number.at]
        found, room = value - number.need, len(number.cells)
        if not value:
            return f"{who} touches no mine"
        if not number.need:
            return f"{who} already touches {'its mine' if value == 1 else f'its {value} mines'}"
        has = f"touches {counted(found, 'mine')} and " * bool(found)
        left = " left" * self._has_lost_cells(number)
        return f"{who} {has}has just {counted(room, 'hidden neighbour')}{left}"

    def _clash(self, step: Step) -> str:
        if step.left is not None:
            return self._sum(step, step.left)
        (number,) = step.numbers
        room = len(number.cells) - sum(len(premise.cells) for premise in step.after)
        if step.after:
            facts = [self._needs(number), *map(self._holds, step.after)]
            rest = [f"it has only {counted(room, 'other cell')}"] * (bool(room) and not step.upper)
            return listed(facts + rest)
        who, found = self._number(number, False), self._position.show[number.at] - number.need
        if step.upper:
            return f"{who} would touch {counted(found, 'mine')}"
        fit = f"only {counted(found + room, 'mine')}" if found + room else "no mine"
        return f"{who} would have room for {fit}"

    def terms(self, step: Step) -> str:
        """What the groups of a count hold. In pictures that is a step of its own."""
        groups = step.groups
        letters = [self.letter(group.cells) for group in groups]
        if not groups[1:]:
            return sentence(f"{self._needs(step.numbers[0])}, so {self._holds(groups[0])}")
        who = f"the {len(groups)} groups" if groups[3:] else f"the {listed(letters)} cells"
        if not (step.after or _held(groups)):
            return f"Each lit number already touches all its mines, so {who} hold none."
        terms = " + ".join(str(group.bound) for group in groups)
        terms = f"{terms} = " * (len(groups) <= _MOST_SUMMED)
        why = "The groups share no cell"
        if not step.after:
            why = "Each lit number has a lettered group of cells to itself"
        return f"{why}, so {who} hold {_limit(groups)}{terms}{_held(groups)}."

    def _sum(self, step: Step, left: int) -> str:
        total, groups = self._position.mines, step.groups
        if left < 0:
            return f"the board would hold more than its {counted(total, 'mine')}"
        is_broken, held = step.kind == StepKind.CONTRADICTION, _held(groups)
        verb = "would be" if self.supposing else "is" if left == 1 else "are"
        found = f" ({total} in all, less {total - left} known{' or supposed' * self.supposing})"
        facts = [f"{counted(left, 'mine')} {verb} left{found * (left != total)}"]
        if groups and self._name:
            parts = [*map(self._needs_in_brief, step.numbers), *map(self._holds, step.after)]
            in_all = f" ({held} together, with no cell counted twice)" * (len(groups) > 1)
            facts.append(f"{listed(parts, _MOST_SUMMED)}{in_all}")
        elif groups:
            facts.append(f"the lettered cells hold {f'{_limit(groups)}{held}' if held else 'none'}")
        if not step.upper:
            cells = counted(step.room, "other cell" if groups else "cell")
            just = f"{'only' if is_broken else 'just'} {cells}" if step.room else "no other cell"
            rest = "the rest" if held else "them" if left > 1 else "it"
            facts.append(f"{just} can take {rest}")
        return "; ".join(facts) if self._name and groups[1:] else listed(facts)

    def _needs_in_brief(self, number: Number) -> str:
        more = " more" * (number.need != self._position.show[number.at])
        return f"{self._number(number)} needs {number.need}{more}"


def _held(groups: Sequence[Step]) -> int:
    return sum(group.bound for group in groups)


def _limit(groups: Sequence[Step]) -> str:
    loose = next((group for group in groups if group.least != group.most), None)
    return ("at most " if loose.upper else "at least ") if loose else ""


def _kind(step: Step) -> str:
    return "safe" if not step.most else "mines" if len(step.cells) > 1 else "a mine"


def in_words(proof: Proof, position: Position, name: Namer) -> list[str]:
    """A sentence for each step, the groundwork too."""
    words, sentences = Words(position, name), []
    for step in proof.steps:
        text = words.step(step)
        sentences.append(
            f"{text} {words.refuted(step)}" if step.kind == StepKind.CONTRADICTION else text
        )
    return sentences


def needs_reducing(deduction: Deduction, show: bytes) -> bool:
    lowered = any(number.need != show[number.at] for number in deduction.numbers)
    return lowered and deduction.technique.level in range(2, Technique.COUNT.level)

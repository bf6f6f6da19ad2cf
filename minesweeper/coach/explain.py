"""A proof in words that a beginner can follow."""

from collections.abc import Iterable

from minesweeper.coach.chain import follow
from minesweeper.coach.proof import Evidence, Proof
from minesweeper.engine.grid import Index
from minesweeper.engine.show import SHOWN
from minesweeper.notation.cell import cell_name
from minesweeper.phrases import counted

_PATTERNS = ("1221", "121")
_MOST_LISTED = 4
_MOST_LINKS = 3


def explain(evidence: Evidence, proof: Proof, cell: Index, past: bool) -> str:
    writer = {"single": _single, "pair": _pair, "deep": _deep, "count": _count}[proof.rule]
    pattern = _pattern(evidence, proof)
    claim = f"{_cells(evidence, [cell])} {'was' if past else 'is'} safe"
    claim += f": a {pattern} pattern." if pattern else "."
    sentences = [claim, writer(evidence, proof, cell), _supports(evidence, proof)]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences if sentence)


def _listed(items: list[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


def _cells(evidence: Evidence, indices: Iterable[Index]) -> str:
    return _listed([cell_name(evidence.grid.cell(index)) for index in sorted(indices)])


def _number(evidence: Evidence, at: Index) -> str:
    value, cells = evidence.position.show[at], evidence.clues[at].cells
    corner = value == len(cells) == evidence.clues[at].need == 1
    corner = corner and evidence.grid.distance(at, cells[0]) == 2
    return f"the {'corner ' * corner}{value} at {_cells(evidence, [at])}"


def _numbers(evidence: Evidence, places: Iterable[Index]) -> str:
    return _listed([_number(evidence, at) for at in places])


def _mines(evidence: Evidence, at: Index, deduced: frozenset[Index]) -> str:
    """The deduced mines with those that are shown around a number, or nothing."""
    show = evidence.position.show
    mines = deduced.union(index for index in evidence.grid.neighbours(at) if show[index] == SHOWN)
    return f"the mine{'s' * (len(mines) > 1)} at {_cells(evidence, mines)}" if mines else ""


def _single(evidence: Evidence, proof: Proof, _: int) -> str:
    (at,) = proof.numbers
    if mines := _mines(evidence, at, proof.leans_on):
        return f"{_number(evidence, at)} already touches {mines}, so its other neighbours are safe."
    return f"the blank at {_cells(evidence, [at])} touches no mine, so all its neighbours are safe."


def _pair(evidence: Evidence, proof: Proof, _: int) -> str:
    a, b = proof.numbers
    elsewhere = set(evidence.clues[a].cells).difference(evidence.clues[b].cells)
    shared = evidence.clues[a].need - len(elsewhere)
    value, other = evidence.position.show[a], evidence.position.show[b]
    share = counted(shared, "mine")
    if shared == value:
        share = "its mine" if value == 1 else "all its mines"
    mines = _mines(evidence, b, proof.leans_on)
    return (
        f"{_number(evidence, a)} must have {share} in the cells it shares with "
        f"{_number(evidence, b)}{f' (only {value - shared} can go elsewhere)' * (value > shared)}. "
        f"{f'With {mines}, that' if mines else 'That'} fills "
        f"the {'second ' * (value == other)}{other}, so its other neighbours are safe."
    )


def _supports(evidence: Evidence, proof: Proof) -> str:
    if not proof.supports:
        return ""
    those = "that mine" if len(proof.leans_on) == 1 else "those mines"
    numbers = sorted({at for support in proof.supports for at in support.numbers})
    who = _numbers(evidence, numbers)
    if all(support.rule == "single" for support in proof.supports):
        return f"{who} {'has' if len(numbers) == 1 else 'have'} no other place for {those}."
    return f"together, {who} force {those}."


def _deep(evidence: Evidence, proof: Proof, cell: Index) -> str:
    links, broken = follow([evidence.clues[at] for at in proof.numbers], cell)
    if not broken:
        numbers = _numbers(evidence, sorted(proof.numbers, key=evidence.still_needs, reverse=True))
        return f"if it were a mine, no way of placing the others would fit {numbers} all at once."
    story = [
        f"{_number(evidence, at)} would {f'need {_cells(evidence, cells)}' if mines else 'be full'}"
        for at, cells, mines in links[:_MOST_LINKS]
    ]
    fault = "have too many mines" if broken.too_many else "have no room for its mines"
    ending = f"{_number(evidence, broken.at)} would {fault}"
    if broken.pressed_by:
        others = _numbers(evidence, broken.pressed_by)
        cause = "counting those needed by" if broken.too_many else "as so few are allowed by"
        ending += f", {cause} {others}"
    if story:
        ending = f"and {'in the end' if links[_MOST_LINKS:] else 'then'} {ending}"
    return f"if it were a mine, {', '.join([*story, ending])}."


def _count(evidence: Evidence, proof: Proof, cell: Index) -> str:
    left = evidence.mines - len(evidence.evident)
    if not left:
        total = counted(evidence.position.mines, "mine")
        return f"count the mines: the board has {total} and none is left to find."
    numbers = _numbers(evidence, proof.numbers) if proof.numbers else "the numbers"
    objection = evidence.objection(sorted(proof.clues), cell, count=True)
    if objection and objection.too_few_mines:
        fault = f"too few would remain for {numbers}"
    else:
        fault = f"{numbers} would leave no way to place exactly that many"
    return (
        f"count the mines: {left} {'is' if left == 1 else 'are'} left besides the obvious ones. "
        f"If this cell were a mine, {fault}."
    )


def _pattern(evidence: Evidence, proof: Proof) -> str:
    """The name of the pattern, by what each number still needs after the evident mines."""
    pairs = [step.numbers for step in (proof, *proof.supports) if step.rule == "pair"]
    if not pairs or evidence.grid.distance(*pairs[0]) != 1:
        return ""

    def needs(at: Index) -> str:
        return str(evidence.still_needs(at)) if at in evidence.clues else "-"

    first, second = sorted(pairs[0])
    line = "".join(needs(first + step * (second - first)) for step in range(-2, 4))
    for pattern in _PATTERNS:
        if pattern in line[4 - len(pattern) : 2 + len(pattern)]:
            return "-".join(pattern)
    return {"11": "1-1", "12": "1-2", "21": "1-2"}.get(line[2:4], "")

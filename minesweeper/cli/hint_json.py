"""Hints and proofs as JSON, for `analyze` and `review`."""

from collections.abc import Sequence
from typing import Any

from minesweeper.coach.hint import guess_remark, whole_proof, wrong_flag
from minesweeper.coach.words import in_words
from minesweeper.engine.cell import cell_name
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.search import fewest_clues
from minesweeper.proofs.steps import Proof, StepKind, settling
from minesweeper.solver.analysis import Survey, survey

_SECOND_BUDGET = 100_000
_TRUSTING = " (This takes the flags to be mines.)"


def hint_json(position: Position, view: Survey) -> dict[str, Any] | None:
    """`view` may take the flags to be mines. The hint does without them where it can."""
    trusting, grid = view.position != position, position.grid
    if trusting and view.safe and (doubting := survey(position, _SECOND_BUDGET)).safe:
        view, trusting = doubting, False
    note = _TRUSTING if trusting else ""
    if not view.safe:
        remark = guess_remark(view, cell_name)
        if not remark.marks:
            return None
        text = remark.text + note
        hint = {"clues": [], "uses_count": False, "text": text, "technique": None, "reduced": False}
        return {"kind": "guess", "cell": grid.cell(next(iter(remark.marks))), **hint, "steps": []}
    # Suppositions do not nest, and trusting the flags is one.
    proof = Prover(view, may_suppose=not trusting).prove(view.safe, grid.index(1, 1))
    clues, uses_count = fewest_clues(view.position, proof)
    text = whole_proof(proof, view.position, cell_name, wrong_flag(view, proof)).text
    flags = list(indices_of(position.show, FLAG)) if trusting else []
    return {
        "kind": "safe",
        "cell": grid.cell(proof.cell),
        "clues": list(map(grid.cell, clues)),
        "uses_count": uses_count,
        "text": text.replace("\n", " ") + note,
        "technique": proof.technique,
        "reduced": proof.is_reduced(position.show),
        "steps": steps_json(proof, view.position, flags),
    }


def steps_json(
    proof: Proof, position: Position, flags: Sequence[Index] = ()
) -> list[dict[str, object]]:
    """Where the proof takes some `flags` to be mines, its first step supposes that."""
    told = list(zip(proof.steps, in_words(proof, position, cell_name), strict=True))
    if flags:
        trust = settling(frozenset(flags), mines=True)._replace(kind=StepKind.SUPPOSE)
        told.insert(0, (trust, "Take the flags to be mines."))
    cell = position.grid.cell
    # Two deductions may share a step, which is then told twice. A premise is its latest telling.
    places: dict[int, int] = {}
    steps: list[dict[str, object]] = []
    for place, (step, text) in enumerate(told):
        steps.append(
            {
                "kind": step.kind,
                "clues": [cell(number.at) for number in step.numbers],
                "after": [places[id(premise)] for premise in step.after],
                "uses_count": step.left is not None,
                "cells": list(map(cell, sorted(step.cells))),
                "least": step.least,
                "most": step.most,
                "text": text,
            }
        )
        places[id(step)] = place
    return steps

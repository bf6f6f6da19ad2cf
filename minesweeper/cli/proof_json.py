"""Proofs as JSON."""

from collections.abc import Sequence

from minesweeper.coach.words import in_words
from minesweeper.engine.grid import Index
from minesweeper.engine.position import Position
from minesweeper.notation.cell import cell_name
from minesweeper.proofs.steps import Proof, StepKind, settling


def steps_json(
    proof: Proof, position: Position, flags: Sequence[Index] = ()
) -> list[dict[str, object]]:
    """Where the proof takes some `flags` to be mines, its first step supposes that."""
    cell, places, steps = position.grid.cell, dict[int, int](), list[dict[str, object]]()
    trust = settling(frozenset(flags), mines=True)._replace(kind=StepKind.SUPPOSE)
    told = zip(proof.steps, in_words(proof, position, cell_name), strict=True)
    for step, text in [(trust, "Take the flags to be mines.")] * bool(flags) + list(told):
        places[id(step)] = len(steps)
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
    return steps

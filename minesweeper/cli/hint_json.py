"""The hint that `analyze` prints."""

from typing import Any

from minesweeper.cli.proof_json import steps_json
from minesweeper.coach.hint import guess_remark, whole_proof, wrong_flag
from minesweeper.engine.grid import indices_of
from minesweeper.engine.position import Position
from minesweeper.engine.show import FLAG
from minesweeper.notation.cell import cell_name
from minesweeper.proofs.prover import Prover
from minesweeper.proofs.search import fewest_clues
from minesweeper.solver.analysis import Survey, survey

_SECOND_BUDGET = 100_000
_TRUSTING = " (This takes the flags to be mines.)"


def hint_json(position: Position, view: Survey) -> dict[str, Any] | None:
    """`view` may take the flags to be mines. The hint does without them where it can."""
    trusting, grid = view.position != position, position.grid
    if trusting and view.safe and (doubting := survey(position, _SECOND_BUDGET)).safe:
        view, trusting = doubting, False
    if not view.safe:
        remark = guess_remark(view, cell_name)
        text = remark.text + _TRUSTING * trusting
        hint = {"clues": [], "uses_count": False, "text": text, "technique": None, "reduced": False}
        guesses = (
            {"kind": "guess", "cell": grid.cell(i), **hint, "steps": []} for i in remark.marks
        )
        return next(guesses, None)
    # Suppositions do not nest, and trusting the flags is one.
    proof = Prover(view, may_suppose=not trusting).prove(view.safe, grid.index(1, 1))
    clues, uses_count = fewest_clues(view.position, proof)
    text = whole_proof(proof, view.position, cell_name, wrong_flag(view, proof)).text
    steps = steps_json(proof, view.position, list(indices_of(position.show, FLAG)) * trusting)
    return {
        "kind": "safe",
        "cell": grid.cell(proof.cell),
        "clues": list(map(grid.cell, clues)),
        "uses_count": uses_count,
        "text": text.replace("\n", " ") + _TRUSTING * trusting,
        "technique": proof.technique,
        "reduced": proof.is_reduced(position.show),
        "steps": steps,
    }

"""Which techniques a board can be dealt to need."""

from minesweeper.engine.shapes import SHAPES
from minesweeper.proofs.techniques import TAUGHT, Technique


def can_be_needed(technique: Technique, shape: str) -> bool:
    if technique == Technique.CHAIN and SHAPES[shape].is_staggered:
        return False  # Hexagons share so few cells that it hardly ever comes up.
    return technique in TAUGHT and (SHAPES[shape].touches_block or not technique.pictures)

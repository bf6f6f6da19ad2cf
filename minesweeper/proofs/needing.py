"""Deal a board that needs one technique, and no harder one."""

from minesweeper.engine.level import Kind
from minesweeper.engine.shapes import SHAPES
from minesweeper.proofs.techniques import TAUGHT, Technique, Tier

_GRADES = {Tier.ONE: Kind.EASY, Tier.TWO: Kind.NORMAL, Tier.MORE: Kind.HARD}


def can_be_needed(technique: Technique, shape: str) -> bool:
    return technique in TAUGHT and (SHAPES[shape].touches_block or not technique.pictures)


def grade_of(technique: Technique) -> Kind:
    return _GRADES[technique.tier]

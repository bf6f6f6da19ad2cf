"""The named ways to prove a cell, from the easiest to the hardest."""

from enum import IntEnum, StrEnum

from minesweeper.engine.shapes import SHAPES


class Tier(IntEnum):
    """How many numbers a step needs."""

    ONE = 1
    TWO = 2
    MORE = 3


class Technique(StrEnum):
    """Those of one `level` are as hard as each other.

    In a picture, `/` starts a row, a digit is what a number still needs and `-` is no hidden cell.
    `#` stays undecided, `o` is proven safe and `M` is proven a mine.
    """

    tier: Tier
    level: int
    label: str
    pictures: list[str]

    def __new__(cls, name: str, tier: Tier, level: int, label: str, pictures: str) -> "Technique":
        member = str.__new__(cls, name)
        member._value_ = name
        member.tier = tier
        member.level = level
        member.label = label
        member.pictures = pictures.split()
        return member

    ONE_NUMBER = "one-number", Tier.ONE, 1, "one number", ""
    ONE_ONE = "1-1", Tier.TWO, 2, "1-1 pattern", "##o/11- ##o/11o/--o"
    ONE_TWO = "1-2", Tier.TWO, 3, "1-2 pattern", "##M/12- o##M/-12- ##M/14M/--M"
    ONE_TWO_ONE = "1-2-1", Tier.TWO, 3, "1-2-1 pattern", "oMoMo/-121-"
    ONE_TWO_TWO_ONE = "1-2-2-1", Tier.TWO, 3, "1-2-2-1 pattern", "ooMMoo/-1221-"
    HOLE = "hole", Tier.TWO, 4, "hole", "ooo/#1#/-1- ooo/-1-/#1# ooo/-1o/-##/-1- ooo/-1-/#2#/M--"
    TRIANGLE = (
        *("triangle", Tier.TWO, 4, "triangle"),
        "ooo/#1#/#1- ooo/#1#/#2-/M-- ooo/#2#/#3-/M-- o##M/o24-/o#-M",
    )
    OVERLAP = "overlap", Tier.TWO, 4, "overlap", ""
    ONE_THREE_ONE = "1-3-1", Tier.MORE, 5, "1-3-1 corner", "o##M/-13#/--1#/---o"
    TWO_TWO_TWO = "2-2-2", Tier.MORE, 5, "2-2-2 corner", "M##o/-22#/--2#/---M"
    CHAIN = "chain", Tier.MORE, 5, "chain", ""
    COUNT = "count", Tier.MORE, 6, "mine count", ""
    SUPPOSE = "suppose", Tier.MORE, 7, "supposition", ""
    SEARCH = "search", Tier.MORE, 8, "search", ""  # The last resort, which nobody can be taught.

    def label_for(self, reduced: bool) -> str:
        """One number is never called reduced, as taking off known mines is all that it does."""
        if reduced and self.tier > Tier.ONE:
            return f"{self.label}, reduced"
        return self.label

    @property
    def has_digits(self) -> bool:
        return self[0].isdigit()


TAUGHT: tuple[Technique, ...] = tuple(one for one in Technique if one != Technique.SEARCH)
BY_NAME = {str(technique): technique for technique in Technique}


def can_be_needed(technique: Technique, shape: str) -> bool:
    if technique == Technique.CHAIN and SHAPES[shape].is_staggered:
        return False  # Hexagons share so few cells that it hardly ever comes up.
    return technique in TAUGHT and (SHAPES[shape].touches_block or not technique.pictures)

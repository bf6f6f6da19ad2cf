"""What the command line asked for, already parsed."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING

from minesweeper.engine.cell import Cell
from minesweeper.engine.level import First, Kind, Level, parse_level
from minesweeper.engine.shapes import SQUARE, check_same_shape
from minesweeper.engine.sides import Sides
from minesweeper.errors import InputError

if TYPE_CHECKING:
    from minesweeper.drills.drill import Subject
    from minesweeper.proofs.techniques import Technique
    from minesweeper.records.record import Guesses


class Options(SimpleNamespace):
    """A field for each name in `arguments.ARGUMENTS`, with its value where it is not given."""

    handler: str
    ascii: bool = False
    bind: str | None = None
    board: str | None = None
    competition: bool = False
    count: int | None = None
    csv: bool = False
    daily: bool = False
    destination: str | None = None
    file: str = ""
    first: First | None = None
    format: str = ""
    game: str = ""
    games: int = 1000
    ghost: str | None = None
    guesses: "Guesses | None" = None
    ignore_flags: bool = False
    invite: str = ""
    jobs: int | None = None
    json: bool = False
    learn: bool = False
    level: str | None = None  # As typed, since a name's mine count depends on the shape.
    logic: Kind | None = None
    mines: int | None = None
    mode: str = "race"
    name: str = ""
    needs: "Technique | None" = None
    no_guess: bool = False
    open: Sides | None = None
    output: str | None = None
    own: bool = False
    paths: list[str] = []  # noqa: RUF012
    port: int | None = None
    random: bool = False
    replace: bool = False
    resume: bool = False
    rush: bool = False
    seed: int | None = None
    shape: str | None = None
    shell: str = ""
    signs: Mapping[str, str] = {}
    source: str = ""
    start: Cell | None = None
    style: str | None = None
    technique: "Subject | None" = None
    theme: str | None = None
    watch: bool = False


def _given(options: Options, names: str) -> list[str]:
    """Those of these names, such as `level --seed`, that are on the command line."""
    fields = {name: name.lstrip("-").replace("-", "_") for name in names.split()}
    return [
        name
        for name, field in fields.items()
        if getattr(options, field) is not getattr(Options, field)
    ]


def refuse_together(options: Options, first: str, others: str) -> None:
    if _given(options, first) and (clashing := _given(options, others)):
        other = clashing[0].replace("level", "a LEVEL")
        raise InputError(f"{first} does not go with {other}; drop one")


def chosen_level(options: Options, usual: Level) -> Level:
    """`usual` is the level where none is typed. `--shape` changes its shape too."""
    if options.level is None:
        return parse_level(usual.name, options.shape or usual.shape)
    level = parse_level(options.level, options.shape or SQUARE)
    check_same_shape(options.shape, level.shape, "that level")
    return level


def board_kind(options: Options, usual: Kind = Kind.NORMAL) -> Kind:
    """`usual` is the kind where no option picks one."""
    refuse_together(options, "--random", "--no-guess --logic")
    refuse_together(
        options, "--needs", "--random --logic --guesses --board --daily --ghost --resume"
    )
    if options.first == First.SAFE:
        if others := _given(options, "--logic --no-guess --daily --needs"):
            raise InputError(
                f"--first safe means a random board, so it does not go with {others[0]}; drop one"
            )
        return Kind.SAFE
    if options.logic:
        return options.logic
    if options.no_guess:
        return Kind.NORMAL
    return Kind.RANDOM if options.random or options.guesses else usual

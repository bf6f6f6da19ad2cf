"""The commands that print boards."""

from collections.abc import Callable

from minesweeper.cli.options import Options, board_kind, chosen_level
from minesweeper.cli.output import open_output, print_file
from minesweeper.engine.board import Board
from minesweeper.engine.level import LEVELS
from minesweeper.errors import InputError
from minesweeper.formats.mbf import write_mbf
from minesweeper.generator.deal import deal, finish
from minesweeper.generator.draw import source_of

BOARD_WRITERS: dict[str, Callable[[Board], str | bytes]] = {
    "grid": str,
    "code": lambda board: board.code,
    "mbf": write_mbf,
}


def generate(options: Options) -> None:
    count = options.count or 1
    if options.format == "mbf" and count > 1:
        raise InputError("an MBF file holds one board; drop --count, or use --format code")
    level, kind = chosen_level(options, LEVELS["beginner"]), board_kind(options)
    source = source_of(options.seed)
    with open_output(options.output) as output:
        for number in range(count):
            if options.needs:
                from minesweeper.drills.needing import deal_needing

                board = finish(deal_needing(level, options.needs, options.start, source))
            else:
                board = finish(deal(level, kind, options.start, source))
            if number and options.format == "grid":
                print(file=output)
            print_file(BOARD_WRITERS[options.format](board), options.format, output)


def convert(options: Options) -> None:
    from minesweeper.formats.load import load_board

    assert options.board is not None
    board = load_board(options.board, options.signs)
    with open_output(options.output) as output:
        print_file(BOARD_WRITERS[options.format](board), options.format, output)

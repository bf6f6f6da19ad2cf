"""The commands that print boards."""

from minesweeper.cli.arguments import Options, board_kind
from minesweeper.cli.output import print_file
from minesweeper.engine.board import Board
from minesweeper.engine.level import LEVELS
from minesweeper.errors import InputError
from minesweeper.files.load import BOARD_WRITERS, load_board
from minesweeper.generator.deal import deal, finish
from minesweeper.generator.draw import source_of


def generate(options: Options) -> None:
    if options.format == "mbf" and options.count > 1:
        raise InputError("an MBF file holds one board; drop --count, or use --format code")
    level, kind = options.level or LEVELS["beginner"], board_kind(options)
    source = source_of(options.seed)
    for number in range(options.count):
        board = finish(deal(level, kind, options.start, source))
        if number and options.format == "grid":
            print()
        _print_board(board, options.format)


def convert(options: Options) -> None:
    _print_board(load_board(options.board), options.format)


def _print_board(board: Board, form: str) -> None:
    print_file(BOARD_WRITERS[form](board), form)

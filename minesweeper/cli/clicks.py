"""The command that prints the fewest clicks for a board."""

import json

from minesweeper.cli.options import Options
from minesweeper.clicks.fewest import fewest_clicks
from minesweeper.engine.cell import cell_name
from minesweeper.formats.load import load_board
from minesweeper.records.zini import zini


def clicks(options: Options) -> None:
    assert options.board is not None
    board = load_board(options.board, options.signs)
    solution = fewest_clicks(board)
    if options.json:
        report = {
            "clicks": solution.clicks,
            "exact": solution.exact,
            "3bv": board.three_bv,
            "zini": zini(board),
            "moves": [{"move": move, "cell": cell} for move, cell in solution.moves],
        }
        print(json.dumps(report))
        return
    if solution.exact:
        print(f"Fewest clicks: {solution.clicks:,} (proven)")
    else:
        print(f"Fewest clicks: at most {solution.clicks:,} (the search stopped before a proof)")
    print(f"3BV {board.three_bv:,}, ZiNi {zini(board):,}\n")
    for move, cell in solution.moves:
        print(f"{move} {cell_name(cell)}")

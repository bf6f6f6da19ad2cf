"""Games under a guess rule, without a store."""

from minesweeper import Game, generate
from minesweeper.play.guess_rules import rule
from minesweeper.solver.analysis import survey
from tests.support.positions import plainly_safe


def careful_player_wins(guesses, seed, level="expert"):
    """It takes proven cells, and else any cell that is no provable mine."""
    game = Game(generate(level, seed=seed, no_guess=False))
    game.reveal(*game.board.start)
    while game.status == "playing":
        if not (cells := plainly_safe(game.position)):
            view = survey(game.position)
            risky = max(view.chances, key=lambda index, view=view: view.chances[index] % 1)
            cells = view.safe[:1] or [risky]
            game.move_mines(rule(guesses, cells, seed, game.copy()).moved)
        for index in cells:
            game.reveal(*game.grid.cell(index))
    return game.status == "won"

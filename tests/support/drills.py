"""Answering the drill that a fake player has on screen."""

from minesweeper.drills.drill import ClickDrill
from minesweeper.records.record import Move


def solve(player, by_chord=False):
    answer, grid = player.screen.answer, player.screen.game.grid
    if isinstance(answer.drill, ClickDrill):
        for move, index in answer.drill.way:
            player.click_cell(*grid.cell(index), "right" if move == Move.FLAG else "left")
        return player.text
    for index in answer.drill.mines:
        player.click_cell(*grid.cell(index), "right")
    numbers = [index for index, value in enumerate(answer.game.show) if 0 < value < 9]
    for index in numbers if by_chord else answer.drill.safe:
        if not answer.over:
            player.click_cell(*grid.cell(index))
    return player.text


def miss(player):
    screen = player.screen
    return player.click_cell(*screen.game.grid.cell(min(screen.answer.drill.safe)), "right")

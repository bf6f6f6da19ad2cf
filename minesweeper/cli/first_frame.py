"""The commands that draw before they load.

The menu and a new game are drawn first from what is known without the player's games. The store and
the rest of the program load behind that frame, while keys wait in the terminal.
"""

from minesweeper.cli.full_screen import FullScreen
from minesweeper.cli.options import Options, chosen_level
from minesweeper.engine.level import LEVELS
from minesweeper.tui.screen import MenuItem


def menu(options: Options) -> None:
    from minesweeper.tui.menus.first_menu import FirstMenu

    with FullScreen(options) as screen:
        screen.draw_first(FirstMenu)
        screen.run(lambda _: MenuItem.START)


def play(options: Options) -> None:
    from minesweeper.tui.play.closed_board import ClosedBoard

    with FullScreen(options) as screen:
        if options.level and options.board is None and options.ghost is None:
            screen.draw_first(
                lambda host: ClosedBoard(host, chosen_level(options, LEVELS["beginner"]))
            )
        from minesweeper.cli.playing import first_game

        screen.run(first_game(options))

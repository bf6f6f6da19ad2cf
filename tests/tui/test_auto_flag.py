"""The player has the game place the plain flags."""

from functools import partial

from minesweeper import generate
from minesweeper.engine.show import FLAG, HIDDEN
from minesweeper.records.timeline import Timeline
from minesweeper.tui.terminal.events import Key
from tests.support.naive import all_cells
from tests.support.sessions import given


def test_plain_mines_are_flagged_as_assistance_and_undone_with_their_dig(player, store):
    game = player(partial(given, grid="S....\n.....\n...*.\n...*.\n.....\n....*\n"), auto_flag=True)
    before = game.screen.game.position
    assert "assisted" in game.dig(5, 3)
    assert [game.screen.game.at(4, y) for y in (3, 4)] == [FLAG, FLAG]
    assert Timeline(game.store.load(1)).game.position == game.screen.game.position
    game.press("u")
    assert game.screen.game.position == before


def test_flags_that_place_themselves_are_always_right(player):
    board = generate("intermediate", seed=1)
    game = player(partial(given, grid=board.code), auto_flag=True)
    for cell in sorted(set(all_cells(16, 16)) - board.mines)[:150]:
        game.screen.view.cursor = cell
        if game.screen.game.at(*cell) == HIDDEN:
            game.app.handle(Key("space"))
    flags = {cell for cell in all_cells(16, 16) if game.screen.game.at(*cell) == FLAG}
    assert len(flags) > 10 and flags <= board.mines

"""A tour of every screen, in a small window and in a large one."""

import inspect
import pkgutil
from importlib import import_module

import pytest

from minesweeper import generate, tui
from minesweeper.bot import bot_board
from minesweeper.engine.level import LEVELS, Kind, Level
from minesweeper.formats.load import read_position
from minesweeper.formats.replays.record_json import write_record
from minesweeper.play import start
from minesweeper.records.record import Guesses
from minesweeper.tui.menus.first_menu import FirstMenu
from minesweeper.tui.menus.listing import ListScreen
from minesweeper.tui.menus.start import MenuScreen
from minesweeper.tui.places import Edit, Hosting, Joining, Play, Train, Watch
from minesweeper.tui.play.closed_board import ClosedBoard
from minesweeper.tui.screen import MenuItem, Screen
from minesweeper.tui.terminal.events import Paste
from tests.support.drills import miss
from tests.support.fake_display import FakePlayer
from tests.support.sessions import given, win

# They lack no method, and are never shown.
ONLY_BASES = {ListScreen, MenuScreen}
FIRST_FRAMES = {FirstMenu, ClosedBoard}  # Only a launch shows them.


def all_screens():
    """One that is abstract and has no subclass is unfinished, so it is listed too."""
    found = set()
    for module in pkgutil.walk_packages(tui.__path__, "minesweeper.tui."):
        if not module.name.startswith("minesweeper.tui.terminal"):  # It needs curses.
            classes = inspect.getmembers(import_module(module.name), inspect.isclass)
            found |= {one for _, one in classes if issubclass(one, Screen)}
    bases = {one for one in found if inspect.isabstract(one) and one.__subclasses__()}
    return found - bases - ONLY_BASES - FIRST_FRAMES


class Tourist(FakePlayer):
    def __init__(self, size):
        super().__init__(size=size)
        self.seen = set()

    def send(self, *events):
        for event in events:
            super().send(event)
            self.seen.add(type(self.screen))
        return self.text

    def from_the_menu(self, *labels):
        self.app.quit()
        self.app.open(MenuItem.START)
        self.press("up")
        for label in labels:
            self.click_on(label)

    def play(self, session):
        self.app.open(Play(session))
        self.press("up")


def visit_the_menus(tourist, file):
    tourist.from_the_menu("Options", "Keys")
    for labels in [("Options", "Custom size"), ("More", "Board code"), ("More", "Help")]:
        tourist.from_the_menu(*labels)
    tourist.from_the_menu("Progress", "Records")
    tourist.from_the_menu("More", "Edit")
    file.touch()
    tourist.send("s", Paste(str(file)), "enter")
    tourist.app.open(Edit(read_position("2x1\n1H"), is_from_picture=True))
    tourist.press("up")


def visit_a_game_and_its_replay(tourist):
    tourist.play(given(tourist.store))
    tourist.press("p p e esc")
    tourist.dig(5, 3)
    tourist.dig(5, 4)
    tourist.press("y esc r z")
    tourist.from_the_menu("Progress", "History")
    tourist.press("f esc v")
    tourist.app.open(Watch(iter([bot_board(LEVELS["beginner"], "safe", 0, 0)])))  # `bot --watch`
    tourist.press("space")


def visit_the_training(tourist, time):
    tourist.from_the_menu("Learn")
    tourist.press("enter")
    tourist.from_the_menu("Progress", "Skills")
    tourist.press("tab")
    tourist.from_the_menu("Progress", "Train")
    miss(tourist)
    tourist.app.open(Train("clicks"))
    tourist.press("up")
    tourist.from_the_menu("Progress", "Rush")
    miss(tourist)
    time.wait(180)
    tourist.press("up")
    assert "miss 1 of 1" in tourist.press("r")
    time.wait(3 * 86_400)
    tourist.from_the_menu("Today")
    tourist.press("y esc")
    tourist.click_on("Drills")


def visit_friends(tourist, time, file):
    tourist.from_the_menu()
    file.write_text(write_record(win(given(tourist.store)).record))
    tourist.send(Paste(str(file)))
    tourist.from_the_menu("Together", "Join or race")
    tourist.from_the_menu()
    tourist.app.open(Joining("127.0.0.1:1/CODE", "Bo"))
    tourist.press("up esc")
    tourist.app.open(Hosting("Ann", address="127.0.0.1", port=0))
    for keys in "up down enter enter", "esc down down right enter enter":
        tourist.wait_for("Players, 1" if "esc" not in keys else "Space dig")
        tourist.press(keys)
        tourist.wait_for("starts in")
        time.wait(4)
        tourist.press("up up")


def visit_the_waits(tourist):
    """Each is over as soon as its work is, so the work is held up."""
    tourist.from_the_menu()
    with pytest.MonkeyPatch.context() as patch:
        tourist.play(start.new_game(tourist.store, Level(9, 9, 70), Kind.NORMAL))
        tourist.press("space")
        tourist.patient = False
        patch.setattr("minesweeper.play.dealing.Dealer.work", lambda *_: False)
        tourist.play(start.new_game(tourist.store, LEVELS["expert"], Kind.NORMAL))
        tourist.press("space")
        patch.setattr("minesweeper.play.background.Job._wait_for", lambda *_: None)
        board = generate("60x40/400", seed=1)
        tourist.play(start.given_game(tourist.store, board, guesses=Guesses.STRICT))
        tourist.dig(*min(board.mines))
        tourist.from_the_menu()
        tourist.send(Paste(""))


@pytest.mark.parametrize("size", [(80, 24), (200, 55)])
def test_a_player_can_reach_every_screen(time, size, tmp_path):
    with Tourist(size) as tourist:
        visit_the_menus(tourist, tmp_path / "old.mine")
        visit_a_game_and_its_replay(tourist)
        visit_the_training(tourist, time)
        visit_friends(tourist, time, tmp_path / "game.json")
        visit_the_waits(tourist)
    assert tourist.seen == all_screens()

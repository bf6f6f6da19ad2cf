"""The screen for each route. Each loads when it is first opened, or in a lull before that."""

from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

from minesweeper.tui.places import Edit, Hosting, Joining, Place, Play, Replay, Train, Watch
from minesweeper.tui.screen import Help, Host, MenuItem, Screen

Route = Place | MenuItem | Help

_LOWEST_FIRST = "solver generator clicks proofs coach skills drills formats.pastes play school"
_LOWEST_FIRST += " tui.board tui.play tui.menus tui.train tui.edit"


def screen_at(host: Host, route: Route) -> Screen:  # noqa: C901 (a flat table)
    """Each class is called by its name, as only there does mypy look for a missing method."""
    match route:
        case MenuItem.START:
            from minesweeper.tui.menus.start import StartMenu

            return StartMenu(host)
        case MenuItem.TODAY:
            from minesweeper.tui.train.today import TodayScreen

            return TodayScreen(host)
        case MenuItem.TOGETHER:
            from minesweeper.tui.together.menu import TogetherScreen

            return TogetherScreen(host)
        case MenuItem.NAME:
            from minesweeper.tui.together.menu import name_form

            return name_form(host)
        case Hosting() | Joining():
            from minesweeper.tui.together.lobby import lobby_for

            return lobby_for(host, route)
        case MenuItem.BOARD_CODE:
            from minesweeper.tui.menus.forms import code_form

            return code_form(host)
        case MenuItem.LEARN:
            from minesweeper.tui.train.lessons import LessonList

            return LessonList(host)
        case MenuItem.EDIT:
            return screen_at(host, Edit())
        case Edit():
            from minesweeper.tui.edit.editor import EditorScreen

            return EditorScreen(host, route)
        case MenuItem.PROGRESS:
            from minesweeper.tui.menus.progress import ProgressScreen

            return ProgressScreen(host)
        case MenuItem.OPTIONS:
            from minesweeper.tui.menus.options import OptionsScreen

            return OptionsScreen(host)
        case MenuItem.MORE:
            from minesweeper.tui.menus.start import MoreScreen

            return MoreScreen(host)
        case MenuItem.SKILLS:
            from minesweeper.tui.train.skills import SkillsScreen

            return SkillsScreen(host)
        case Train():
            from minesweeper.tui.train.rounds import training_screen

            return training_screen(host, route)
        case MenuItem.STATISTICS:
            from minesweeper.tui.menus.statistics import StatisticsScreen

            return StatisticsScreen(host)
        case MenuItem.HISTORY:
            from minesweeper.tui.menus.history import HistoryScreen

            return HistoryScreen(host)
        case MenuItem.RULES:
            from minesweeper.play.choices import Choices
            from minesweeper.play.messages import rules

            about = rules(Choices.of(host.store).level.shape)
            return screen_at(host, Help(host.preferences.keymap(), {}, about, is_for_a_game=True))
        case Help():
            from minesweeper.tui.menus.help import HelpScreen

            return HelpScreen(host, route)
        case Play():
            from minesweeper.tui.play.game import PlayScreen

            return PlayScreen(host, *route)
        case Replay():
            from minesweeper.tui.play.replay import ReplayScreen

            return ReplayScreen(host, *route)
        case Watch():
            from minesweeper.tui.play.watch import WatchScreen

            return WatchScreen(host, *route)


def load_the_rest() -> Iterator[ModuleType]:
    """What later keys will need, a module at a time, so that a key may come between any two."""
    from pkgutil import iter_modules

    for name in _LOWEST_FIRST.split():
        package = import_module(f"minesweeper.{name}")
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            yield import_module(module.name)

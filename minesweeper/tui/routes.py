"""The screen for each route. Each loads when it is first opened, to keep the launch short."""

from collections.abc import Iterator
from types import ModuleType

from minesweeper.play.choices import Choices
from minesweeper.play.messages import rules
from minesweeper.tui.screen import (
    Edit,
    Help,
    Host,
    Hosting,
    Joining,
    MenuItem,
    Play,
    Replay,
    Route,
    Screen,
    Train,
    Watch,
)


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

            return training_screen(host, *route)
        case MenuItem.STATISTICS:
            from minesweeper.tui.menus.statistics import StatisticsScreen

            return StatisticsScreen(host)
        case MenuItem.HISTORY:
            from minesweeper.tui.menus.history import HistoryScreen

            return HistoryScreen(host)
        case MenuItem.RULES:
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


def warm_up() -> Iterator[ModuleType]:
    """Load what later keys will need, in steps of a few milliseconds, while no key comes."""
    from minesweeper.generator import deal

    yield deal
    import json

    from minesweeper.storage import merge

    yield from (json, merge)
    from minesweeper.engine import board_code

    yield board_code
    from minesweeper.solver import guess

    yield guess
    from minesweeper import worker

    yield worker
    from minesweeper.records import zini

    yield zini
    from minesweeper.proofs import prover

    yield prover
    from minesweeper.coach import verdict

    yield verdict
    from minesweeper.tui.play import coach_panel

    yield coach_panel
    from minesweeper.drills import requests

    yield requests
    from minesweeper.school import outlook

    yield outlook
    from minesweeper.tui.play import afterword, dealing, go_to, guess_rules, powers, replay

    yield from (dealing, go_to, powers, replay, guess_rules, afterword)

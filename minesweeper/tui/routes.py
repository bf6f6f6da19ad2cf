"""The screen for each route. Each loads when it is first opened, to keep the launch short."""

from collections.abc import Callable, Iterator
from types import ModuleType

from minesweeper.tui.screen import (
    RULES,
    Edit,
    Help,
    Host,
    MenuItem,
    Play,
    Replay,
    Route,
    Screen,
    Train,
    Watch,
)


def screen_at(host: Host, route: Route) -> Screen:  # noqa: C901 (a flat table)
    screen: Callable[..., Screen]
    match route:
        case MenuItem.START:
            from minesweeper.tui.menus.start import StartMenu as screen
        case MenuItem.TODAY:
            from minesweeper.tui.train.today import TodayScreen as screen
        case MenuItem.BOARD_CODE:
            from minesweeper.tui.menus.forms import code_form as screen
        case MenuItem.LEARN:
            from minesweeper.tui.train.lessons import LessonList as screen
        case MenuItem.EDIT:
            return screen_at(host, Edit())
        case Edit():
            from minesweeper.tui.edit.editor import EditorScreen as screen
        case MenuItem.PROGRESS:
            from minesweeper.tui.menus.progress import ProgressScreen as screen
        case MenuItem.OPTIONS:
            from minesweeper.tui.menus.options import OptionsScreen as screen
        case MenuItem.MORE:
            from minesweeper.tui.menus.start import MoreScreen as screen
        case MenuItem.SKILLS:
            from minesweeper.tui.train.skills import SkillsScreen as screen
        case Train():
            from minesweeper.tui.train.rounds import training_screen as screen
        case MenuItem.STATISTICS:
            from minesweeper.tui.menus.statistics import StatisticsScreen as screen
        case MenuItem.HISTORY:
            from minesweeper.tui.menus.history import HistoryScreen as screen
        case MenuItem.SETTINGS:
            from minesweeper.tui.menus.settings import SettingsScreen as screen
        case MenuItem.RULES:
            return screen_at(host, Help(host.preferences.keymap(), {}, RULES))
        case Help():
            from minesweeper.tui.menus.help import HelpScreen as screen
        case Play():
            from minesweeper.tui.play.game import PlayScreen as screen
        case Replay():
            from minesweeper.tui.play.replay import ReplayScreen as screen
        case Watch():
            from minesweeper.tui.play.watch import WatchScreen as screen
    return screen(host) if isinstance(route, MenuItem) else screen(host, *route)


def warm_up() -> Iterator[ModuleType]:
    """Load what later keys will need, in steps of a few milliseconds, while no key comes."""
    from minesweeper.generator import deal

    yield deal
    import json

    from minesweeper.storage import merge

    yield from (json, merge)
    from minesweeper.notation import board_code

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
    from minesweeper.tui.play import afterword, dealing, go_to, guess_rules, powers, replay

    yield from (dealing, go_to, powers, replay, guess_rules, afterword)

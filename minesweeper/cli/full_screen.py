"""The full screen, for the length of one command."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from minesweeper.cli.options import Options
from minesweeper.errors import InputError, UnavailableError
from minesweeper.tui.application import Application
from minesweeper.tui.launch import check_terminal, launch
from minesweeper.tui.screen import Host, Screen

if TYPE_CHECKING:
    from minesweeper.storage.store import Store
    from minesweeper.tui.routes import Route

First = Callable[["Store"], "Route"]


class FullScreen(ExitStack):
    def __init__(self, options: Options) -> None:
        super().__init__()
        given = {name: getattr(options, name) for name in ("ascii", "theme", "competition")}
        self._overrides = {name: value for name, value in given.items() if value}
        self._application: Application | None = None

    def draw_first(self, screen: Callable[[Host], Screen]) -> None:
        with suppress(InputError, UnavailableError):  # The command tells of these in its own order.
            check_terminal()
            self._application = self.enter_context(launch(self._overrides))
            self._application.draw(screen(self._application))

    def run(self, first: First) -> None:
        from minesweeper.cli.store import open_store

        check_terminal()
        application = self._application
        # The terminal is restored before the store prints what it has to tell.
        with open_store(application.show_mending if application else None) as store, self:
            route = first(store)
            application = application or self.enter_context(launch(self._overrides))
            application.run(store, route)


def full_screen(options: Options, first: First) -> None:
    FullScreen(options).run(first)

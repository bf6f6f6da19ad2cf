"""The ways to play with friends, and the name that they see."""

from collections.abc import Callable
from functools import partial
from unicodedata import normalize

from minesweeper.errors import InputError
from minesweeper.formats.challenge import is_challenge, read_challenge
from minesweeper.records.player_name import REMEMBERED_NAME, read_name
from minesweeper.together.invite import read_invite
from minesweeper.together.messages import Mode
from minesweeper.tui.drawing.frame import Action, narrow
from minesweeper.tui.drawing.panels import Panel
from minesweeper.tui.drawing.themes import PLAIN
from minesweeper.tui.menus.forms import Form
from minesweeper.tui.menus.listing import Item
from minesweeper.tui.menus.pasting import open_challenge
from minesweeper.tui.menus.start import MenuScreen
from minesweeper.tui.places import Hosting, Joining
from minesweeper.tui.screen import Host, MenuItem
from minesweeper.tui.settings.keymap import Command

MODE_NOTES = {
    Mode.RACE: "All get the same board. A mine freezes you for five seconds.",
    Mode.COOP: "All clear one board, with three lives between them.",
}


class TogetherScreen(MenuScreen):
    title = "Together"

    def refresh(self) -> None:
        host = self.host
        share = host.preferences.keymap().label(Command.SUMMARY)
        hosting = "Opens a lobby for up to eight, and gives you a line to send to your friends."
        joining = f"Paste an invite to a lobby, or a challenge. {share} after a game gives yours."
        name = host.store.recall(REMEMBERED_NAME)
        self.items = [
            Item("Host a game", partial(host.open, Hosting()), "a race or co-op", hosting),
            Item("Join or race", partial(_ask_for_line, host), "with a friend's line", joining),
            Item("Your name", partial(host.open, MenuItem.NAME), name, "What your friends see."),
        ]

    def panels(self) -> list[Panel]:
        modes = [(f"{mode.label.capitalize()}: {note}", PLAIN) for mode, note in MODE_NOTES.items()]
        return [super().panels()[0], Panel("The modes", modes)]


def _ask_for_line(host: Host) -> None:
    def read(text: str) -> tuple[str, Action]:
        if is_challenge(text):
            board, ghost = challenge = read_challenge(text)
            about = f"{ghost.name}'s challenge on {board.level.title}"
            return about, partial(open_challenge, host, challenge)
        return f"The lobby at {read_invite(text).place}", partial(host.open, Joining(text))

    advice = "Paste the line that your friend sent: an invite or a challenge."
    host.push(Form(host, "Join or race", advice, "", read, "go"))


def drawable_name(text: str) -> str:
    name = read_name(normalize("NFC", text))
    if narrow(name) != name:
        raise InputError("a name can't have wide characters, such as emoji or Chinese ones")
    return name


def name_form(host: Host, then: Callable[[], object] = lambda: None) -> Form:
    def keep(name: str) -> None:
        host.store.remember(**{REMEMBERED_NAME: name})
        host.back()
        then()

    def read(text: str) -> tuple[str, Action]:
        return "", partial(keep, drawable_name(text))

    advice = "What should your friends call you?"
    return Form(host, "Your name", advice, host.store.recall(REMEMBERED_NAME), read, "done")

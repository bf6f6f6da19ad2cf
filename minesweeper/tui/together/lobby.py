"""Where friends gather. It stays below the game, and keeps the connection while it is open."""

from functools import partial

from minesweeper.engine.board import Board
from minesweeper.engine.level import Kind, Level, levels_of, parse_level
from minesweeper.engine.shapes import SHAPES
from minesweeper.errors import InputError
from minesweeper.generator.deal import certify, deal, finish
from minesweeper.generator.draw import source_of
from minesweeper.phrases import sentence
from minesweeper.play.background import Job
from minesweeper.play.start import last_choice
from minesweeper.records.player_name import REMEMBERED_NAME
from minesweeper.together.coop import CoopSession
from minesweeper.together.guest import Guest
from minesweeper.together.invite import LOOPBACK, read_invite
from minesweeper.together.messages import MOST_PLAYERS, Mode
from minesweeper.together.party import Party
from minesweeper.together.race import RaceSession
from minesweeper.together.room import Room, listen
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.menus.listing import Item, ListScreen, after
from minesweeper.tui.places import Hosting, Joining
from minesweeper.tui.screen import Host, Screen
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.together.coop import CoopScreen
from minesweeper.tui.together.live import connection_words
from minesweeper.tui.together.menu import MODE_NOTES, drawable_name, name_form
from minesweeper.tui.together.race import RaceScreen


def lobby_for(host: Host, route: Hosting | Joining) -> Screen:
    """Or first the question of the player's name."""
    known = host.store.recall(REMEMBERED_NAME)
    if not (name := route.name or known):
        return name_form(host, partial(host.open, route))
    name = drawable_name(name)
    if not known:
        host.store.remember(**{REMEMBERED_NAME: name})
    if isinstance(route, Joining):
        return LobbyScreen(host, Party(host.store, Guest(read_invite(route.line), name)))
    level = route.level or last_choice(host.store)[0]
    room = Room(listen(route.address, route.port), name, Mode(route.mode), level)
    return HostsLobby(host, room, route)


def _dealt(wish: tuple[Level, Kind, Board | None]) -> tuple[Board, Kind] | str:
    """In a worker: the board, or why there is none."""
    level, kind, board = wish
    if board and board.level == level:
        return board.with_start(), certify(board.with_start())
    try:
        return finish(deal(level, kind, None, source_of(None))), kind
    except InputError as error:
        return sentence(error)


class LobbyScreen(ListScreen):
    title = "Lobby"
    last_keys = (Command.MENU, "leave"), (Command.QUIT, "quit")

    def __init__(self, host: Host, party: Party) -> None:
        super().__init__(host)
        self.party = party
        self._shown: RaceSession | CoopSession | None = None
        self.on(Command.MENU, self._leave, "Leave")
        host.listener = self.listen

    def listen(self) -> bool:
        guest = self.party.guest
        if not self.party.listen():
            return False
        if guest.ended and not guest.table:
            self.host.give_up(guest.ended)
        elif self.party.session is not self._shown:
            self._shown = self.party.session
            self.host.back_to(self)
            self._show_the_game()
        else:
            self.refresh()
        return True

    def another_round(self) -> None:
        assert self.party.session
        self.party.session.ask_for_another()

    def _show_the_game(self) -> None:
        if isinstance(session := self.party.session, RaceSession):
            self.host.push(RaceScreen(self.host, self.party, session, self.another_round))
        elif session:
            self.host.push(CoopScreen(self.host, self.party, session, self.another_round))

    def _leave(self) -> None:
        """Esc leads here from the game, so one too many must not end it for all."""
        ends = ", which closes the lobby for everyone" if self.party.room else ""
        warning = f"Press {self.keymap.label(Command.MENU)} again to leave{ends}."
        if not self.party.session or self.party.guest.ended or self.host.confirms(warning):
            self.host.back()

    def refresh(self) -> None:
        self.items = []
        if self.party.session:
            self.items.append(Item("Back to the game", self._show_the_game))

    def close(self) -> None:
        super().close()
        self.host.listener = None
        self.party.close()

    def heading(self, frame: Frame) -> list[Paragraph]:
        guest = self.party.guest
        lines: list[Paragraph] = [(self.title, ACCENT), ("", PLAIN)]
        if not (table := guest.table):
            return [*lines, (f"Calling {guest.invite.place}...", PLAIN)]
        names = [one.name if one.is_here else f"{one.name} (away)" for one in table.players]
        players = f"Players, {len(names)} of {MOST_PLAYERS}: {', '.join(names)}", GOOD
        lines += [*self._invitation(), ("", PLAIN), players, ("", PLAIN)]
        if trouble := connection_words(self.party):
            return [*lines, (trouble, BAD), ("", PLAIN)]
        if not self.party.room:
            wait = f"Next: {table.mode.label} on {table.level}. Waiting for {names[0]} to start."
            lines += [(wait, PLAIN), (MODE_NOTES[table.mode], DIM), ("", PLAIN)]
        return lines

    def _invitation(self) -> list[Paragraph]:
        if not (room := self.party.room):
            return [(self.party.guest.invite.line, DIM)]
        lines: list[Paragraph] = [("Send this line to your friends:", PLAIN)]
        lines.append((room.invite.line, STRONG))
        if room.invite.address == LOOPBACK:
            lines.append(("Only this machine can reach that address. Others can use ssh -L.", DIM))
        elif others := room.addresses[1:]:
            lines.append((f"If that address fails, try {' or '.join(others[:3])}.", DIM))
        return lines


class HostsLobby(LobbyScreen):
    adjusts = "the option"
    last_keys = (Command.SHARE, "copy"), (Command.MENU, "leave")

    def __init__(self, host: Host, room: Room, route: Hosting) -> None:
        super().__init__(host, Party.hosting(host.store, room))
        self._room, self._kind, self._board = room, route.kind, route.board
        self._first_level = room.level
        self._dealing: Job[tuple[Board, Kind] | str] | None = None
        self.on(Command.SHARE, self._copy, "Copy the line")

    def _copy(self) -> None:
        is_sent = self.host.share(self._room.invite.line)
        words = "Copied, if the terminal allows that." if is_sent else "Select the line to copy it."
        self.host.notices.append((words, PLAIN))

    def refresh(self) -> None:
        super().refresh()
        room, level = self._room, self._room.level
        item = partial(Item, choose=self.another_round, verb="start")
        self.items += [
            item("Start", note="Dealing..." if self._dealing else "Friends can join late."),
            item("Mode", detail=room.mode.label, note=MODE_NOTES[room.mode], adjust=self._set_mode),
            item("Level", detail=level.name.capitalize(), adjust=self._set_level),
            item("Shape", detail=level.shape, note=level.grid.shape.about, adjust=self._set_shape),
        ]

    def _set_mode(self, step: int) -> None:
        self._room.mode = after(list(Mode), self._room.mode, step)

    def _set_level(self, step: int) -> None:
        level = self._room.level
        levels = [*levels_of(level.shape).values()]
        if not self._first_level.is_named:
            levels.append(self._first_level._replace(shape=level.shape))
        self._room.level = parse_level(after(levels, level, step).size, level.shape)

    def _set_shape(self, step: int) -> None:
        level = self._room.level
        self._room.level = parse_level(level.name, after(list(SHAPES), level.shape, step))

    def another_round(self) -> None:
        session, here = self.party.session, self.party.guest.present
        doubt = ""
        if session and not session.is_over_for(here):
            doubt = "Not everyone has finished. Press again to start anew."
        elif len(here) < 2:
            doubt = "Nobody else is here. Press again to start alone."
        if not self._dealing and (not doubt or self.host.confirms(doubt)):
            self._dealing = self.own(Job(_dealt, (self._room.level, self._kind, self._board)))
            self.refresh()

    def listen(self) -> bool:
        if not (self._dealing and self._dealing.done):
            return super().listen()
        dealt, self._dealing = self._dealing.result, None
        if isinstance(dealt, tuple):
            session = self.party.session
            self._room.begin(*dealt, session.winner if isinstance(session, RaceSession) else "")
            self._board = None  # Everyone knows it now.
            self.selected = 0
        else:
            self.host.warn(dealt or "No board could be dealt.")
        self.refresh()
        return True

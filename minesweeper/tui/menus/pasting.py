"""What the menu and the editor are given: pasted text, a dragged file, or a picture."""

from collections.abc import Callable
from functools import partial

from minesweeper.engine.board import Board
from minesweeper.engine.position import Position
from minesweeper.errors import InputError, UnavailableError
from minesweeper.formats.challenge import Challenge, is_challenge, read_challenge
from minesweeper.formats.load import read_dragged, read_paste
from minesweeper.formats.pictures import Loaded, picture_format, read_clipboard, read_picture
from minesweeper.formats.source import contents, dragged_file
from minesweeper.phrases import seconds, sentence
from minesweeper.play import start
from minesweeper.play.background import Job
from minesweeper.play.messages import against
from minesweeper.records.record import Record
from minesweeper.records.timeline import Timeline
from minesweeper.together.invite import is_invite, read_invite
from minesweeper.tui.drawing.frame import Frame
from minesweeper.tui.drawing.themes import PLAIN
from minesweeper.tui.drawing.widgets import draw_reminders, draw_text
from minesweeper.tui.menus.listing import Item, ListScreen
from minesweeper.tui.places import Edit, Joining, Play, Replay
from minesweeper.tui.screen import BACK, Host, Screen

Edits = Callable[[Edit], object]


def open_paste(host: Host, text: str, edit: Edits, may_play: bool = True) -> None:
    """A terminal that is asked to paste a picture sends an empty text, if anything."""
    if not text.strip():
        host.push(ReadingScreen(host, read_clipboard, edit))
    elif path := dragged_file(text):
        _open_file(host, path, edit)
    elif may_play and is_challenge(text):
        open_challenge(host, read_challenge(text))
    elif may_play and is_invite(text):
        read_invite(text)  # A bad one is refused before the name is asked for.
        host.open(Joining(text))
    elif isinstance(found := read_paste(text), Position):
        edit(Edit(found))
    elif may_play:
        _play(host, found)
    else:
        raise InputError("that is a board with its mines; paste it into the start menu to play it")


def _open_file(host: Host, path: str, edit: Edits) -> None:
    with contents(path) as data:
        if picture_format(data):
            host.push(ReadingScreen(host, partial(read_picture, data), edit))
            return
        found = read_dragged(data)
    if isinstance(found, Loaded):
        edit(Edit(*found, path=path))
    elif isinstance(found, Board):
        _play(host, found)
    elif isinstance(found, Challenge):
        open_challenge(host, found)
    elif Timeline(found).secret:
        host.open(Replay(found))
    else:
        _offer_race(host, found)


class Offer(ListScreen):
    def __init__(self, host: Host, title: str, *items: Item) -> None:
        super().__init__(host)
        self.title, self.items = title, list(items)


def open_challenge(host: Host, challenge: Challenge) -> None:
    """One on a board that the player has won is an answer to their own, so it is only told."""
    session = start.challenged(host.store, *challenge)
    race = partial(host.open, Play(session))
    if session.won_before_ms is None:
        race()
        return
    result = against(challenge.ghost, session.won_before_ms)
    done = Item("Done", host.back, note=f"You won this board in {seconds(session.won_before_ms)}.")
    host.push(Offer(host, result, done, Item("Race it", race, note="Play the same board again.")))


def _offer_race(host: Host, record: Record) -> None:
    """Asked first, as the replay would give the board away."""

    def race() -> None:
        host.open(Play(start.race(host.store, record)))

    def watch() -> None:
        host.back()
        host.open(Replay(record))

    unseen = Item("Race it", race, note="Play its board unseen, against its player's ghost.")
    seen = Item("Watch the replay", watch, note="That shows where the mines are.")
    host.push(Offer(host, f"A game on {record.level.title}", unseen, seen))


def _play(host: Host, board: Board) -> None:
    host.open(Play(start.given_game(host.store, board, guesses=start.last_guesses(host.store))))


def _outcome(read: Callable[[], Loaded]) -> Loaded | str:
    """In a worker: the position, or why there is none."""
    try:
        return read()
    except (InputError, UnavailableError) as error:
        return sentence(error)


class ReadingScreen(Screen):
    """It stands over the screen that asked, until a worker has read the picture."""

    def __init__(self, host: Host, read: Callable[[], Loaded], edit: Edits) -> None:
        super().__init__(host)
        self._edit = edit
        self.when_done(Job(_outcome, read), self._take)

    def _take(self, found: Loaded | str | None) -> None:
        self.host.back()
        if isinstance(found, Loaded):
            self._edit(Edit(*found))
        else:
            self.host.warn(found or "The picture could not be read.")

    def draw(self, frame: Frame) -> None:
        draw_text(frame, frame.height // 2 - 1, [("Reading the picture...", PLAIN)])
        draw_reminders(frame, self.reminders(BACK))

"""What the screens of a race and of co-op share."""

from abc import abstractmethod
from functools import partial
from typing import Generic, TypeVar

from minesweeper.errors import InputError
from minesweeper.phrases import sentence
from minesweeper.records.record import Move
from minesweeper.together.live import LiveSession
from minesweeper.together.party import Party
from minesweeper.tui.board.tiles import Overlay
from minesweeper.tui.drawing.frame import Action, Frame
from minesweeper.tui.drawing.themes import ACCENT, BAD, GOOD
from minesweeper.tui.drawing.widgets import Paragraph
from minesweeper.tui.play.countdown import CountdownScreen
from minesweeper.tui.play.game import PlayScreen
from minesweeper.tui.screen import Host
from minesweeper.tui.settings.keymap import Command

S = TypeVar("S", bound=LiveSession)

_FRAME = 0.1  # Seconds.
_AIDS = {Command.HINT: Move.HINT, Command.STEP_BACK: Move.HINT, Command.ODDS: Move.ODDS}
_AIDS |= {Command.UNDO: Move.UNDO, Command.POWERS: Move.UNCOVER}
_IN_PLAY = {Command.DIG: "dig", Command.FLAG: "flag", Command.POINT: "point", Command.HINT: "hint"}
_AFTERWARDS = {Command.NEW: "rematch", Command.REVIEW: "replay", Command.SUMMARY: "share"}
_ALWAYS = {Command.MENU: "lobby", Command.HELP: "help", Command.QUIT: "quit"}


def connection_words(party: Party) -> str:
    """Empty while all is well."""
    guest, session = party.guest, party.session
    kept = " Your game so far is kept" if session and not session.timeline.ending else ""
    if guest.ended:
        return guest.ended + (kept and f"{kept}, and you can play on alone.")
    if guest.is_cut_off:
        return f"Connection lost, or the host has gone. Calling again...{kept and f'{kept}.'}"
    return ""


class LiveScreen(PlayScreen, Generic[S]):
    has_afterword = False

    def __init__(self, host: Host, party: Party, session: S, another_round: Action) -> None:
        super().__init__(host, session)
        self.party, self.live, self._another_round = party, session, another_round
        for command in (Command.PAUSE, Command.RETRY, Command.DRILL):
            del self.actions[command], self.meanings[command]
        for command, move in _AIDS.items():
            if refusal := session.rules.refusal(move):
                self.on(command, partial(host.warn, sentence(refusal)))
                self.meanings[command] = ""
        self.on(Command.NEW, self._rematch, "Rematch")
        self.on(Command.QUIT, self._quit)
        self.meanings[Command.MENU] = "Lobby"

    def _quit(self) -> None:
        here, key = self.party.guest.present, self.keymap.label(Command.QUIT)
        ends_for_all = self.party.room and here[1:] and not self.live.is_over_for(here)
        warning = f"Press {key} again to quit, which leaves the others to play on alone."
        if not ends_for_all or self.host.confirms(warning):
            self.host.quit()

    def _rematch(self) -> None:
        if self.party.guest.ended:
            return
        if not (self.live.timeline.ending or self.party.room):
            raise InputError("you can ask for a rematch once your game is over")
        self._another_round()

    def refresh(self) -> None:
        super().refresh()
        if self.live.stopwatch.ms < 0:
            self.host.push(CountdownScreen(self.scene, self.live.stopwatch))

    def tick(self) -> float:
        return min(super().tick(), _FRAME)

    @abstractmethod
    def words(self, frame: Frame) -> list[Paragraph]: ...

    def news(self) -> list[Paragraph]:
        """What matters more than anything that the mode has to say."""
        trouble = connection_words(self.party) or self.live.store.problem
        if trouble:
            return [(trouble, BAD), *self.host.notices]
        return [*self.host.notices]

    def last_line(self, result: str) -> Paragraph:
        award = self.live.saver.award
        xp = f" +{award.xp:,} XP." if award and award.xp else ""
        others = [name for name in self.live.want_again if name != self.live.round.me]
        wish = f" {others[-1]} wants a rematch." if others else ""
        if self.live.round.me in self.live.want_again:
            wish = f" You asked {self.party.guest.players[0].name} for a rematch."
        if self.party.guest.ended:
            wish = ""
        return result + xp + wish, ACCENT if wish else GOOD

    def draw(self, frame: Frame) -> None:
        shown = (_AFTERWARDS if self.live.timeline.ending else _IN_PLAY) | _ALWAYS
        if self.party.guest.ended:
            shown.pop(Command.NEW, "")
        keys = self.reminders(*(pair for pair in shown.items() if self.meanings.get(pair[0])))
        self.scene.draw(frame, self.words(frame), keys, self.overlay())

    def overlay(self) -> Overlay:
        return self.scene.overlay

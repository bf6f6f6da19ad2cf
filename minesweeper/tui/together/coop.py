"""Co-op: one board, with every player's cursor on it."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from minesweeper.coach.remarks import Remark
from minesweeper.coach.verdict import why_a_mine
from minesweeper.engine.cell import cell_name
from minesweeper.phrases import seconds
from minesweeper.play.background import Job, ask
from minesweeper.records.record import FRIENDS_MOVES, Entry
from minesweeper.together.coop import LIVES, Blast, CoopSession
from minesweeper.together.messages import Act, is_on
from minesweeper.together.party import Party
from minesweeper.tui.board.proof_view import faces_of
from minesweeper.tui.board.tiles import FACES, Overlay
from minesweeper.tui.drawing.frame import Action, Frame, Piece
from minesweeper.tui.drawing.themes import BAD, DIM, PLAIN, STRONG, Style
from minesweeper.tui.drawing.widgets import Paragraph, text_width
from minesweeper.tui.screen import Host
from minesweeper.tui.settings.keymap import Command
from minesweeper.tui.together.live import LiveScreen

_POINT_MS, _BLAST_MS = 5000, 12_000  # How long each is shown.
_FLASH_MS = 400


class CoopScreen(LiveScreen[CoopSession]):
    def __init__(self, host: Host, party: Party, team: CoopSession, another_round: Action) -> None:
        super().__init__(host, party, team, another_round)
        self.on(Command.POINT, lambda: team.point(self.view.cursor))
        self._board_seen = team.timeline.game.opened, team.lives
        self._why: Job[Remark] | None = None

    def moves(self) -> Sequence[Entry]:
        return [entry for entry in super().moves() if entry.move not in FRIENDS_MOVES]

    def tick(self) -> float:
        team, panel = self.live, self.scene.panel
        self.party.guest.cursor = self.game.grid.index(*self.view.cursor)
        before, self._board_seen = self._board_seen, (team.timeline.game.opened, team.lives)
        if team.lives != before[1]:
            blast = team.blasts[-1]
            self._why = self.own(ask(blast.before, partial(why_a_mine, blast.mine)))
        if self._board_seen != before and team.timeline.ending:
            self.scene.changed()
        elif self._board_seen != before and panel and not panel.remark:  # A hint stays true.
            panel.game_changed()
        self.scene.opened = self.game.opened  # What friends open does not ripple from our cursor.
        return super().tick()

    def _tags(self) -> dict[str, tuple[str, Style]]:
        """For each player a colour, and the first letter of their name that is free."""
        tags: dict[str, tuple[str, Style]] = {}
        for number, player in enumerate(self.party.guest.players, 1):
            free = set(ascii_uppercase) - {letter for letter, _ in tags.values()}
            letter = next(char for char in player.name.upper() + ascii_uppercase if char in free)
            tags[player.name] = letter, ("on-bright", f"player{number}")
        return tags

    def _points(self) -> list[Act]:
        now, names = self.live.round.clock.ms, [player.name for player in self.party.guest.players]
        points = self.live.points.values()
        return [act for act in points if now - act.ms < _POINT_MS and act.player in names]

    def _blast(self) -> Blast | None:
        for blast in self.live.blasts[-1:]:
            if self.live.round.clock.ms - blast.ms < _BLAST_MS or self.game.status == "lost":
                return blast
        return None

    def overlay(self) -> Overlay:
        overlay, team = self.scene.overlay, self.live
        if team.timeline.ending:
            return overlay
        tags, show, marks = self._tags(), self.game.show, {}
        if self._blast() and self._why:
            marks = faces_of(self._why.result)
        for name, _, cursor, _ in self.party.guest.players:
            is_apart = cursor != self.party.guest.cursor  # Or it would hide our own.
            if name != team.round.me and is_apart and is_on(team.record.level, cursor):
                letter, style = tags[name]
                marks[cursor] = FACES[show[cursor]][0] + letter, *style
        for act in self._points():
            _, style = tags[act.player]
            is_lit = (team.round.clock.ms - act.ms) // _FLASH_MS % 2 == 0
            marks[act.value] = "›‹" if is_lit else FACES[show[act.value]][0] + "‹", *style
        return overlay._replace(marks={**marks, **overlay.marks})

    def words(self, frame: Frame) -> list[Paragraph]:
        team, panel = self.live, self.scene.panel
        if team.timeline.ending and not (panel and panel.earlier):
            won = f"You cleared it together in {seconds(team.timeline.ms)}!"
            lost = f"No lives left. Press {self.keymap.label(Command.HINT)} for the whole proof."
            result = won if self.game.status == "won" else lost
            told = self.news() or (self._blast_words(frame) if self.game.status == "lost" else [])
            return [self._roll(frame), *told, self.last_line(result)]
        if panel and panel.remark:
            return [*panel.words(frame, self.keymap), *self.news()]
        odds = panel.odds_words(frame) if panel else []
        told = [*self.news(), *(self._blast_words(frame) or odds)]
        cell = self.game.grid.cell
        points = [f"{act.player} points at {cell_name(cell(act.value))}." for act in self._points()]
        return [self._roll(frame), *told, *((point, PLAIN) for point in points[-1:])]

    def _blast_words(self, frame: Frame) -> list[Paragraph]:
        if not (blast := self._blast()):
            return []
        who = "You" if blast.player == self.live.round.me else blast.player
        text = f"{who} dug a mine at {cell_name(self.game.grid.cell(blast.mine))}."
        if why := self._why and self._why.result:
            fits = len(text) + len(why.text) < 2 * text_width(frame) - 12
            text += f" {why.text if fits else why.title}"
        return [(text, BAD)]

    def _roll(self, frame: Frame) -> list[Piece]:
        """The lives and the players. After the game, each has their share of the digging."""
        team, tags = self.live, self._tags()
        pieces = [("Lives ", DIM), (f"{team.lives} of {LIVES} ", STRONG)]
        dug = max(1, team.opened_by.total())
        for name, is_here, _, _ in self.party.guest.players:
            note = "" if is_here else " away"
            if team.timeline.ending:
                note = f" {team.opened_by[name] / dug:.0%}"
            room = max(0, (frame.width - 14) // len(tags) - 3 - len(note))
            label = f" {name[:room]}".rstrip() + note
            pieces += [(" ", PLAIN), tags[name], (label, PLAIN if is_here else DIM)]
        return pieces

"""A live race: your own board, and a bar for each player."""

from math import ceil

from minesweeper.phrases import ordinal, seconds
from minesweeper.play.messages import against, percent_dug
from minesweeper.together.race import Racer, RaceSession
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.themes import ACCENT, BAD, DIM, GOOD, PLAIN, STRONG
from minesweeper.tui.drawing.widgets import Paragraph, bar
from minesweeper.tui.together.live import LiveScreen

_MOST_IN_A_ROW, _WIDEST, _WIDEST_ROW = 4, 40, 120
_FIGURE = 8  # Columns.


class RaceScreen(LiveScreen[RaceSession]):
    def words(self, frame: Frame) -> list[Paragraph]:
        race = self.live
        racers = [race.racer(player.name) for player in self.party.guest.players]
        if not race.timeline.ending:
            return [*self._table(racers, frame), *self._race_news(), *self.news()]
        decided = self.news() or [(race.where_it_was_decided(), PLAIN)]
        return [*self._table(race.standings(), frame), self.last_line(self._outcome()), *decided]

    def _race_news(self) -> list[Paragraph]:
        if left := ceil(self.live.frozen_ms / 1000):
            return [(f"A mine! You are frozen for {left} s.", BAD)]
        if winner := self.live.winner:
            return [(f"{winner} has won. Play on for your place.", ACCENT)]
        return []

    def _outcome(self) -> str:
        race = self.live
        standings = [racer.ghost for racer in race.standings()]
        place = [ghost.name for ghost in standings].index(race.round.me)
        result = "You won the race!"
        if place:
            result = f"{ordinal(place + 1)}. {against(standings[0], race.timeline.ms)}"
        wins = {player.name: player.wins for player in self.party.guest.players}
        wins[race.winner] = wins.get(race.winner, 0) + 1
        leaders = sorted(wins, key=lambda name: -wins[name])
        listed = [name for name in leaders if wins[name] or len(wins) == 2]
        return f"{result} Score: {', '.join(f'{name} {wins[name]}' for name in listed)}."

    def _table(self, racers: list[Racer], frame: Frame) -> list[Paragraph]:
        in_a_row = ceil(len(racers) / ceil(len(racers) / _MOST_IN_A_ROW))
        width = min(_WIDEST, min(_WIDEST_ROW, frame.width - 2) // in_a_row)
        longest = max(len(racer.ghost.name) for racer in racers)
        cells = [self._cell(*pair, longest, width) for pair in enumerate(racers, 1)]
        cells += [[(" " * width, PLAIN)]] * (-len(cells) % in_a_row)
        rows = (cells[first : first + in_a_row] for first in range(0, len(cells), in_a_row))
        return [[piece for cell in row for piece in cell] for row in rows]

    def _cell(self, place: int, racer: Racer, longest_name: int, width: int) -> list[Piece]:
        race, ghost = self.live, racer.ghost
        dug = percent_dug(race.record.level, ghost.opened[-1])
        figure = f"{dug}%", PLAIN
        if racer.has_finished:
            figure = seconds(ghost.times[-1]), GOOD
        elif ghost.name not in self.party.guest.present:
            figure = f"{dug}% away", DIM
        elif racer.is_frozen(race.round.clock.ms):
            figure = f"{dug}% ✱", BAD
        lead = f"{place} " if race.timeline.ending else ""
        room = max(1, width - len(lead) - _FIGURE - 3)
        name = ghost.name[:room].ljust(min(room, longest_name))
        style = ACCENT if ghost.name == race.round.me else STRONG
        line = bar(dug / 100, room - len(name))
        return [(f"{lead}{name} ", style), *line, (f" {figure[0]:<{_FIGURE}} ", figure[1])]

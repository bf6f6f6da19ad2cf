"""The odds on screen: which tiles show them, and the words that go with that."""

from typing import NamedTuple

from minesweeper.engine.cell import Cell, cell_name
from minesweeper.engine.game import Game
from minesweeper.engine.grid import Index, indices_of
from minesweeper.engine.show import COVERED, IS_OPEN, UNMARKED, selector
from minesweeper.phrases import percent
from minesweeper.solver.analysis import Odds
from minesweeper.tui.board.tiles import FACES, HEAT_LIMITS, ODDS, heat_of, odds_code, small_sign
from minesweeper.tui.drawing.frame import Frame, Piece
from minesweeper.tui.drawing.themes import DIM

_MANY = 6  # Cells. Fewer show their common figure themselves.
_BANDS = [
    f"{low}-{beyond - 1}%"
    for low, beyond in zip((1, *HEAT_LIMITS), (*HEAT_LIMITS, 100), strict=True)
]


class OddsPicture(NamedTuple):
    odds: Odds
    codes: bytes  # By index: the face of a tile, or 0 for one that stays plain.
    plain_chance: float | None  # Of each cell away from the numbers, if those stay plain.

    def words_at(self, game: Game, cell: Cell) -> str:
        index = game.grid.index(*cell)
        chance = self.odds.chances[index]
        label = "Odds" if self.odds.exact else "Estimated odds"
        others = (
            f" Cells that touch no number have {percent(self.plain_chance)}."
            if self.plain_chance
            else ""
        )
        if game.show[index] not in COVERED:
            return f"{label}: the cursor is on an open cell.{others}"
        figure = f"{label}: {cell_name(cell)} has a {percent(chance)} chance of a mine"
        if not self.codes[index]:
            return f"{figure}, like all that touch no number."
        note = {0.0: " It is safe.", 1.0: " It is certain."}.get(chance, "")
        return f"{figure}.{note}{others}"

    def legend(self, game: Game, frame: Frame, tile_width: int) -> list[Piece]:
        """Of what is on the board. A flag hides its cell's odds."""
        grid = game.grid
        unmarked = grid.lanes(game.show.translate(selector(UNMARKED)))
        shown = grid.array(grid.lanes(self.codes) & unmarked * 0xFF)
        faces = {_band(code): FACES[code] for code in range(ODDS, ODDS + 101) if code in shown}
        pieces: list[Piece] = []
        for name, face in faces.items():
            sign = small_sign(face, tile_width, frame.look)
            if sign.isdigit() and not frame.look.colours:
                continue  # Its tiles say all there is to say.
            swatch = "" if sign.isdigit() else sign
            pieces += [(f"{swatch:^3}", face[1:]), (f" {name}", DIM), ("  ", DIM)]
        return pieces[:-1]


def _band(code: int) -> str:
    return {ODDS: "safe", ODDS + 100: "mine"}.get(code) or _BANDS[heat_of(code - ODDS)]


def picture_of(game: Game, odds: Odds) -> OddsPicture:
    """The cells that touch no number all have one chance, which is said once."""
    grid = game.grid
    covered = grid.bits(game.show.translate(selector(COVERED)))
    away = covered & ~grid.grow(grid.bits(game.show.translate(IS_OPEN)))
    codes = bytearray(grid.size)
    plain_chance = None
    if away:
        away_mask = grid.mask(away)
        first: Index = away_mask.index(1)
        chance = odds.chances[first]
        if away.bit_count() >= _MANY and 0 < chance < 1:
            plain_chance = chance
        else:
            codes[:] = away_mask.replace(b"\1", bytes([odds_code(chance)]))
    for index in indices_of(grid.mask(covered & ~away)):
        codes[index] = odds_code(odds.chances[index])
    return OddsPicture(odds, bytes(codes), plain_chance)

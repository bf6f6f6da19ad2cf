"""Boards drawn in made-up skins: to train the reader of screenshots on, and to test it with."""

import colorsys
import io
import math
from functools import cache
from itertools import pairwise
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

BIG = 96  # Tiles are drawn at this size, and then scaled.
STYLES = ("bevel", "bevel", "gaps", "rounded", "checkers", "lines", "bare")
# Fonts with these in their names are never trained on.
HELD_OUT_FONTS = ("Cantarell", "ComicNeue", "FreeSerif", "FiraCode")
_FAMILIES = ("DejaVu", "Liberation", "Free", "OpenSans", "Roboto", "NotoSans-", "NotoSerif-")
_PIXEL_DIGITS = (
    ".#. ##. .#. .#. ###|### ..# ### #.. ###|### ..# .## ..# ###|#.# #.# ### ..# ..#"
    "|### #.. ### ..# ###|### #.. ### #.# ###|### ..# ..# .#. .#.|### #.# ### #.# ###",
    "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###.|.###. #...# ....# ...#. ..#.. .#... #####"
    "|####. ....# ....# .###. ....# ....# ####.|...#. ..##. .#.#. #..#. ##### ...#. ...#."
    "|##### #.... ####. ....# ....# #...# .###.|..##. .#... #.... ####. #...# #...# .###."
    "|##### ....# ...#. ..#.. .#... .#... .#...|.###. #...# #...# .###. #...# #...# .###.",
    "..#.. .##.. ..#.. ..#.. .###.|####. ....# .###. #.... #####|####. ....# .###. ....# ####."
    "|.#.#. #..#. ##### ...#. ...#.|##### #.... ####. ....# ####.|.###. #.... ####. #...# .###."
    "|##### ....# ...#. ..#.. ..#..|.###. #...# .###. #...# .###.",
    "..# ..# ..# ..# ..#|### ..# ### #.. ###|### ..# ### ..# ###|#.# #.# ### ..# ..#"
    "|### #.. ### ..# ###|### #.. ### #.# ###|### ..# ..# ..# ..#|### #.# ### #.# ###",
)
_USUAL_INKS = [
    ImageColor.getrgb(name)
    for name in ("black", "blue", "green", "red", "navy", "maroon", "teal", "black", "gray")
]
# Each digit as a pen's strokes on a square from 0 to 9, in a few ways of writing it.
_STROKES = {
    "1": ("22 50 59;19 89", "23 50 59;29 89", "21 50 59", "20 50 59;19 99", "50 59"),
    "2": (
        "02 10 80 92 93 07 09 99",
        "01 10 80 91 94 05 09 99",
        "02 20 70 92 94 09 99",
        "01 10 80 91 93 74 26 08 09 99",
    ),
    "3": (
        "00 80 91 93 84 95 98 89 09;34 84",
        "01 10 80 92 74 96 98 89 19 08;44 74",
        "00 80 91 93 74 96 98 89 09;24 74",
    ),
    "4": ("30 05 95;70 79", "20 04 94;70 79", "70 06 96;70 79", "00 05 95;90 99"),
    "5": ("90 00 04 84 95 98 89 09", "90 00 04 74 96 97 79 19 08"),
    "6": ("80 10 01 08 19 89 98 95 84 04", "70 30 03 08 19 89 98 95 84 04"),
    "7": ("00 90 93 49", "00 90 39", "02 00 90 93 55 59"),
    "8": ("14 03 01 10 80 91 93 84 14 05 08 19 89 98 95 84",),
}


@cache
def font_files(held_out):
    paths = sorted(Path("/usr/share/fonts").rglob("*.[ot]tf"))
    kept = [p for p in paths if any(name in p.name for name in HELD_OUT_FONTS)]
    trained = [p for p in paths if p.name.startswith(_FAMILIES) and p not in kept]
    upright = [p for p in (kept if held_out else trained) if "Math" not in p.name]
    return [p for p in upright if not any(w in p.name for w in ("Thin", "ExtraLight", "Light"))]


def _colour(dice, lightness, saturation):
    rgb = colorsys.hls_to_rgb(dice.random(), min(1, max(0, lightness)), saturation)
    return tuple(round(255 * part) for part in rgb)


def _shade(colour, by):
    return tuple(min(255, max(0, round(part + by))) for part in colour)


def _brightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


class Skin:
    """Its signs are 0 to 8, H, F, * for a mine, and ? for any other mark on a hidden tile."""

    def __init__(self, dice, fonts=(), style=None):
        self.dice, self.style = dice, style or dice.choice(STYLES)
        self.is_dark = dice.random() < 0.35
        lightness = dice.uniform(0.1, 0.28) if self.is_dark else dice.uniform(0.68, 0.92)
        self.open = _colour(dice, lightness, dice.choice([0, 0, 0.1, 0.4]))
        self.hidden = _shade(self.open, dice.uniform(0, 25))
        while self.style != "bevel" and math.dist(self.hidden, self.open) < 60:
            self.hidden = _colour(dice, dice.uniform(0.2, 0.8), dice.choice([0, 0.3, 0.7]))
        self.line = _shade(self.open, dice.uniform(20, 70) * (1 if self.is_dark else -1))
        self.window = _shade(self.open, dice.choice([-1, 1]) * dice.uniform(18, 40))
        if math.dist(self.window, self.open) < 25:
            self.window = self.line
        self.rim = BIG * dice.uniform(0.06, 0.15)
        self.gap = BIG * dice.uniform(0.025, 0.07)
        self.checker = dice.uniform(7, 14)
        self.inks = [self._ink() for _ in range(9)]
        palette = dice.random()
        if palette < 0.25:
            self.inks = [self.inks[0]] * 9
        elif palette < 0.5 and _brightness(self.open) > 165:
            self.inks = [_shade(ink, dice.uniform(-20, 20)) for ink in _USUAL_INKS]
        self.tints = dice.random() < 0.15 and self.style != "checkers"
        self.height = BIG * dice.triangular(0.14, 0.8, 0.56)
        self.shift = BIG * dice.uniform(-0.04, 0.04), BIG * dice.uniform(-0.04, 0.04)
        self.font = (
            dice.choice([*fonts, None]) if dice.random() < 0.72 else dice.choice(_PIXEL_DIGITS)
        )
        self.stretch, self.bold = dice.uniform(0.85, 1.25), dice.choice([0, 0, 0, 1, 3])
        self.is_blocky = dice.random() < 0.3
        if self.is_blocky:
            self.height = BIG * dice.uniform(0.45, 0.82)
        self.sheen = dice.choice([0, 0, 0, 0, dice.uniform(0.04, 0.15)])
        self.shadow = dice.choice([0] * 7 + [dice.uniform(2, 5)])
        self._tiles = {}

    def _ink(self):
        while True:
            ink = _colour(self.dice, self.dice.uniform(0, 1), self.dice.choice([0, 0.7, 1, 1]))
            if abs(_brightness(ink) - _brightness(self.open)) > 45:
                return ink

    def tile(self, sign, is_odd, side):
        key = sign, is_odd and self.style == "checkers", side
        if key not in self._tiles:
            self._tiles[key] = self._drawn(*key[:2]).resize((side, side), Image.Resampling.LANCZOS)
        return self._tiles[key]

    def _drawn(self, sign, is_odd):
        if (sign, is_odd) not in self._tiles:
            tile = self._ground(sign, is_odd)
            if sign in "12345678":
                self._stamp(tile, self._digit(sign), self.inks[int(sign)], self.height)
            elif sign in "F*?":
                {"F": self._flag, "*": self._mine, "?": self._other}[sign](tile)
            self._tiles[sign, is_odd] = tile
        return self._tiles[sign, is_odd]

    def _ground(self, sign, is_odd):
        is_hidden = sign in "HF?"
        colour = _shade(self.hidden if is_hidden else self.open, -self.checker if is_odd else 0)
        if self.tints and sign in "12345678":
            tint = _colour(self.dice, 0.5, 1)
            colour = tuple(round(0.82 * a + 0.18 * b) for a, b in zip(colour, tint, strict=True))
        tile = Image.new("RGB", (BIG, BIG), colour)
        pen, rim, gap = ImageDraw.Draw(tile), self.rim, self.gap
        if self.style == "bevel" and is_hidden:
            pen.polygon([(0, 0), (BIG, 0), (0, BIG)], _shade(colour, 60))
            pen.polygon([(BIG, BIG), (BIG, 0), (0, BIG)], _shade(colour, -60))
            pen.rectangle((rim, rim, BIG - rim, BIG - rim), colour)
        elif self.style in ("bevel", "lines"):
            pen.rectangle((0, 0, BIG, gap), self.line)
            pen.rectangle((0, 0, gap, BIG), self.line)
        elif self.style == "bare":  # Open tiles have no lines at all.
            if is_hidden:
                pen.rectangle((0, 0, BIG, BIG), outline=self.open, width=round(gap))
        elif self.style != "checkers":
            pen.rectangle((0, 0, BIG, BIG), self.window)
            radius = 1.4 * rim if self.style == "rounded" else 0
            pen.rounded_rectangle((gap, gap, BIG - gap, BIG - gap), radius, colour)
        if self.sheen and (is_hidden or self.style != "bare"):
            light = Image.linear_gradient("L").resize(tile.size).convert("RGB")
            tile = Image.blend(tile, light, self.sheen)
        return tile

    def _blocky(self, sign):
        """With a broad pen, and often on a coarse grid, as in the games of the nineties."""
        dice, mask = self.dice, Image.new("L", (200, 200))
        pen_height = dice.uniform(10, 24)
        pen_width, across = pen_height * dice.uniform(1, 1.6), 8 * dice.uniform(0.6, 1.2)
        for stroke in dice.choice(_STROKES[sign]).split(";"):
            for (x0, y0), (x1, y1) in pairwise(tuple(map(int, p)) for p in stroke.split()):
                for n in range(21):
                    x, y = across * (x0 + (x1 - x0) * n / 20), 9 * (y0 + (y1 - y0) * n / 20)
                    ImageDraw.Draw(mask).rectangle((x, y, x + pen_width, y + pen_height), 255)
        if dice.random() < 0.5:
            coarse = mask.resize((20, 20), Image.Resampling.BOX).point(lambda v: 255 * (v > 127))
            mask = coarse.resize((200, 200), Image.Resampling.NEAREST)
        return mask

    def _digit(self, sign):
        if self.is_blocky:
            return self._blocky(sign)
        if not isinstance(self.font, str):
            return self._text(sign)
        rows = self.font.split("|")[int(sign) - 1].split()
        mask = Image.new("L", (200, 200))
        step_y = 100 / len(rows)
        step_x = 80 * self.stretch / len(rows[0])
        for y, row in enumerate(rows):
            for x in (x for x, dot in enumerate(row) if dot == "#"):
                box = x * step_x, y * step_y, (x + 1) * step_x + 4 * self.bold, (y + 1) * step_y
                ImageDraw.Draw(mask).rectangle(box, 255)
        return mask

    def _text(self, text):
        is_file = isinstance(self.font, Path)
        font = ImageFont.truetype(self.font, 110) if is_file else ImageFont.load_default(110)
        mask = Image.new("L", (260, 200))
        ImageDraw.Draw(mask).text((20, 10), text, 255, font, stroke_width=self.bold)
        return mask.resize((round(260 * self.stretch), 200))

    def _stamp(self, tile, mask, colour, height):
        mask = mask.crop(mask.getbbox())
        width = min(0.82 * BIG, mask.width * height / mask.height)
        mask = mask.resize((max(1, round(width)), round(height)), Image.Resampling.LANCZOS)
        corner = (BIG - mask.width) / 2 + self.shift[0], (BIG - mask.height) / 2 + self.shift[1]
        if self.shadow:
            tile.paste(_shade(self.open, -60), tuple(round(n + self.shadow) for n in corner), mask)
        tile.paste(colour, tuple(map(round, corner)), mask)

    def _on_hidden(self):
        light = _brightness(self.hidden) > 110
        return _shade((0, 0, 0), self.dice.uniform(0, 50) if light else self.dice.uniform(190, 255))

    def _flag(self, tile):
        dice, pen = self.dice, ImageDraw.Draw(tile)
        dark = self._on_hidden()
        red = dice.randint(200, 255), dice.randint(0, 70), dice.randint(0, 50)
        cloth = dice.choice([red, red, red, dark, _colour(dice, 0.5, 1)])
        pole = dice.choice([dark, dark, cloth])
        half = BIG * dice.uniform(0.2, 0.37)
        way = dice.choice([-1, 1])
        top, bottom = BIG / 2 - half, BIG / 2 + half
        x = BIG / 2 - way * half * dice.uniform(-0.2, 0.65)
        tip, drop = x + way * half * dice.uniform(0.7, 1.4), half * dice.uniform(0.85, 1.25)
        lean = half * dice.choice([0, 0, 0, 0.3])
        pen.line([(x, top), (x + way * lean, bottom)], pole, dice.randint(3, 9))
        shapes = (
            [(x, top), (tip, top + drop / 2), (x, top + drop)],
            [(x, top), (tip, top + drop * dice.uniform(0.4, 1)), (x, top + drop)],
            [(x, top), (tip, top + 4), (tip, top + drop), (x, top + drop - 4)],
            [
                (x, top),
                (tip, top),
                ((x + 2 * tip) / 3, top + drop / 2),
                (tip, top + drop),
                (x, top + drop),
            ],
        )
        pen.polygon(dice.choice(shapes), cloth)
        if not lean and dice.random() < 0.7:
            foot = half * dice.uniform(0.3, 0.85)
            centre = dice.choice([x, (x + BIG / 2) / 2])
            pen.rectangle(
                (centre - foot, bottom - dice.uniform(4, 12), centre + foot, bottom), pole
            )
            if dice.random() < 0.6:
                pen.rectangle((x - foot / 2, bottom - 17, x + foot / 2, bottom), pole)

    def _mine(self, tile):
        dice, pen, middle = self.dice, ImageDraw.Draw(tile), BIG / 2
        if dice.random() < 0.2:
            pen.rectangle((4, 4, BIG, BIG), (240, dice.randint(0, 90), 20))
        colour = dice.choice([self.inks[0], (230, 230, 230) if self.is_dark else (10, 10, 10)])
        radius = BIG * dice.uniform(0.2, 0.3)
        pen.circle((middle, middle), radius, colour)
        spikes, width = dice.choice([0, 6, 8, 8, 8]), dice.randint(4, 10)
        for n in range(spikes):
            angle, length = 2 * math.pi * n / spikes, 1.35 * radius
            end = middle + length * math.cos(angle), middle + length * math.sin(angle)
            pen.line([(middle, middle), end], colour, width)
        if dice.random() < 0.6:
            pen.circle((middle - radius / 3, middle - radius / 3), radius / 4, (255, 255, 255))

    def _other(self, tile):
        dice, pen, middle = self.dice, ImageDraw.Draw(tile), BIG / 2
        colour = dice.choice([self._on_hidden(), _colour(dice, 0.45, 1)])
        kind, half = dice.randrange(6), BIG * dice.uniform(0.15, 0.33)
        if kind == 0:
            pen.rectangle((middle - half, middle - half, middle + half, middle + half), colour)
        elif kind == 1:
            x, y = dice.uniform(25, 50), dice.uniform(15, 40)
            pen.polygon(
                [(x, y), (x, y + 70), (x + 18, y + 52), (x + 46, y + 50)], "white", "black", 5
            )
        else:
            text = dice.choice(["?", "?", "?", "X", "+", str(dice.randint(10, 99))])
            self._stamp(tile, self._text(text), colour, self.height * (1 if len(text) < 2 else 0.7))

    def board(self, rows, side):
        picture = Image.new("RGB", (side * len(rows[0]), side * len(rows)))
        for y, row in enumerate(rows):
            for x, sign in enumerate(row):
                picture.paste(self.tile(sign, (x + y) % 2 == 1, side), (x * side, y * side))
        return picture

    def screen(self, rows, side):
        """The board in a window, on a desktop with some text. Also where the board's corner is."""
        dice, board = self.dice, self.board(rows, side)
        frame, head = round(side * dice.uniform(0.3, 1.5)), round(side * dice.uniform(1, 3))
        left, top, right, bottom = (dice.choice([0, dice.randint(0, 400)]) for _ in range(4))
        size = (
            left + board.width + 2 * frame + right,
            top + head + board.height + 2 * frame + bottom,
        )
        picture = Image.linear_gradient("L").resize(size).convert("RGB")
        picture = Image.blend(picture, Image.new("RGB", size, _colour(dice, 0.5, 0.6)), 0.8)
        pen, font = ImageDraw.Draw(picture), ImageFont.load_default(dice.randint(11, 20))
        for line in range(dice.randint(0, 40)):
            words = " ".join(str(dice.getrandbits(dice.randint(3, 24))) for _ in range(9))
            pen.text((10, 22 * line), words, "black", font)
        pen.rectangle((left, top, size[0] - right, size[1] - bottom), self.window)
        title = ImageFont.load_default(max(8, 0.7 * head))
        pen.text((left + frame, top + frame / 2), "099   12", self.inks[1], title)
        corner = left + frame, top + frame + head
        picture.paste(board, corner)
        return picture, corner


def as_sent(picture, scale=1.0, quality=None, form="PNG"):
    """The bytes of the picture, after a chat has scaled and compressed it."""
    size = round(picture.width * scale), round(picture.height * scale)
    data = io.BytesIO()
    options = {"quality": quality} if quality else {"compress_level": 1}
    form = "JPEG" if quality and form == "PNG" else form
    picture.resize(size, Image.Resampling.BICUBIC).save(data, form, **options)
    return data.getvalue()

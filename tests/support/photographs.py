"""Games in play, drawn in made-up skins and sent through a chat."""

from itertools import product
from random import Random

from PIL import ImageDraw

from minesweeper import Game, InputError, Position, analyze, generate
from tests.support.skins import Skin, as_sent, font_files

LEVELS = ("beginner", "beginner", "intermediate", "expert", "expert", "20x14/45")


def position_in_play(dice, level=None):
    """Its rows, with some of the provable mines flagged."""
    board = generate(level or dice.choice(LEVELS), seed=dice.getrandbits(30))
    game, flagging = Game(board), dice.choice([0, 0.5, 1])
    game.reveal(*board.start)
    for _ in range(dice.randrange(2 + board.width // 2)):
        before, found = game.copy(), analyze(game.position)
        for cell in sorted(found.safe):
            if dice.random() < 0.6:
                game.reveal(*cell)
        if game.status != "playing":
            game = before
    for cell in sorted(analyze(game.position).mines):
        if dice.random() < flagging:
            game.flag(*cell)
    return str(game.position).split()[1:]


def photograph(seed, fonts=None):
    """A picture's bytes, the rows that it shows, and how it was made."""
    dice = Random(f"photograph {seed}")
    skin = Skin(dice, font_files(held_out=True) if fonts is None else fonts)
    rows = position_in_play(dice)
    side = dice.choice([16, 20, 24, 30, 36, 48] + [90] * (len(rows[0]) < 10))
    scale = max(13 / side, dice.choice([1, 1, 1, dice.uniform(0.4, 1.5)]))
    quality = dice.choice([None, None, 90, 75, 50])
    data = as_sent(skin.screen(rows, side)[0], scale, quality)
    return data, rows, f"{skin.style}, {side * scale:.0f} px, quality {quality}"


def crop(seed, fonts=None, with_rim=False):
    """Like `photograph`, for a part with numbers: its bytes, its rows, and its cut sides.

    `with_rim` adds to the rows the lines that the cut runs through.
    """
    dice = Random(f"crop {seed}")
    skin = Skin(dice, font_files(held_out=True) if fonts is None else fonts)
    side, is_across = dice.choice([20, 24, 30, 36, 48]), dice.random() < 0.5
    while True:
        rows = position_in_play(dice)
        width, height = len(rows[0]), len(rows)
        columns, lines = dice.randint(5, min(12, width)), dice.randint(5, min(12, height))
        x, y = dice.randint(0, width - columns), dice.randint(0, height - lines)
        part = [row[x : x + columns] for row in rows[y : y + lines]]
        signs = "".join(part)
        if part != rows and sum(map(signs.count, "12345678")) >= 8 and "H" in signs:
            break
    picture, (left, top) = skin.screen(rows, side)
    is_cut = {"left": x > 0, "top": y > 0, "right": x + columns < width}
    is_cut["bottom"] = y + lines < height

    def more(name):
        if not is_cut[name]:
            return side * dice.uniform(0, 0.9)
        return side * dice.uniform(0.1, 0.8) if is_across else 0

    box = (
        max(0, left + side * x - more("left")),
        max(0, top + side * y - more("top")),
        min(picture.width, left + side * (x + columns) + more("right")),
        min(picture.height, top + side * (y + lines) + more("bottom")),
    )
    data = as_sent(picture.crop(box), quality=dice.choice([None, None, 90, 75]))
    if with_rim and is_across:
        part = [row[max(0, x - 1) : x + columns + 1] for row in rows[max(0, y - 1) : y + lines + 1]]
    return data, part, {name for name in is_cut if is_cut[name]}


def unproven_safe_cells(data, rows, cut):
    """Those that a crop's reading calls safe, and its true rows and sides do not."""
    from minesweeper.formats.screenshots.reading import read_screenshot

    read = read_screenshot(data).position
    truth = Position.from_rows(rows, None).with_open_sides(cut)
    safe = analyze(read).safe
    if read[:2] != truth[:2]:
        return safe  # Its cells have other names, so none is vouched for.
    return {(x, y) for x, y in safe - analyze(truth).safe if rows[y - 1][x - 1] in "HF"}


def with_a_button(seed, fonts=None):
    """A whole board with a phone's round button over some of its cells, and its rows."""
    dice = Random(f"button {seed}")
    skin = Skin(dice, font_files(held_out=True) if fonts is None else fonts)
    rows, side = position_in_play(dice, "intermediate"), 36
    picture, (left, top) = skin.screen(rows, side)
    x, y = left + side * dice.uniform(2, 14), top + side * dice.uniform(2, 14)
    pen, radius = ImageDraw.Draw(picture), side * dice.uniform(0.8, 1.5)
    pen.circle((x, y), radius, dice.choice(["#6200ee", "#ff5722", "#009688", "#202020"]))
    pen.regular_polygon((x, y, radius / 3), 3, 30, "white")
    return as_sent(picture), rows


def outcome(data, rows, cut=frozenset()):
    """ "right", "part", "refused" or "wrong", and the reason.

    A part lacks some lines at open sides, or leaves a whole board's side open. A flag, or any
    other cell of a part, may be read as hidden.
    """
    from minesweeper.formats.screenshots.reading import read_screenshot

    try:
        position, doubts = read_screenshot(data)
    except InputError as error:
        return "refused", str(error)
    if doubts:
        return "refused", f"{len(doubts)} in doubt, first {min(doubts)}"
    read, sides = str(position.cells_alone()).split()[1:], set(position.open_sides)
    spare_x, spare_y = len(rows[0]) - len(read[0]), len(rows) - len(read)
    for x, y in product(range(spare_x + 1), range(spare_y + 1)):
        lost = {"left": x, "top": y, "right": spare_x - x, "bottom": spare_y - y}
        window = "".join(row[x : x + len(read[0])] for row in rows[y : y + len(read)])
        slips = {(a, b) for a, b in zip("".join(read), window, strict=True) if a != b}
        is_true = all(a == "H" for a, _ in slips)
        if is_true and sides >= cut | {name for name in lost if lost[name]}:
            is_all = not (spare_x or spare_y) and slips <= {("H", "F")}
            return "right" if is_all and (cut or not sides) else "part", " ".join(sorted(sides))
    return "wrong", f"{'/'.join(read)}, open {sorted(sides)}; for {'/'.join(rows)}, {sorted(cut)}"


def crop_outcome(seed, fonts=None):
    """With whether it calls a cell safe that is not. A line that is cut may be read, if truly."""
    made = crop(seed, fonts)
    result, _ = outcome(*made)
    if result == "wrong" and outcome(*crop(seed, fonts, with_rim=True))[0] != "wrong":
        result = "right"
    return result, result == "wrong" and bool(unproven_safe_cells(*made))

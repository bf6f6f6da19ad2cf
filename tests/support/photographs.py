"""Games in play, drawn in made-up skins and sent through a chat."""

from random import Random

from minesweeper import Game, InputError, analyze, generate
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


def outcome(data, rows):
    """ "right", "refused" or "wrong", and the reason. A flag may be read as hidden."""
    from minesweeper.formats.screenshots.reading import read_screenshot

    try:
        position, doubts = read_screenshot(data)
    except InputError as error:
        return "refused", str(error)
    read = str(position).split()[1:]
    if (len(read[0]), len(read)) != (len(rows[0]), len(rows)):
        slips = f"{len(read[0])}x{len(read)} for {len(rows[0])}x{len(rows)}"
    else:
        pairs = zip("".join(read), "".join(rows), strict=True)
        slips = " ".join(f"{b}>{a}" for a, b in pairs if a != b and (a, b) != ("H", "F"))
    if doubts:
        return "refused", f"{len(doubts)} in doubt, first {doubts[0]}; {slips[:60]}"
    return ("wrong", slips[:60]) if slips else ("right", "")

"""Grids in the surroundings that chats and forums give them."""

from string import ascii_uppercase

from minesweeper import Game, generate

NAMES = ["bob: ", "<ann> ", "[12:03] max99: ", "Player 1: ", "Zoë:", "(me) 12:03:44 sam: "]
NAMES += ["[25/12/2026, 10:11:12] Ann: ", "I am stuck on this " * 6 + "one: "]
BULLETS = ["- ", "({}) ", "r{} ", "Row {}: ", "y={} ", "[{}] "]
# These may well be refused, but must not cost a row.
BEFORE = ["bob ", "bob-", "~", "board=", "Try this one ", "Player 2 ", "🤔 ", "and so on " * 9]
AFTER = ["!", "help", "   Mines left: 7", "   Time: 33", "<br>", " \\"]
COMMENTS = [
    "  <- start here",
    " // odd",
    " (this one)",
    " what now?",
    "  # note",
    " 3 mines here",
    " ← look",
]
TITLES = [
    "Help me",
    "What now?",
    "Day 12",
    "Hmm...",
    "** Board **",
    "2024 champion",
    "Is it 50/50?",
    "So... any idea",
]


def random_game(dice):
    width, height = dice.randint(3, 14), dice.randint(3, 12)
    level = f"{width}x{height}/{dice.randint(2, max(2, width * height // 4))}"
    game = Game(generate(level, seed=dice.getrandbits(32), no_guess=False))
    game.reveal(*game.board.start)
    return game if game.status == "playing" else random_game(dice)


def board_rows(board, dice):
    rows, signs = (
        str(board).replace("S", ".").split(),
        dice.choice([".........", "000000000", "012345678", ".12345678"]),
    )
    return [
        [
            char if char == "*" else signs[board.numbers[board.grid.index(x, y)]]
            for x, char in enumerate(row, 1)
        ]
        for y, row in enumerate(rows, 1)
    ]


def position_rows(position, dice):
    table = str.maketrans("H0", dice.choice(["H0", "x0", "?0", "#0", "U0", ".0", "x.", "H."]))
    return [list(row.translate(table)) for row in str(position).split()[1:]]


def _labels(count, dice):
    first = dice.choice([0, 1, 1])
    labels = dice.choice(
        [[str(n) for n in range(first, first + count)]] * 3
        + [[f"{n + 1:02}" for n in range(count)], list(ascii_uppercase[:count])]
    )
    return labels[:: dice.choice([1, 1, -1])]


def dressed(rows, dice, dresses=None):
    dresses = set(dresses or dice.sample([*DRESSES, "before", "after"], dice.randint(1, 3)))
    gap = " | " if "table" in dresses else dice.choice(["", " "])
    lines = [gap.join(row) for row in rows]
    if "boxed" in dresses and "table" not in dresses:
        lines = [gap.join(f"[{cell}]" for cell in row) for row in rows]
    if "bullets" in dresses and dresses.isdisjoint(["left", "above", "below"]):
        bullet = dice.choice(BULLETS)
        lines = [bullet.format(n) + line for n, line in enumerate(lines, 1)]
    if "folded" in dresses:
        lines = [
            (" / " if gap else " ").join(
                "".join(row) if "|" in gap else line for row, line in zip(rows, lines, strict=True)
            )
        ]
        dresses -= {"left", "right", "above", "below", "table"}
    labels = _labels(len(lines), dice)
    if "left" in dresses:
        after = gap if "table" in dresses else dice.choice([" ", " | ", ": "])
        lines = [f"{label:>2}{after}{line}" for label, line in zip(labels, lines, strict=True)]
    if "right" in dresses:
        lines = [f"{line}{gap or ' '}{label}" for label, line in zip(labels, lines, strict=True)]
    ruler = gap.join(str(n if gap else n % 10) for n in range(1, len(rows[0]) + 1))
    if "left" in dresses:
        ruler = f"   {ruler}"
    if "above" in dresses:
        lines.insert(0, ruler)
    if "below" in dresses:
        lines.append(ruler)
    if dresses & {"frame", "table"}:
        rule = f"+{'-' * len(lines[0])}+"
        lines = [rule, *(f"| {line} |" for line in lines), rule]
    if "quoted" in dresses:
        lines = [
            dice.choice(["> {}"] if len(rows) % 2 else ['"{}"']).format(line) for line in lines
        ]
    return "\n".join(_with_words(lines, dice, dresses))


def _with_words(lines, dice, dresses):
    if "before" in dresses:
        lines[0] = dice.choice(BEFORE) + lines[0]
    if "after" in dresses:
        lines[dice.choice([0, -1])] += dice.choice(AFTER)
    if "name" in dresses:
        lines[0] = dice.choice(NAMES) + lines[0]
    if "comment" in dresses:
        lines[dice.randrange(len(lines))] += dice.choice(COMMENTS)
    title, footer = dice.choice(TITLES), dice.choice(TITLES)
    if "title" in dresses:
        lines.insert(0, title)
    if "footer" in dresses:
        lines.append(footer)
    return lines


DRESSES = [
    "name",
    "comment",
    "title",
    "footer",
    "quoted",
    "frame",
    "table",
    "folded",
    "left",
    "right",
    "above",
    "below",
    "boxed",
    "bullets",
]

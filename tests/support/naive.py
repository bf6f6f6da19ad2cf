"""The rules and the logic, written as plainly as possible, to hold the real ones against."""

from itertools import combinations

SHAPES = ("square", "hex", "torus", "knight")


def neighbours(cell, width, height, shape="square"):
    x, y = cell
    if shape == "hex":
        aside = x - 1 if y % 2 else x + 1
        around = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1), (aside, y - 1), (aside, y + 1)}
    elif shape == "knight":
        near = range(-2, 3)
        around = {(x + dx, y + dy) for dx in near for dy in near if abs(dx * dy) == 2}
    elif shape == "cross":  # Only the tests have it.
        around = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
    else:
        around = {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)} - {cell}
    if shape in ("torus", "cross"):
        return {((a - 1) % width + 1, (b - 1) % height + 1) for a, b in around}
    return {(a, b) for a, b in around if 1 <= a <= width and 1 <= b <= height}


def around(cell, board):
    """On a board or a position."""
    return neighbours(cell, board.width, board.height, board.shape)


def all_cells(width, height):
    return [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]


class NaiveGame:
    def __init__(self, board):
        self.size, self.mines = (board.width, board.height), set(board.mines)
        self.shape = board.shape
        self.opened, self.flags, self.past = set(), set(), []

    def around(self, cell):
        return neighbours(cell, *self.size, self.shape)

    def number(self, cell):
        return len(self.around(cell) & self.mines)

    @property
    def status(self):
        if self.opened & self.mines:
            return "lost"
        done = len(self.opened) + len(self.mines) == self.size[0] * self.size[1]
        return "won" if done else "playing"

    def move(self, name, cell):
        before = set(self.opened), set(self.flags)
        if self.status == "playing":
            getattr(self, name)(cell)
        if before != (self.opened, self.flags):
            self.past.append(before)

    def undo(self):
        if self.past:
            self.opened, self.flags = self.past.pop()

    def reveal(self, cell):
        todo = [cell]
        while todo:
            cell = todo.pop()
            if cell not in self.opened and cell not in self.flags:
                self.opened.add(cell)
                if cell not in self.mines and not self.number(cell):
                    todo += self.around(cell)

    def flag(self, cell):
        if cell not in self.opened:
            self.flags ^= {cell}

    def chord(self, cell):
        if cell in self.opened and self.number(cell) == len(self.around(cell) & self.flags):
            for other in self.around(cell):
                self.reveal(other)

    def flag_chord(self, cell):
        if cell in self.opened and self.number(cell) == len(self.around(cell) - self.opened):
            self.flags |= self.around(cell) - self.opened

    def letter(self, cell):
        if cell in self.opened:
            return "?" if cell in self.mines else str(self.number(cell))
        return "F" if cell in self.flags else "H"


def three_bv(board):
    game, digs = NaiveGame(board), 0
    safe = [cell for cell in all_cells(*game.size) if cell not in game.mines]
    for cell in sorted(safe, key=game.number):
        digs += cell not in game.opened
        game.reveal(cell)
    return digs


def letters(position):
    rows = str(position).split("\n")[-position.height :]
    return {(x, y): rows[y - 1][x - 1] for x, y in all_cells(position.width, position.height)}


def layouts(position, numbers=None, count=True):
    """Every set of mines that fits. `numbers` limits which open cells are believed."""
    seen = letters(position)
    shown = {cell for cell, letter in seen.items() if letter == "?"}
    hidden = [cell for cell, letter in seen.items() if letter in "HF"]
    believed = [c for c in seen if seen[c].isdigit()] if numbers is None else numbers
    clues = [(around(c, position), int(seen[c])) for c in believed]
    sizes = [position.mines - len(shown)] if count else range(len(hidden) + 1)
    return [
        mines
        for size in sizes
        if size >= 0
        for mines in (shown.union(chosen) for chosen in combinations(hidden, size))
        if all(len(cells & mines) == number for cells, number in clues)
    ]


def clears(board, pairs):
    """Whether one number at a time, or two, clear the board from its start."""
    game = NaiveGame(board)
    game.reveal(board.start)
    return plays_out(game, set(), pairs)


def position_text(game):
    width, height = game.size
    rows = ("".join(game.letter((x + 1, y + 1)) for x in range(width)) for y in range(height))
    head = [] if game.shape == "square" else [f"shape: {game.shape}"]
    return "\n".join([*head, f"{width}x{height}x{len(game.mines)}", *rows])


def plays_out(game, found, pairs):
    """It adds the mines that it finds to `found`."""
    while game.status == "playing" and found != game.mines:
        clues = [
            (unknown, game.number(cell) - len(game.around(cell) & found))
            for cell in game.opened
            if (unknown := game.around(cell) - game.opened - found)
        ]
        safe = {cell for cells, need in clues if need == 0 for cell in cells}
        mines = {cell for cells, need in clues if need == len(cells) for cell in cells}
        for a, need_a in clues if pairs and not (safe or mines) else ():
            for b, need_b in clues:
                if need_a - need_b == len(a - b):
                    mines |= a - b
                    safe |= b - a
        if not (safe or mines):
            return False
        found |= mines
        for cell in safe:
            game.reveal(cell)
    return game.status != "lost"

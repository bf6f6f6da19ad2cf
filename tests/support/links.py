"""Writers of other programs' links, sets and zip files, for the tests to read back."""

from io import BytesIO
from itertools import groupby
from string import ascii_letters, ascii_lowercase, digits
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.naive import all_cells

LLAMA = "https://llamasweeper.com/#/game/board-editor?"
ZINI = "https://pttacgfans.github.io/Minesweeper-ZiNi-Calculator/?"
JS = "https://davidnhill.github.io/JSMinesweeper/index.html?"
_SLICES = "abcdefghij klmnopq rstuv wxyzA BCDE FGH IJK L M NOPQ RSTUVWXYZ0 12345678 9"
_RUNS = dict(zip("012345678IHFO", _SLICES.split(), strict=True))


def board_query(board):
    pad = len(str(max(board.width, board.height)))
    levels = {(9, 9): "1", (16, 16): "2", (30, 16): "3"}
    size = levels.get((board.width, board.height), f"{board.width:0{pad}}{board.height:0{pad}}")
    cells = sorted(all_cells(board.width, board.height), key=lambda cell: cell[::-1])
    bits = "".join("1" if cell in board.mines else "0" for cell in cells)
    fives = (bits[at : at + 5].ljust(5, "0") for at in range(0, len(bits), 5))
    return f"b={size}&m=" + "".join((digits + ascii_lowercase)[int(five, 2)] for five in fives)


def _written(number, alphabet):
    if not number:
        return ""
    return _written(number // len(alphabet), alphabet) + alphabet[number % len(alphabet)]


def position_query(position, flag="F"):
    """With `flag` as I the flags become hidden mines. With O the numbers go on counting them."""
    level, *rows = str(position).replace("?", "H").split()
    cells = []
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            block = "".join(near[max(0, x - 1) : x + 2] for near in rows[max(0, y - 1) : y + 2])
            if sign.isdigit() and flag != "O":
                sign = str(int(sign) - block.count("F"))
            cells.append(sign.replace("F", flag))
    if any(cell.startswith("-") for cell in cells):
        return position_query(position, "O")
    head = zip(position[:3], (2, 2, 4), strict=True)
    code = "".join(_written(n, ascii_letters + digits).rjust(size, "a") for n, size in head)
    for cell, run in groupby(cells):
        letters, length = _RUNS[cell], len(list(run))
        code += letters * length if len(letters) == 1 else _written(length, letters)
    return f"board={level}&analysis={code}"


def evfs(games, checksum=32):
    entries = (
        name.encode() + b"\0" + len(game).to_bytes(4) + game + bytes(checksum)
        for name, game in games.items()
    )
    return b"\0" + checksum.to_bytes(2) + b"".join(entries)


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()

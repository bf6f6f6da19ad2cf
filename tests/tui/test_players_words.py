"""No word of the file format reaches a player."""

import re

import pytest

from minesweeper import Board
from minesweeper.coach.summary import move_name
from minesweeper.engine.level import Kind
from minesweeper.errors import InputError
from minesweeper.formats.replays.evf import write_evf
from minesweeper.formats.replays.record_json import check_record, write_record
from minesweeper.records.record import Entry, Flaw, Move, Origin, Record
from minesweeper.records.timeline import EFFECTS
from tests.support.commands import ROOT, SMALL, run
from tests.support.stores import import_records

# The others, such as "dig" and "undo", are the players' words too.
FORMAT_WORDS = [word for word in (*Move, *Flaw) if "-" in word] + [Move.UNCOVER]
CELLS = {Move.START: (1, 1), Move.FLAG: (4, 4), Move.QUESTION: (5, 4), Move.UNCOVER: (4, 3)}
CELLS |= {Move.DIG: (5, 3)}


def leaked(text):
    return re.findall("|".join(FORMAT_WORDS), text, re.IGNORECASE)


def with_every_move(slowest):
    entries, ms = [], 0
    for move in Move:
        ms += 9000 if move == slowest else 100
        has_cell = EFFECTS[move].cells == 1 or move in CELLS
        entries.append(Entry(ms, move, (CELLS.get(move, (1, 1)),) if has_cell else ()))
    board = Board.parse(SMALL)
    started = "2026-01-01T00:00:00Z"
    return Record(
        board.level, Kind.SAFE, Origin.IMPORTED, started, entries, board, flaw=Flaw.KNOWN_BOARD
    )


def test_every_move_has_a_name_in_the_players_words():
    assert not leaked(" ".join(move_name(Entry(0, move)) for move in Move))


def test_no_screen_shows_one(player, store):
    import_records(store, with_every_move(Move.MISS_CHORD))
    menu = player()
    seen = [menu.text, menu.click_on("Records"), menu.press("enter"), menu.press("enter home")]
    seen += [menu.press("right") for _ in Move]
    seen += [menu.press(keys) for keys in ("g", "g", "tab", "?", "esc end", "y")]
    assert "Next, after" in str(seen) and "known board" in seen[-1]
    assert not leaked(str(seen))


@pytest.mark.parametrize("move", [word for word in FORMAT_WORDS if isinstance(word, Move)])
def test_no_review_or_refusal_has_one(move, file_with):
    record = with_every_move(move)
    said = [run("review", file_with(write_record(record))).out]
    broken = record._replace(entries=[Entry(0, move, ((1, 1), (99, 99)))])
    for refuse, refused in ((write_evf, record), (check_record, broken)):
        with pytest.raises(InputError) as error:
            refuse(refused)
        said.append(str(error.value))
    assert not leaked(str(said))


@pytest.mark.parametrize("page", ["playing.md", "records.md", "text.md", "minesweeper.1"])
def test_no_manual_for_players_has_one(page):
    assert not leaked((ROOT / "docs" / page).read_text("utf-8").replace("\\-", "-"))

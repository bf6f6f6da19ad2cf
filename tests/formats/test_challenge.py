import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import Board, InputError, generate
from minesweeper.engine.show import OPEN
from minesweeper.formats.challenge import is_challenge, read_challenge, write_challenge
from minesweeper.records.pace import ghost_of
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.timeline import Timeline
from tests.support.commands import run
from tests.support.naive import SHAPES, all_cells
from tests.support.sessions import given as given_game
from tests.support.sessions import win

RELEASED = (
    "minesweeper-race:4xozoowdrlp2iq2g2xsg7tsxwsomj3ztkrwu7mfg744"
    "kdukgsnowq75t3gnngnoi52nfpaatiy5d6qjrxoxku24dfrtk4wkw"
)


def won(board):
    entries = [Entry(0, Move.START, (board.start,))]
    timeline = Timeline(Record(board.level, "normal", Origin.CHOSEN, "", entries, board))
    for cell in all_cells(board.width, board.height):
        if cell not in board.mines and timeline.game.at(*cell) not in OPEN:
            entries.append(Entry(len(entries) ** 2, Move.DIG, (cell,)))
            timeline.advance()
    return timeline.record


EXPERT = won(generate("expert", seed=1))
LINE = write_challenge(EXPERT, "Ann")


@pytest.mark.parametrize("shape", SHAPES)
def test_it_holds_the_board_the_time_and_the_pace_in_300_characters(shape):
    record = won(generate("expert", seed=2, shape=shape))
    line = write_challenge(record, "😀" * 16)
    board, ghost = read_challenge(line)
    assert len(line) <= 300 and re.fullmatch("minesweeper-race:[a-z2-7]+", line)
    assert (board, ghost.name, ghost.result) == (record.board, "😀" * 16, "won")
    true = ghost_of(record)
    assert (ghost.times[-1], ghost.opened[-1]) == (true.times[-1], true.opened[-1])
    ends = [true.times[-1] * span // 32 for span in range(33)]
    assert max(abs(ghost.opened_at(ms) - true.opened_at(ms)) for ms in ends) <= 3


def test_a_released_line_keeps_its_meaning():
    board, ghost = read_challenge(RELEASED)
    assert (board, ghost.name, ghost.times[-1]) == (Board.parse("S..\n...\n.*.\n"), "Ann", 4)


def test_two_on_one_board_share_nothing_to_the_eye():
    other = write_challenge(EXPERT, "Amy")
    assert sum(a == b for a, b in zip(LINE[17:], other[17:], strict=True)) < 20


@pytest.mark.parametrize("width", [9, 12, 40, 72])
@pytest.mark.parametrize("lead", ["", "> ", ">> ", "&gt; ", "[12:05] <ann> ", "| ", "\u200b"])
@pytest.mark.parametrize("change", [str, str.upper])
def test_it_survives_a_chat(width, lead, change):
    wrapped = "\r\n".join(lead + change(line) for line in textwrap.wrap(LINE, width))
    text = f"Ann wrote: beat this!\n```\n{wrapped}\n```\ngood luck 2 you: Ann"
    assert read_challenge(text) == read_challenge(LINE)


@given(st.integers(17, len(LINE) - 1), st.sampled_from(["", "a", "7", "aa", "0", None]))
def test_a_damaged_one_is_refused(place, new):
    damaged = LINE[:place] if new is None else LINE[:place] + new + LINE[place + 1 :]
    if not damaged.startswith(LINE):
        with pytest.raises(InputError, match="damaged"):
            read_challenge(damaged)


def test_two_different_ones_are_refused_and_talk_is_none():
    assert read_challenge(f"> {LINE}\n{LINE}")
    with pytest.raises(InputError, match="more than one"):
        read_challenge(f"> {LINE}\n{write_challenge(EXPERT, 'Bo')}")
    assert not is_challenge("Minesweeper Expert race: won in 40 s")


def test_help_is_declared():
    hinted = EXPERT._replace(entries=[EXPERT.entries[0], Entry(0, Move.HINT), *EXPERT.entries[1:]])
    assert read_challenge(write_challenge(hinted, "")).ghost.had_help
    assert not read_challenge(LINE).ghost.had_help


def test_export_names_only_whom_it_is_told_to(store):
    win(given_game(store), 1500)
    store.close()
    for options, name in ((), "A friend"), (("--name", " Bo  B "), "Bo B"):
        (line,) = run("export", "last", "--format", "challenge", *options).out.splitlines()
        assert read_challenge(line).ghost.name == name
    assert "--format challenge" in run("export", "last", "--name", "Bo", status=2).err
    assert "can't be shown" in run("export", "1", "--name", "\x1b[2J", status=2).err


@pytest.mark.parametrize("command", ["convert", "analyze", "review"])
def test_other_commands_say_what_takes_it(command):
    assert "play --ghost" in run(command, LINE, status=2).err

import pytest

from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.training.study import study
from tests.support.pupils import moves_of

PACE = 400


@pytest.mark.parametrize(
    ("flags", "thought"), [(0, 3000), (1, 3000 - PACE), (3, 3000 - 3 * PACE), (9, 3000 / 4)]
)
def test_each_flag_takes_one_usual_move_off_the_time_of_a_dig(flags, thought):
    """Each dig takes `PACE`, but for the first that needs two numbers: it takes three seconds."""
    board, moves = moves_of(0)
    entries = [Entry(0, Move.DIG, (board.start,))]
    for cell, technique, mine in moves:
        ms = entries[-1].ms
        if technique != Technique.ONE_NUMBER:
            entries += [Entry(ms, Move.FLAG, (mine,))] * flags
            entries.append(Entry(ms + 3000, Move.DIG, (cell,)))
            break
        entries.append(Entry(ms + PACE, Move.DIG, (cell,)))
    found = study(Record(board.level, "hard", Origin.DEALT, "", entries, board))
    timed = [stats.times for (name, _), stats in found.tallies.items() if name == technique]
    assert timed == [[thought]]

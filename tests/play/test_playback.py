import pytest

from minesweeper.play.playback import Playback
from tests.support.sessions import given


@pytest.fixture
def playback(store, time):
    """Its moves fall at 0, 2, 3 and 7 seconds."""
    session = given(store)
    session.attend(True)
    for seconds, cell in ((2, (5, 3)), (1, (5, 3)), (4, (5, 4))):
        time.wait(seconds)
        session.dig(cell)
    return Playback(session.record)


def after(playback, time, seconds):
    time.wait(seconds)
    playback.advance()
    return playback.timeline.step, playback.stopwatch.ms, playback.stopwatch.running


def test_a_replay_keeps_the_pace_of_its_game_and_stops_at_the_end(playback, time):
    assert playback.timeline.step == 0
    assert after(playback, time, 1.5) == (1, 1500, True)
    assert after(playback, time, 0.5) == (2, 2000, True)
    playback.toggle()
    assert after(playback, time, 60) == (2, 2000, False)
    playback.toggle()
    playback.stopwatch.set_speed(2)
    assert after(playback, time, 1) == (3, 4000, True)
    assert after(playback, time, 60) == (4, 7000, False)
    playback.toggle()
    assert (playback.timeline.step, playback.stopwatch.running) == (0, True)


def test_seeking_stops_the_replay_within_the_game(playback, time):
    for step, state in ((2, (2, 2000)), (9, (4, 7000)), (-1, (0, 0))):
        playback.seek(step)
        assert after(playback, time, 5) == (*state, False)

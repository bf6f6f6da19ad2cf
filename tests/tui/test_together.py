"""Challenges, the lobby and both modes, as a player sees them."""

import re
from contextlib import ExitStack

import pytest

from minesweeper import Board
from minesweeper.engine.level import Kind
from minesweeper.formats.challenge import read_challenge, write_challenge
from minesweeper.formats.replays.record_json import write_record
from minesweeper.play import start
from minesweeper.storage.store import Store
from minesweeper.tui.places import Joining
from minesweeper.tui.terminal.drops import with_drops
from minesweeper.tui.terminal.events import Key, Paste
from tests.support.commands import run
from tests.support.friends import Friends, Relay, invite_in
from tests.support.sessions import given, win

WALLED = Board.parse("S......\n.......\n*.*.*.*\n.......\n")
SAFE = [(2, 3), (4, 3), (6, 3), *((x, 4) for x in range(1, 8))]


@pytest.fixture
def anns_game(tmp_path):
    store = Store(str(tmp_path / "ann"))
    record = win(given(store), 5000).record
    store.close()
    return record._replace(entries=[e._replace(ms=5000 if e.ms else 0) for e in record.entries])


def race_it(game, time, seconds):
    time.wait(3)
    game.press("up")
    time.wait(seconds)
    game.dig(5, 3)
    return game.dig(5, 4)


def test_a_pasted_challenge_is_raced_and_answered(player, time, anns_game):
    game = player()
    assert "starts in 3" in game.send(Paste(f"> {write_challenge(anns_game, 'Ann')}\n"))
    assert "You beat Ann by 2.5 s. Y gives a line to send back." in race_it(game, time, 2.5)
    game.press("y n")
    game.type("Bo")
    game.press("enter")
    answer = game.display.clipboard
    assert read_challenge(answer).ghost.name == "Bo"
    game.press("esc esc")
    assert "You tied with Bo." in game.send(Paste(answer)) and "starts in" not in game.text
    assert "Beginner" in game.press("enter")
    game.send(Paste(answer))
    assert "starts in 3" in game.click_on("Race it")


def test_a_slower_player_is_told_so_and_has_the_line_on_quitting(player, time, anns_game):
    game = player()
    game.send(Paste(write_challenge(anns_game, "Ann")))
    assert "Ann beat you by 1.0 s." in race_it(game, time, 6)
    game.press("q")
    assert read_challenge(game.app.parting_words).ghost.times[-1] == 6000


def test_a_dropped_game_offers_a_race_before_it_shows_the_board(player, anns_game, file_with):
    game = player()
    text = game.send(Paste(file_with(write_record(anns_game))))
    assert "Race it" in text and "Mines" not in text
    assert "starts in 3" in game.press("enter")


def test_a_line_is_a_paste_in_a_terminal_that_marks_none():
    line = "minesweeper join 10.0.0.2:24680/ABC"
    assert list(with_drops([Key("space" if c == " " else c) for c in line])) == [Paste(line)]


class Seat:
    """A player on a fake display, as a guest of `friends`."""

    def __init__(self, game, friends):
        self.game, self.friends = game, friends
        game.app.open(Joining(friends.room.invite.line, "Bo"))
        while not game.screen.party.guest.table:
            self.sync()
        self.sync()

    def sync(self, seconds=0):
        for _ in range(5):
            self.game.app.render()
            self.game.app.listener()
            self.friends.settle(seconds / 5, turns=2)
        self.game.app.render()
        return self.game.text

    def wait_for(self, words):
        for _ in range(2000):
            if words in self.sync():
                break
        assert words in self.game.text

    def begin(self):
        self.friends.room.begin(WALLED, Kind.NORMAL)
        self.wait_for("starts in 3")
        self.sync(3.1)


def test_co_op_shows_cursors_points_and_who_dug_a_mine_and_why(player, time):
    with Friends(time, Board.parse("S....\n.....\n...*.\n...*.\n")) as friends:
        game = player(colours=0)
        seat = Seat(game, friends)
        assert "Waiting for Ann to start" in game.text
        friends.room.begin(friends.board, Kind.NORMAL)
        seat.wait_for("starts in 3")
        assert "Lives 3 of 3 A Ann B Bo" in seat.sync(3.1) and "(1,1)" in game.text
        friends.parties["Ann"].guest.cursor = friends.board.grid.index(3, 3)
        seat.wait_for("2A")
        friends["Ann"].point((5, 4))
        seat.wait_for("Ann points at (5,4).")
        friends["Ann"].dig((4, 3))
        seat.wait_for("Ann dug a mine at (4,3). The ")
        assert "Lives 2 of 3" in game.text and "so (4,3) is a mine" in game.text
        assert "That is off in co-op." in game.press("u")
        game.press("?")
        friends["Ann"].dig((5, 3))
        seat.sync(2)
        game.press("esc")
        game.dig(5, 4)
        seat.wait_for("You cleared it together")
        assert "Ann 50% B Bo 50%" in game.text
        game.press("r")
        assert "Leave the lobby first." in game.press("t")
        seat.begin()  # A new round takes the player out of the replay.
        assert "Lives 3 of 3" in game.text and len(game.app.screens) == 3


def test_a_guest_is_told_that_the_host_has_left_and_keeps_the_game(player, time):
    with Friends(time, WALLED, "race") as friends:
        seat = Seat(game := player(), friends)
        seat.begin()
        game.dig(*SAFE[0])
        assert "That is off in a race." in game.press("i")
        friends.parties.pop("Ann").close()
        seat.wait_for("The host has left. Your game so far is kept")
    assert "62% away" not in game.text and "% away" in game.text
    assert "Rematch" in game.press("?") and "Lobby (Q quits)" in game.text
    assert "Continue" in game.press("esc esc esc")
    assert start.resumed_game(game.store).game.opened == 15


def test_a_racer_hears_of_the_winner_and_has_no_win_rate(player, time):
    with Friends(time, WALLED, "race") as friends:
        seat = Seat(game := player(), friends)
        seat.begin()
        for cell in SAFE:
            friends["Ann"].dig(cell)
        seat.wait_for("Ann has won. Play on for your place.")
        seat.sync(1)
        for cell in SAFE:
            game.dig(*cell)
        seat.wait_for("Ann was never behind Bo.")
        game.press("q")
    assert re.search(r"race +1 +- +- ", run("stats").out)


def test_a_race_that_is_left_from_the_lobby_keeps_its_whole_time(player, time):
    with Friends(time, WALLED, "race") as friends:
        seat = Seat(game := player(), friends)
        seat.begin()
        game.dig(*SAFE[0])
        game.press("esc")
        seat.sync(5)
        game.press("esc esc")
    assert start.resumed_game(game.store).stopwatch.ms >= 5000


def test_a_name_that_would_be_drawn_as_question_marks_is_refused(player):
    game = player()
    game.send(Paste("minesweeper join 127.0.0.1:9/K7M2QX9RTA"))
    game.send(Paste("扫雷"))
    assert "wide characters" in game.press("enter")


def test_the_name_is_asked_for_once_and_a_failure_leads_back(player, time):
    with Friends(time, WALLED) as friends:
        line = friends.room.invite.line
    game = player()
    assert "What should your friends call you" in game.send(Paste(line))
    game.type("Bo")
    game.press("enter")
    assert "Together" in game.wait_for("Nobody is hosting")
    assert "Calling" in game.send(Paste(line))


def test_bad_calls_are_refused_before_any_screen():
    assert "no invite" in run("join", "localhost", status=2).err
    assert "1 to 16" in run("host", "--name", "", status=2).err
    assert "damaged" in run("play", "--ghost", "minesweeper-race:abc", status=2).err


@pytest.fixture
def real(terminal, tmp_path):
    """Starts real programs, each with a folder of its own."""
    return lambda name, *arguments: terminal(
        *arguments, "--name", name, MINESWEEPER_HOME=str(tmp_path / name)
    )


def wait_for(programs, pattern):
    for program in programs:
        program.wait_until(
            lambda program=program: (
                [other.pump(0) for other in programs] and re.search(pattern, program.text)
            )
        )


@pytest.mark.parametrize(
    ("mode", "players"), [("race", 2), pytest.param("coop", 8, marks=pytest.mark.sweep)]
)
def test_real_programs_play_through_a_relay_that_delays_and_cuts(real, mode, players):
    options = "--mode", mode, "--board", WALLED.code, "--bind", "127.0.0.1", "--port", "0"
    host = real("Ann", "host", *options)
    port, code = invite_in(host.wait_for("Players, 1"))
    with ExitStack() as stack:
        relay = stack.enter_context(Relay(port, delay=0.1, piece=40))
        line = f"127.0.0.1:{relay.port}/{code.lower()}"
        everyone = [host, *(real(f"G{n}", "join", line) for n in range(1, players))]
        wait_for(everyone, f"Players, {players} of 8")
        host.press("enter")
        wait_for(everyone, r"\(1,1\).*Space dig")
        everyone[1].dig(*SAFE[0])
        relay.cut()
        wait_for(everyone, "62%" if mode == "race" else r"∙ \[?2\S? +∙")
        everyone[1].process.kill()
        wait_for([host], "away")
        everyone[1] = real("G1", "join", line)
        wait_for(everyone[1:2], "Space dig")
        relay.cut()
        for number, cell in enumerate(SAFE):
            for program in everyone if mode == "race" else [everyone[number % players]]:
                program.dig(*cell)
        wait_for(everyone, r"Score: \w+ 1" if mode == "race" else "cleared it together")
        everyone[1].press("n")
        wait_for([host], "G1 wants a rematch")
        assert relay.connections > players
        host.press("q q")  # It may not have heard yet that all have finished.
        assert host.finish() == 0
        wait_for(everyone[1:], "host has")
    everyone[1].press("q")
    assert everyone[1].finish() == 0


def test_a_join_that_fails_ends_with_its_cause(real):
    host = real("Ann", "host", "--bind", "127.0.0.1", "--port", "0")
    port, code = invite_in(host.wait_for("Players, 1"))
    guest = real("Bo", "join", f"127.0.0.1:{port}/WRONGCODE2")
    assert guest.finish() == 1 and b"That code is wrong" in guest.output
    rival = real("Cy", "host", "--bind", "127.0.0.1", "--port", str(port))
    assert rival.finish() == 1 and b"--port" in rival.output
    host.press("enter", then="Nobody else is here")
    host.press("enter", then="starts in")
    late = real("Di", "join", f"127.0.0.1:{port}/{code}")
    wait_for([host, late], "Di.*Space dig")
    host.press("q", then="leaves the others")
    host.press("q")
    assert host.finish() == 0

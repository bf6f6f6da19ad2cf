"""The mouse, as a player of the desktop game expects it."""

from functools import partial

import pytest

from minesweeper import generate
from minesweeper.engine.level import LEVELS, Kind
from minesweeper.formats.replays.mouse_events import MouseEvent, played
from minesweeper.play import start
from minesweeper.records.timeline import Timeline
from minesweeper.tui.places import Train
from minesweeper.tui.terminal.events import Button, Key, Mouse, Phase
from tests.support.naive import all_cells
from tests.support.sessions import given

MINE, SAFE, NUMBER = (4, 3), (5, 3), (5, 2)


def do(game, script, cell):
    """+l presses the left button, -r releases the right, and ~l drags."""
    phases = {"+": "press", "-": "release", "~": "drag"}
    buttons = {"l": "left", "r": "right", "m": "middle"}
    game.send(*(game.mouse(*cell, buttons[word[1]], phases[word[0]]) for word in script.split()))
    return [entry.move for entry in game.screen.session.record.entries[1:]]


def pressed(game):
    return {cell for cell in all_cells(5, 4) if game.cell(*cell)[1][1] == "pressed"}


def test_a_dig_happens_on_release_where_the_pointer_then_is(player):
    game = player(given)
    assert (do(game, "+l", MINE), pressed(game)) == ([], {MINE})
    assert (do(game, "~l", SAFE), pressed(game)) == ([], {SAFE})
    assert (do(game, "-l", SAFE), pressed(game), game.screen.game.at(*SAFE)) == (["dig"], set(), 2)


@pytest.mark.parametrize("place", [(0, 10), (40, 23), (40, 0)], ids=["margin", "keys", "status"])
def test_releasing_off_the_board_does_nothing(player, place):
    game = player(given)
    do(game, "+l", MINE)
    assert "click digs" in game.send(Mouse(*place, Button.LEFT))
    assert (do(game, "", MINE), pressed(game)) == ([], set())


def test_a_press_off_the_board_digs_nothing_where_it_is_released(player):
    game = player(given)
    game.send(Mouse(0, 10, Button.LEFT, Phase.PRESS))
    assert (do(game, "~l", MINE), pressed(game), do(game, "-l", MINE)) == ([], set(), [])
    assert do(game, "+l -l", SAFE) == ["dig"]


def test_a_double_click_that_ends_a_pause_digs_nothing(player, time):
    game = player(given)
    click = game.mouse(*SAFE, "left", "press"), game.mouse(*SAFE, "left", "release")
    game.send("p", *click, *click)
    assert do(game, "", SAFE) == []
    time.seconds += 0.5
    assert do(game, "+l -l", SAFE) == ["dig"]


def test_in_flag_mode_the_first_click_still_opens_the_board(player):
    game = player(lambda store: start.new_game(store, LEVELS["beginner"], Kind.RANDOM))
    game.press("m")
    assert do(game, "+l -l", (5, 5)) == []
    assert game.screen.game.opened


@pytest.mark.parametrize(
    "script",
    ["+l +r -l -r", "+l +r -r -l", "+r +l -l -r", "+r +l -r -l", "+m -m", "+r -l -r", "-m"],
)
def test_both_buttons_or_the_middle_one_chord_once(player, script):
    game = player(given)
    do(game, "+r -r", MINE)
    assert do(game, script, NUMBER) == ["flag", "chord"]
    assert game.screen.game.at(*SAFE) == 2


@pytest.mark.parametrize(
    "script", ["+l +r -l -r", "+l +r -r -l", "+r +l -r -l", "+m -m", "+l -r -l"]
)
def test_both_buttons_on_a_hidden_mine_open_nothing(player, script):
    game = player(given)
    flag = ["flag"] if script.startswith("+r") else []
    assert do(game, script, MINE) == [*flag, "miss-chord"]


CHORDS = ["+l +r -l -r", "+l +r -r -l", "+r +l -l -r", "+r +l -r -l", "+m -m", "+l -l"]
CHORDS += ["+l +r -r +r -r -l", "+r +l -l +l -l -r"]


@pytest.mark.parametrize("left_chords", [True, False])
@pytest.mark.parametrize("script", CHORDS)
def test_play_counts_each_chord_as_an_import_does(player, script, left_chords):
    """On a flag, a hidden cell, a blank, and a number with and without its flags."""
    for cell in (MINE, SAFE, (1, 1), NUMBER, (3, 4)):
        game = player(given, left_click_chords=left_chords, competition=True)
        ours = game.screen.session.timeline
        moves = [("+l -l", ours.game.board.start), ("+r -r", MINE), (script, cell)]
        for words, place in moves[1:]:
            do(game, words, place)
        events = [
            MouseEvent(0, button + {"+": "c", "-": "r"}[phase], place)
            for words, place in moves
            for phase, button in words.split()
        ]
        theirs = Timeline(played(ours.game.board, events, left_chords=left_chords))
        assert (ours.clicks, ours.game.show) == (theirs.clicks, theirs.game.show), cell


def test_a_chord_before_the_first_dig_begins_no_game(player):
    game = player(lambda store: start.new_game(store, LEVELS["beginner"], Kind.RANDOM))
    game.click_cell(5, 5, "middle")
    assert not game.screen.session.record.entries


def test_a_chord_shows_the_cells_that_it_would_open(player):
    game = player(given)
    do(game, "+l +r", NUMBER)
    assert pressed(game) == {MINE, SAFE}
    do(game, "~l", MINE)
    assert pressed(game) == set()


def test_a_flag_and_a_chord_in_one_movement(player):
    game = player(given)
    assert do(game, "+r", MINE) == ["flag"]
    assert do(game, "~r +l -l -r", NUMBER) == ["flag", "chord"]


def test_the_right_button_flags_around_a_number_on_the_press(player):
    game = player(given)
    assert do(game, "+r", (3, 3)) == do(game, "-r", (3, 3)) == ["flag-chord"]


def test_a_modified_click_flags_on_the_press(player):
    game = player(given)
    assert "Mines 1" in game.send(game.mouse(*MINE, "left", "press", modified=True))
    assert do(game, "-l", SAFE) == ["flag"]


def test_a_release_with_no_press_is_a_click_and_a_lost_release_sticks_no_button(player):
    game = player(given)
    assert do(game, "-r", MINE) == ["flag"]
    assert do(game, "+l +l -l", SAFE) == ["flag", "dig"]


def test_no_button_sticks_where_tmux_passes_on_half_of_a_chord(player):
    game = player(given)
    assert do(game, "+l -r", NUMBER) == ["chord"]
    assert do(game, "+r -r", MINE) == ["chord", "flag"]
    assert do(game, "+l -l", SAFE) == ["chord", "flag", "dig"]


def test_flag_mode_is_switched_by_a_key_or_the_status_bar(player):
    game = player(given)
    assert "click flags" in game.click_on("Mines")
    assert do(game, "+l -l", MINE) == ["flag"]
    assert do(game, "+l -l", NUMBER) == ["flag", "chord"]
    assert "click digs" in game.press("m")
    assert "You won" in game.click_cell(5, 4)


def test_a_click_in_a_menu_never_lands_on_the_board_that_it_opens(player):
    menu = player()
    place = (
        menu.lines[y := next(y for y, s in enumerate(menu.lines) if "Expert" in s)].index("Exp"),
        y,
    )
    assert "Quit" in menu.send(Mouse(*place, Button.LEFT, Phase.PRESS))
    assert "Mines 99" in menu.send(Mouse(*place, Button.LEFT))
    menu.send(Mouse(*place, Button.LEFT, Phase.PRESS), "p", Mouse(*place, Button.LEFT))
    assert "Paused" in menu.text
    assert not menu.screen.scene.session.record.entries


@pytest.mark.parametrize(
    ("size", "level"),
    [((80, 24), "beginner"), ((80, 24), "expert"), ((120, 40), "expert"), ((200, 55), "beginner")],
)
def test_a_click_hits_just_the_tile_that_is_drawn_under_it(player, size, level):
    game = player(lambda store: start.new_game(store, LEVELS[level], Kind.NORMAL), size=size)
    box = game.screen.view.box
    game.click_cell(1, 1, "right")
    plain = game.display.cells()
    game.send(game.mouse(3, 4, "left", "press"))
    drawn = {
        (x, y)
        for y, row in enumerate(game.display.cells())
        for x, (_, style) in enumerate(row)
        if style != plain[y][x][1] and "pressed" in (style or ())
    }
    hit = {(x, y) for y in range(size[1]) for x in range(size[0]) if box.cell_at(x, y) == (3, 4)}
    gap = {(x, y) for x, y in hit if (x + 1, y) not in hit and box.cell_height > 1}
    assert hit - gap <= drawn <= hit
    assert len(hit) == box.cell_width * box.cell_height


def test_the_map_of_a_board_that_scrolls_takes_a_click(player):
    game = player(partial(given, grid=generate("255x255", seed=1).code), size=(200, 55))
    place = game.screen.view._map
    assert "▒" in game.lines[place.top][place.left : place.left + place.width]
    game.send(Mouse(place.left, place.top, Button.LEFT))
    assert game.screen.view.box.shows(1, 1)
    assert "▒" not in player(partial(given, grid=generate("expert").code), size=(200, 55)).text


def rush(player):
    pupil = player()
    pupil.app.open(Train(rush=True))
    pupil.press("up")
    return pupil


def complaints(pupil):
    return [text for text, _ in pupil.app.notices if text != "A miss costs ten seconds."]


@pytest.mark.parametrize("instant", [True, False])
def test_the_right_click_that_ends_a_drill_leaves_nothing_for_the_next(player, instant):
    pupil = rush(player)
    screen = pupil.screen
    cell = screen.game.grid.cell(max(screen.answer.drill.safe))
    press, release = (pupil.mouse(*cell, "right", phase) for phase in ("press", "release"))
    pupil.app.handle(press)
    if not instant:
        pupil.send(Mouse(0, 0, Button.WHEEL_UP, Phase.PRESS))
    pupil.send(release)
    assert (complaints(pupil), len(screen.round.tries)) == ([], 1)
    pupil.click_cell(*screen.game.grid.cell(min(screen.answer.drill.safe)))
    assert len(screen.round.tries) == 2 or screen.answer.found


@pytest.mark.parametrize(
    ("button", "between_drills"), [("left", True), ("middle", False), ("right", False)]
)
def test_a_button_that_is_held_into_the_next_drill_does_nothing_there(
    player, button, between_drills
):
    pupil = rush(player)
    screen = pupil.screen
    number = next(index for index, value in enumerate(screen.game.show) if 0 < value < 9)
    press = pupil.mouse(*screen.game.grid.cell(number), button, "press")
    first, second = (Key("i"), press) if between_drills else (press, Key("i"))
    pupil.app.handle(first)
    pupil.send(second)
    tries, cursor = len(screen.round.tries), screen.view.cursor
    cell = screen.game.grid.cell(min(screen.answer.drill.safe))
    pupil.send(pupil.mouse(*cell, button, "drag"), pupil.mouse(*cell, button, "release"))
    assert (len(screen.round.tries), screen.answer.found, screen.view.cursor) == (
        tries,
        set(),
        cursor,
    )


@pytest.mark.parametrize("key", ["tab", "L"])
def test_a_key_between_two_drills_meets_no_stale_cursor(player, key):
    pupil = rush(player)
    pupil.app.handle(Key("i"))
    pupil.send(key)
    assert complaints(pupil) == []


@pytest.mark.parametrize(
    ("keys", "button"), [("p p", "l"), ("? esc", "r"), ("g esc", "m"), ("t", "l")]
)
def test_a_press_ends_when_its_board_is_left(player, keys, button):
    game = player(given)
    do(game, f"+{button}", MINE)
    game.press(keys)
    before = do(game, "", MINE)
    assert do(game, f"~{button} -{button}", MINE) == before
    assert do(game, "+l -l", SAFE) == [*before, "dig"]


def test_no_cell_looks_pressed_under_a_prompt(player):
    game = player(given)
    do(game, "+l", MINE)
    game.press("g")
    assert not any(style and "pressed" in style for row in game.display.cells() for _, style in row)

"""Drills and lessons on each shape, held against a model that has its own neighbours."""

from itertools import islice, product
from random import Random

import pytest

from minesweeper import Game, generate
from minesweeper.coach.waste import wasted_clicks
from minesweeper.drills import requests
from minesweeper.drills.click_drills import click_drill_from_game, make_click_drill
from minesweeper.drills.course import LESSONS, first_position, position_for
from minesweeper.drills.cuts import Box, Cut
from minesweeper.drills.drill import Tactic
from minesweeper.drills.generate import make_drill
from minesweeper.engine.grid import grid_of
from minesweeper.proofs.patterns import TURNS
from minesweeper.proofs.techniques import Technique
from minesweeper.records.record import Entry, Move, Origin, Record
from minesweeper.records.tries import CLICKS, RUSH
from minesweeper.school.studies import studied_games
from minesweeper.school.trainer import Trainer, lapses_of
from minesweeper.solver.analysis import survey
from minesweeper.tui.places import Train
from tests.support.commands import run, run_json
from tests.support.drills import miss, solve
from tests.support.stores import import_records, play_some

pytestmark = pytest.mark.usefixtures("same_drills_each_run")

OTHERS = ["hex", "torus", "knight"]
each_shape = pytest.mark.parametrize("shape", OTHERS)


def touching(cell, width, height, shape):
    x, y = cell
    steps = [(a, b) for a, b in product(range(-2, 3), repeat=2) if max(abs(a), abs(b)) == 1]
    if shape == "knight":
        steps = [(a, b) for a, b in product(range(-2, 3), repeat=2) if abs(a * b) == 2]
    if shape == "hex":
        steps = [(a, b) for a, b in steps if not (b and a == (1 if y % 2 else -1))]
    if shape == "torus":
        return {((x + a - 1) % width + 1, (y + b - 1) % height + 1) for a, b in steps}
    return {(x + a, y + b) for a, b in steps if 0 < x + a <= width and 0 < y + b <= height}


def signs_of(position):
    rows = str(position).split("\n")[-position.height :]
    return {(x, y): sign for y, row in enumerate(rows, 1) for x, sign in enumerate(row, 1)}


def provable(position):
    """The safe cells and the mines, by trying each layout. A flag is not trusted."""
    signs, size = signs_of(position), (position.width, position.height, position.shape)
    hidden = {cell for cell, sign in signs.items() if not sign.isdigit()}
    clues = [(int(signs[c]), touching(c, *size) & hidden) for c in sorted(signs.keys() - hidden)]
    near = list(dict.fromkeys(cell for _, cells in clues for cell in sorted(cells)))
    far = hidden - set(near)
    safe, mines = set(hidden), set(hidden)

    def fill(done, laid):
        left = set(near[done:])
        if not all(0 <= need - len(cells & laid) <= len(cells & left) for need, cells in clues):
            return
        if left:
            fill(done + 1, laid)
            fill(done + 1, laid | {near[done]})
        elif 0 <= (spare := position.mines - len(laid)) <= len(far):
            safe.difference_update(laid, far if spare else ())
            mines.intersection_update(laid | far if spare == len(far) else laid)

    fill(0, set())
    return safe, mines


def check(drill, shape):
    position, cell = drill.position, drill.position.grid.cell
    flags = {at for at, sign in signs_of(position).items() if sign == "F"}
    assert position.shape == shape
    assert provable(position) == (set(map(cell, drill.safe)), flags | set(map(cell, drill.mines)))
    assert shape == "torus" or drill.subject == CLICKS or not drill.technique.pictures


@pytest.mark.sweep
@each_shape
def test_each_technique_gives_a_right_drill_that_reopens_and_turns(shape):
    for technique in requests.taught_on(shape):
        drill = make_drill(technique, True, Random(1), shape)
        assert drill.technique == technique
        assert requests.StoredDrill(requests.key_of(drill)).fill().safe == drill.safe
        for turn in (1, 2, 4):
            check(drill.turned(turn), shape)


@each_shape
def test_a_turn_keeps_a_drill_right(shape):
    drills = [make_drill(Technique.ONE_NUMBER, False, Random(seed), shape) for seed in range(4)]
    for drill, turn in product(drills, TURNS):
        check(drill.turned(turn), shape)
    assert any(drill.turned(turn) != drill for drill, turn in product(drills, TURNS))


@each_shape
def test_a_drill_in_clicking_is_cleared_by_its_way(shape):
    for tactic in Tactic:
        drill = make_click_drill(tactic, Random(2), shape)
        check(drill, shape)
        position, cell = drill.position, drill.position.grid.cell
        left, unflagged = set(map(cell, drill.safe)), set(map(cell, drill.mines))
        for move, index in drill.way:
            around = touching(cell(index), position.width, position.height, shape)
            if move == Move.CHORD:
                assert not around & unflagged
                left -= around
            left -= {cell(index)}
            unflagged -= {cell(index)}
        assert not left


@each_shape
def test_a_cut_keeps_the_neighbours_of_the_cell_in_its_middle(shape):
    whole = grid_of(9, 8, shape)
    for cell in product(range(1, 10), range(1, 9)):
        cut = Cut(whole, Box(*cell, *cell).widened(whole, 2, 2, 2, 2))
        around = touching(cell, 9, 8, shape)
        kept = cut.grid.neighbours(cut.index(cell))
        assert set(kept) == set(map(cut.index, around))
        mask = whole.mask(sum(1 << whole.index(*one) for one in around))
        assert cut.part(mask) == sum(1 << index for index in kept)


def game_on(shape, seed, digs=None):
    """Slow, safe digs, and after so many of them a mine."""
    board = generate("intermediate", seed=seed, shape=shape)
    game, cells = Game(board), [board.start]
    game.reveal(*board.start)
    while game.status == "playing":
        safe = board.grid.cell(survey(game.position).safe[0])
        cells.append(min(board.mines) if len(cells) == digs else safe)
        game.reveal(*cells[-1])
    entries = [Entry(500 * n + 9000 * (n // 25), Move.DIG, (c,)) for n, c in enumerate(cells)]
    return Record(board.level, "normal", Origin.DEALT, "2026-01-01T00:00:00Z", entries, board)


@each_shape
def test_a_loss_and_a_win_give_small_right_drills(shape):
    for seed, digs in enumerate([3, 12, 30, None]):
        record = game_on(shape, seed, digs)
        drill = lapses_of(record)[0].fill()
        assert drill.position.width * drill.position.height <= 100
        check(drill, shape)


@each_shape
def test_wasted_clicks_give_drills_of_that_shape(shape):
    record = game_on(shape, 1)
    # Chords are asked only of a player who flags.
    record.entries.insert(1, Entry(0, Move.FLAG, (min(record.board.mines),)))
    lapses = [
        (one.step, record.level.grid.cell(one.at)) for one in wasted_clicks(record) if one.opens
    ]
    cuts = [click_drill_from_game(record, *lapse) for lapse in lapses]
    assert any(cuts)
    for drill in filter(None, cuts):
        check(drill, shape)


def test_other_shapes_leave_the_squares_skills_and_rounds_alone(store, time):
    def trainer(shape):
        return Trainer(store, studied_games(store, float, shape), shape)

    play_some(store)
    before, xp = run_json("skills"), store.xp()
    for shape in OTHERS:
        import_records(store, game_on(shape, 0, 3), game_on(shape, 1, 12))
        other = trainer(shape)
        drill = make_drill(Technique.COUNT, True, Random(1), shape)
        other.note(requests.StoredDrill(""), drill, True, 900)
        other.note(requests.StoredDrill(""), drill, False, 900)
        other.note(requests.StoredDrill("", source=f"{RUSH} 1"), drill, True, 900)
        other.note(
            requests.StoredDrill(""), make_click_drill(Tactic.DIGS, Random(1), shape), False, 9
        )
    time.wait(3600)
    assert run_json("skills") == before
    assert store.xp() > xp
    square = trainer("square")
    assert (square.progress.best_rush, square.progress.cards, square.click_progress.cards) == (
        0,
        {},
        {},
    )
    for shape in ["square", *OTHERS]:
        dealt = [*islice(trainer(shape).round(), 4), *islice(trainer(shape).round(CLICKS), 1)]
        assert {one.fill().position.shape for one in dealt} == {shape}
        assert any(one.last for one in dealt) == (shape != "square")
    assert trainer("hex").progress.best_rush == 1
    own = run_json("puzzle", "--own", "--shape", "knight")
    assert {one["position"].split("\n")[0] for one in own} == {"shape: knight"}


@pytest.mark.parametrize("command", ["puzzle", "train"])
def test_a_pattern_is_refused_where_it_is_not_true(command):
    refusal = run(command, "1-2-1", "--shape", "hex", status=2).err
    assert "no 1-2-1 pattern; use one-number, overlap, chain, count, suppose" in refusal


def test_a_seed_gives_the_same_puzzle_of_a_shape():
    first, second = (run("puzzle", "1-2-1", "--shape", "torus", "--seed", "3").out for _ in "12")
    assert first == second
    assert "shape: torus" in first


def test_a_round_in_text_has_its_shape():
    said = run("train", "count", "--shape", "knight", "--style", "spoken", stdin="hint\nquit\n").out
    assert "a knight's move away" in said
    assert "Round over: 0 of 1" in said


@pytest.mark.parametrize("rush", [False, True])
def test_a_round_on_screen_stores_its_shape(player, rush):
    pupil = player()
    pupil.app.open(Train("one-number", rush, shape="hex"))
    pupil.wait_for("Dig what is safe")
    assert "Right!" in solve(pupil)
    if not rush:
        pupil.press("space")
    miss(pupil)
    if not rush:
        screen = pupil.screen
        assert screen.game.grid.index(*screen.view.cursor) in screen.remarks[0].marks
        pupil.press("space")
        assert screen.game.grid.index(*screen.view.cursor) in screen.remarks[1].marks
    assert [(one.shape, one.solved) for one in pupil.store.tries()] == [("hex", 1), ("hex", 0)]


@each_shape
def test_each_shape_has_a_lesson_with_right_positions(shape):
    [lesson] = (one for one in LESSONS if one.shape == shape)
    check(first_position(lesson), shape)
    for streak in range(3):
        check(position_for(lesson, streak, seed=streak), shape)
    number = LESSONS.index(lesson) + 1
    assert lesson.idea in run("text", "--style", "spoken", stdin=f"learn {number}\nquit\n").out

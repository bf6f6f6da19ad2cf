"""Lessons and drills, line by line."""

import io
from itertools import count
from random import Random

import pytest

from minesweeper import Board
from minesweeper.drills.course import IN_A_ROW, LESSONS
from minesweeper.drills.drill import ClickDrill
from minesweeper.engine.show import FLAG, OPEN
from minesweeper.play import start
from minesweeper.proofs.techniques import Technique
from minesweeper.school import pupil, trainer
from minesweeper.text import loop, school
from minesweeper.text.drilling import TextDrill
from minesweeper.text.styles import STYLES
from tests.support.commands import SMALL, run, run_json


class Typist(io.StringIO):
    """Standard input, from a generator that can see the drill at hand."""

    answer = None
    lines = iter(())

    def readline(self, _size):
        line = next(self.lines, None)
        return "" if line is None else f"{line}\n"

    def cell(self, index):
        return "{} {}".format(*self.answer.game.grid.cell(index))

    def solve(self, by_chord=False):
        answer = self.answer
        moves = [f"m {self.cell(index)}" for index in answer.drill.mines]
        if by_chord:
            numbers = [index for index, value in enumerate(answer.game.show) if value in OPEN]
            moves += [f"chord {self.cell(index)}" for index in numbers]
        else:
            moves += map(self.cell, answer.drill.safe)
        if isinstance(answer.drill, ClickDrill):
            moves = [f"{move.name.lower()} {self.cell(index)}" for move, index in answer.drill.way]
        for move in moves:
            if not answer.over:
                yield move
        yield ""


@pytest.fixture
def typist(monkeypatch):
    typist, seeds = Typist(), count()

    def watched(answer, *rest):
        typist.answer = answer
        return TextDrill(answer, *rest)

    monkeypatch.setattr("sys.stdin", typist)
    monkeypatch.setattr(school, "TextDrill", watched)
    for module in (trainer, pupil):
        monkeypatch.setattr(module, "Random", lambda: Random(next(seeds)))
    return typist


@pytest.fixture
def play(typist, store, capsys):
    def play(lines, style="spoken"):
        typist.lines = iter(lines)
        session = start.given_game(store, Board.parse(SMALL))
        loop.run(school.School(store, STYLES[style]), lambda: session, None)
        return capsys.readouterr().out

    return play


@pytest.mark.sweep
@pytest.mark.parametrize("number", range(1, len(LESSONS) + 1))
def test_each_lesson_can_be_passed_in_words_alone(number, play, typist, store):
    lesson = LESSONS[number - 1]

    def lines():
        yield from (f"learn {number}", "")
        for _ in range(IN_A_ROW):
            assert not store.lessons()
            yield from typist.solve(lesson.by_chord)

    out = play(lines())
    assert store.lessons() == [lesson.title]
    assert out.count("Right!") == IN_A_ROW
    assert out.isascii()
    for pointing in ("|", " lit ", "marked ?", "marked ~", "marked !"):
        assert pointing not in out


def test_a_round_in_clicking_tells_each_click_and_the_best_way(play, typist, store):
    def lines():
        yield "train clicks"
        yield from typist.solve()
        blank = typist.cell(typist.answer.game.show.index(0))
        yield from [f"chord {blank}"] * typist.answer.target
        yield "back"

    out = play(lines())
    assert [(one.technique, one.solved) for one in store.tries()] == [
        ("clicks", True),
        ("clicks", False),
    ]
    for words in (
        "No cell changed. To go: 1 click.",
        "A miss. That click did nothing. You have no click left",
        "\nClick 2 of ",
        "Fewest clicks: 1 of 2 solved",
        "Click rating ",
    ):
        assert words in out
    assert "gets no number" not in out


def test_learn_lists_the_lessons_and_offers_the_next(play, store):
    store.pass_lesson("Numbers")
    out = play(["learn", "0", "", "learn 5", "learn 26", "learn next"])
    assert "Lesson 1: Numbers, passed.\nLesson 2: Flags.\n" in out
    assert out.count("Lesson 2 of 25: Flags.") == 2
    assert "Lesson 5 of 25" in out
    assert "'26' is no lesson" in out


def test_an_opened_cell_is_called_safe_and_slips_cost_nothing(play, typist):
    def lines():
        yield from ("learn 1", "")
        safe = typist.cell(min(typist.answer.drill.safe))
        flag = typist.cell(typist.answer.game.show.index(FLAG))
        yield from (safe, f"around {safe}", safe, flag, f"chord {flag}", "undo", "99 1", "what")

    out = play(lines())
    for words in ("To go: ", "is safe. Around it", "already open", "is flagged", "no undo"):
        assert words in out
    assert "A miss" not in out


def test_a_round_is_stored_and_a_miss_is_proven_and_comes_again(play, typist, store):
    def lines():
        yield from ("train one-number", "hint", "")
        for _ in range(trainer.ROUND):
            yield from typist.solve()

    out = play(lines())
    first, *rest = tries = store.tries()
    assert sorted(one.solved for one in tries) == [False] + [True] * trainer.ROUND
    assert {one.technique for one in tries} == {Technique.ONE_NUMBER}
    assert len({one.position for one in [first, *rest]}) == trainer.ROUND
    assert " is safe: one number" in out
    assert "Drill 11 of 11. You missed this one just now." in out
    assert out.index("Round over: 10 of 11 solved.") < out.index("Back to your game.")


def test_the_games_clock_stops_meanwhile(play, time, store):
    def lines():
        yield "m 4 3"
        time.seconds += 2
        yield "learn 1"
        time.seconds += 600
        yield "back"
        time.seconds += 3
        yield from ("5 3", "5 4")

    assert "You won" in play(lines())
    assert store.games()[0].ms == 5000


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("way_out", ["quit\n1 1\n", ""])
def test_each_style_has_them_from_the_shell_and_leaves_cleanly(style, way_out):
    lesson = run("text", "--style", style, "--learn", stdin=f"\n\n{way_out}").out
    drill = run("train", "one-number", "--style", style, stdin=way_out).out
    assert "Your turn: 0 of 3 in a row" in lesson
    assert "Drill 1 of 10" in drill
    for out in (lesson, drill):
        assert ("Row 1: " in out) == (style == "spoken")
        assert ("1 | " in out) == (style != "spoken")
        assert "A miss" not in out


def test_they_are_offered_at_each_prompt(play):
    out = play(["help", "train nothing", "4 3", "learn 1", "back"])
    assert out.index("Type learn for lessons, or train for drills.") < out.index("X Y>")
    assert "\nlearn " in out
    assert "\ntrain " in out
    assert "'nothing' is no technique" in out
    assert out.index("You lost") < out.index("Lesson 1 of")
    assert "Lesson 1 of" in play(["learn 1"], "classic")


def test_a_rush_is_not_given_line_by_line():
    assert "does not go with" in run("train", "--rush", "--style", "spoken", status=2).err


@pytest.mark.parametrize(
    ("arguments", "is_random"),
    [
        ("--style spoken", False),
        ("--style spoken --random", True),
        ("--style spoken --guesses fair", True),
        ("--style spoken --guesses strict --logic easy", False),
        ("--style spoken --guesses fair --no-guess", False),
        ("--style rosetta", True),
    ],
)
def test_spoken_boards_need_no_guess_unless_asked(arguments, is_random):
    run("text", *arguments.split(), stdin="3 3\n")
    assert (run_json("stats")["games"][0]["boards"] == "random") == is_random


@pytest.mark.parametrize("other", ["--no-guess", "--logic=easy", "--resume"])
def test_random_does_not_go_with_its_opposites(other):
    assert "does not go with" in run("text", "--random", other, status=2).err

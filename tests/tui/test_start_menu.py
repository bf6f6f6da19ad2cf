"""The first menu, Options, Progress and the list of lessons."""

import pytest

from minesweeper.drills.course import CHAPTERS, LESSONS
from tests.support.sessions import given, unfinished, win

SIZES = [(80, 24), (120, 40)]


def labels(menu):
    return [item.label for item in menu.screen.items]


def test_the_menu_has_ten_entries_at_most_and_continue_is_first(player, store):
    assert labels(player())[:5] == ["Beginner", "Intermediate", "Expert", "Today", "Learn"]
    unfinished(store)
    store.close()
    menu = player()
    menu.store.remember(level="20x20/50")
    menu.screen.refresh()
    assert len(labels(menu)) == 10
    assert labels(menu)[0] == "Continue" and "Custom" in labels(menu)
    assert "› Continue" in menu.press("left")
    assert "Learn" in menu.click_on("More")


def test_the_menu_shows_only_the_options_that_differ(player):
    menu = player()
    assert "Options More" in menu.text
    menu.click_on("Options")
    assert "Never a guess" in menu.press("down")
    menu.press("up")
    menu.press("down right down down down right")
    assert "Options hex · hard" in menu.press("esc")
    menu.click_on("Beginner")
    assert menu.screen.session.game.grid.shape.is_staggered


def test_progress_leads_to_skills_records_and_past_games(player, store):
    win(unfinished(store))
    store.close()
    menu = player()
    assert "Wins in all 1" in menu.click_on("Progress")
    for label, screen in [("Skills", "Skills"), ("Records", "Statistics"), ("History", "History")]:
        menu.click_on(label)
        assert type(menu.screen).__name__ == f"{screen}Screen"
        menu.press("esc")


@pytest.mark.parametrize("size", SIZES)
def test_learn_has_chapters_and_opens_at_the_next_lesson(player, size):
    pupil = player(size=size)
    for lesson in LESSONS[:2]:
        pupil.store.pass_lesson(lesson.title)
    text = pupil.click_on("Learn")
    assert all(chapter in text for chapter in CHAPTERS.values())
    assert all(lesson.title in text for lesson in LESSONS)
    assert "2 of 25 passed" in text and "✓ Flags" in text and "› 3 Corners" in text


def test_an_arrow_goes_where_it_points(player):
    pupil = player()
    pupil.click_on("Learn")
    screen = pupil.screen
    for key, axis, sign in [("right", 0, 1), ("down", 1, 1), ("right", 0, 1), ("left", 0, -1)]:
        before = screen.places[screen.selected]
        pupil.press(key)
        assert (screen.places[screen.selected][axis] - before[axis]) * sign > 0


@pytest.mark.parametrize(
    ("label", "panels"),
    [
        ("History", ["Game 1"]),
        ("Options", ["Keys"]),
        ("Train", ["What to do", "So far"]),
    ],
)
def test_a_large_window_has_panels_and_a_small_one_has_none(player, store, label, panels):
    win(unfinished(store))
    store.close()
    menu = player(size=(200, 55))
    menu.click_on(label)
    assert all(f" {title} ─" in menu.press("up") for title in panels)
    menu.resize(80, 24)
    assert not any(f" {title} ─" in menu.text for title in panels)


def test_a_click_picks_a_row_of_records_and_the_order_of_history(player, store):
    win(unfinished(store))
    win(given(store))
    store.close()
    menu = player()
    menu.click_on("Records")
    menu.click_on(menu.screen.items[1].label.split()[0])
    assert menu.screen.selected == 1 and "Best times" in menu.text
    assert "by last played" in menu.press("enter")
    assert "by date" in menu.click_on("ed ›")

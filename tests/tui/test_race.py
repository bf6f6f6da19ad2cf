"""The player races the ghost of a stored game."""

from tests.support.sessions import given


def test_a_ghost_shows_its_progress_and_sets_no_best_time(player, store, time):
    first = given(store)
    first.attend(True)
    for cell in [(5, 3), (5, 4)]:
        time.wait(2)
        first.dig(cell)
    game = player()
    game.click_on("History")
    game.press("v")
    time.wait(3)
    assert "88% Ghost" in (text := game.press("up")) and "94% 1.0 s behind" in text
    game.dig(5, 3)
    assert "1.0 s ahead" in game.dig(5, 4)
    assert not game.screen.session.saver.award.best

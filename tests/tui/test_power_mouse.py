"""Power-ups by mouse alone."""

from tests.support.sessions import given, grant_xp


def test_the_mouse_chooses_a_power_up_and_aims_it(player, store):
    grant_xp(store, 2000)
    game = player(given)
    game.click_on("powers")
    game.click_on("X-ray")
    game.screen.view = game.screen.scene.view  # For `click_cell`.
    assert "X-ray found" in game.click_cell(5, 3)
    assert (5, 3) in game.screen.session.record.entries[-1].cells
    game.click_on("powers")
    assert "Shield is up" in game.click_on("Shield")

"""A record knows whether the mouse made its digs."""

import pytest

from minesweeper.formats.replays.record_json import read_record, write_record
from minesweeper.play import start
from minesweeper.records.record import Device, Origin
from minesweeper.records.stored import as_import, record_of
from tests.support.sessions import given, win

STRIPES = "......\n******\n......\n******\n......"


@pytest.mark.parametrize(
    ("devices", "by_mouse"), [("mmm", True), ("kmm", False), ("mkm", False), ("mmk", False)]
)
def test_one_dig_by_a_key_makes_a_keyboard_game(player, store, devices, by_mouse):
    game = player(lambda store: given(store, STRIPES))
    for x, device in enumerate(devices, 2):
        (game.click_cell if device == "m" else game.dig)(x, 3)
    game.press("q")
    assert store.load(1).by_mouse == by_mouse


def test_the_first_dig_and_keys_after_the_end_do_not_count(player):
    game = player(lambda store: start.new_game(store, *start.last_choice(store)))
    game.dig(5, 5)
    session = game.screen.session
    game.click_cell(*min(session.game.board.mines))
    game.press("space")
    assert session.record.by_mouse


@pytest.mark.parametrize(
    ("origin", "device", "by_mouse"),
    [
        (Origin.DEALT, Device.USUAL, False),
        (Origin.DEALT, Device.MOUSE, True),
        (Origin.IMPORTED, Device.USUAL, True),
        (Origin.IMPORTED, Device.KEYBOARD, False),
    ],
)
def test_export_and_import_keep_the_device_and_the_uid(store, origin, device, by_mouse):
    record = win(given(store)).record._replace(origin=origin, device=device)
    uid = as_import(record._replace(device=Device.USUAL)).uid
    for _ in range(2):
        stored = as_import(read_record(write_record(record)))
        record = record_of(stored)
        assert (record.by_mouse, stored.uid) == (by_mouse, uid)

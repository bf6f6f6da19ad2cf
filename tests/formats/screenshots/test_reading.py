import io
import struct
import zlib
from collections import Counter
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageOps

from minesweeper import InputError
from minesweeper.engine.sides import ALL_SIDES
from minesweeper.formats.screenshots import faces, reading
from minesweeper.formats.screenshots.glyphs import Glyph
from minesweeper.formats.screenshots.reading import read_screenshot
from minesweeper.formats.screenshots.tiles import Axis, Lattice
from tests.support.commands import reference_data, reference_table
from tests.support.photographs import crop, outcome, photograph, position_in_play, with_a_button
from tests.support.shots import ROWS, shot
from tests.support.skins import STYLES, Skin, as_sent


def drawn(rows, style="bevel", side=32):
    return Skin(Random(3), style=style).screen(rows, side)


def changed(x, y, sign):
    rows = [list(row) for row in ROWS]
    rows[y - 1][x - 1] = sign
    return ["".join(row) for row in rows]


def test_real_screenshots_are_read_and_never_misread_after_a_chat():
    for row in reference_table("screenshots/expected.tsv"):
        path, rows = reference_data(f"screenshots/{row['file']}"), row["position"].split("/")
        assert outcome(path.read_bytes(), rows) == ("right", ""), path.name
        for scale, quality in (0.75, 70), (0.55, 60):
            sent = as_sent(Image.open(path).convert("RGB"), scale, quality)
            assert outcome(sent, rows)[0] != "wrong", (path.name, scale)


@pytest.mark.sweep
def test_most_made_up_skins_are_read_and_none_is_misread():
    counts = Counter(outcome(*photograph(seed, fonts=())[:2])[0] for seed in range(40))
    assert counts["wrong"] == 0
    assert counts["right"] >= 30


@pytest.mark.parametrize("style", sorted(set(STYLES)))
def test_each_style_of_tile_is_read(style):
    rows = position_in_play(Random(2), "intermediate")
    assert outcome(as_sent(drawn(rows, style, 24)[0]), rows) == ("right", "")


def test_a_blank_row_beyond_tinted_numbers_is_part_of_the_board():
    data, rows, _ = photograph(2103, fonts=())
    assert set(rows[-1]) == {"0"}
    assert outcome(data, rows) == ("right", "")


def test_a_board_that_is_not_begun_is_all_hidden():
    rows = ["H" * 16] * 16
    assert outcome(as_sent(drawn(rows)[0]), rows) == ("right", "")


def test_a_photo_that_is_marked_as_turned_is_set_upright():
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    drawn(ROWS)[0].rotate(90, expand=True).save(file, "JPEG", quality=92, exif=exif)
    assert outcome(file.getvalue(), ROWS) == ("right", "")


@pytest.mark.parametrize("mode", ["RGBA", "P", "CMYK"])
def test_any_way_of_storing_the_colours_is_read(mode):
    picture = drawn(ROWS)[0]
    stored = picture.quantize(256) if mode == "P" else picture.convert(mode)
    assert outcome(as_sent(stored, quality=95 if mode == "CMYK" else None), ROWS)[0] == "right"


@pytest.mark.parametrize("cells", [7.5, 7.0])
@pytest.mark.parametrize("is_the_side", [False, True])
def test_a_board_that_is_cut_off_is_open_there(cells, is_the_side):
    picture, (left, top) = drawn(ROWS)
    right, bottom = picture.size
    if is_the_side:
        right = left + 32 * cells
    else:
        bottom = top + 32 * cells
    position, doubts = read_screenshot(as_sent(picture.crop((0, 0, right, bottom))))
    rows = [row[:7] for row in ROWS] if is_the_side else ROWS[:7]
    assert str(position.cells_alone()).split()[1:] == rows and not doubts
    assert ("right" if is_the_side else "bottom") in position.open_sides


def test_a_number_in_a_part_is_not_trusted_as_a_flag(monkeypatch):
    real = faces._agreed

    def misled(middles, chances):
        chances = real(middles, chances)
        chances[chances.argmax(axis=1) == 2] = [0] * Glyph.FLAG + [1, 0, 0]
        return chances

    monkeypatch.setattr(faces, "_agreed", misled)
    picture, (left, top) = drawn(ROWS)
    found = read_screenshot(as_sent(picture.crop((left, top, left + 224, top + 192))))
    assert "F" not in str(found.position)


def test_a_toolbar_along_a_line_is_no_frame():
    picture, (_, top) = drawn(ROWS)
    ImageDraw.Draw(picture).rectangle((0, top + 32 * 7, *picture.size), "#2196f3")
    assert "bottom" in read_screenshot(as_sent(picture)).position.open_sides


def test_a_frame_that_goes_round_a_corner_is_a_wall():
    picture, (left, top) = drawn(ROWS)
    picture = ImageOps.expand(picture.crop((left, top, left + 224, top + 224)), (40, 40, 0, 0), 0)
    assert read_screenshot(as_sent(picture)).position.open_sides == ("right", "bottom")


@pytest.mark.parametrize("side", [6, 8])
def test_a_crop_along_the_tiles_is_open_all_round_even_at_a_usual_size(side):
    picture, (left, top) = drawn(ROWS)
    data = as_sent(picture.crop((left, top, left + 32 * side, top + 32 * side)))
    assert len(read_screenshot(data).position.open_sides) == 4
    assert read_screenshot(data, ("left",)).position.open_sides == ("left",)


@pytest.mark.sweep
def test_most_crops_are_read_and_none_is_misread():
    counts = Counter(outcome(*crop(seed, fonts=()))[0] for seed in range(60))
    assert counts["wrong"] == 0
    assert counts["right"] >= 45


@pytest.mark.parametrize("seed", [30348, 31816, 34866])
def test_a_clear_digit_is_not_outvoted_by_another_that_looks_the_same(seed):
    assert outcome(*crop(seed, fonts=()))[0] != "wrong"


@pytest.mark.parametrize("seed", [31054, 31172, 34158])
def test_the_window_beyond_a_frame_is_not_read_as_hidden_cells(seed):
    assert outcome(*crop(seed, fonts=()))[0] != "wrong"


def test_the_cells_under_a_button_are_unknown():
    counts = Counter(outcome(*with_a_button(seed, fonts=()))[0] for seed in range(6))
    assert counts["wrong"] == 0
    assert counts["part"] >= 4


def test_the_hard_screenshots_are_read():
    for row in reference_table("hard-screenshots/expected.tsv"):
        data = reference_data(f"hard-screenshots/{row['file']}").read_bytes()
        if "over" in row["position"]:
            assert row["position"] in outcome(data, ROWS)[1].replace(" in this picture", "")
        else:
            position, doubts = read_screenshot(data)
            assert str(position.cells_alone()).split()[1:] == row["position"].split("/")
            assert not doubts


def unread(monkeypatch, sign):
    """As if the network could not name this digit."""
    real = faces._agreed

    def strange(middles, chances):
        chances = real(middles, chances)
        chances[chances.argmax(axis=1) == sign] = [0] * Glyph.OTHER + [1]
        return chances

    monkeypatch.setattr(faces, "_agreed", strange)


def test_the_rules_name_a_digit_that_many_tiles_share(monkeypatch):
    rows = position_in_play(Random(2), "intermediate")
    unread(monkeypatch, 2)
    assert outcome(as_sent(drawn(rows)[0]), rows) == ("right", "")


def test_tiles_in_doubt_that_look_alike_share_their_look(monkeypatch):
    unread(monkeypatch, 2)
    monkeypatch.setattr(faces.Faces, "settle_by_the_rules", lambda _: None)
    doubts = read_screenshot(shot()).doubts
    assert {ROWS[y - 1][x - 1] for x, y in doubts} == {"2"} and len(doubts) > 2
    (look,) = set(doubts.values())
    assert 10 < "".join(look.dots).count("#") < 70


def test_strange_marks_far_from_any_number_are_the_mines_of_a_lost_game(monkeypatch):
    rows = position_in_play(Random(2), "beginner")
    rows += ["HHHHHHHHH", "H5HH5HH5H", "HHHHHHHHH"]
    unread(monkeypatch, 5)
    with pytest.raises(InputError, match="is over"):
        read_screenshot(as_sent(drawn(rows)[0]))


def test_a_pointer_on_a_digit_is_one_doubt_at_most():
    picture, (left, top) = drawn(ROWS)
    x, y = left + 32 * 5 + 10, top + 32 * 6 + 6
    arrow = [(x, y), (x, y + 19), (x + 5, y + 14), (x + 13, y + 14)]
    ImageDraw.Draw(picture).polygon(arrow, "white", "black")
    assert list(read_screenshot(as_sent(picture)).doubts) == [(6, 7)]


def test_a_board_under_another_window_is_read_only_as_a_part():
    picture, (left, top) = drawn(ROWS)
    ImageDraw.Draw(picture).rectangle((left + 32 * 4.4, top + 32 * 3.5, *picture.size), "white")
    assert outcome(as_sent(picture), ROWS)[0] == "part"


@pytest.mark.parametrize(
    "rows", [changed(1, 4, "*"), ["00000000"] * 5 + ["00000111", "000001H1", "00000111"]]
)
def test_a_game_that_is_over_is_refused(rows):
    with pytest.raises(InputError, match="is over"):
        read_screenshot(as_sent(drawn(rows)[0]))


def test_a_lone_mine_is_named_as_it_may_be_a_drawing():
    with pytest.raises(InputError, match=r"\(1,4\) shows a mine"):
        read_screenshot(as_sent(drawn(changed(1, 4, "*"))[0]))


def test_a_number_that_breaks_the_rules_is_in_doubt():
    assert (2, 3) in read_screenshot(as_sent(drawn(changed(2, 3, "4"))[0])).doubts


def test_a_blank_beside_a_hidden_cell_is_in_doubt():
    assert read_screenshot(as_sent(drawn(changed(5, 1, "0"))[0])).doubts


@pytest.mark.parametrize(("cell", "rival", "is_settled"), [((2, 3), 2, True), ((6, 7), 3, False)])
def test_a_doubt_ends_only_where_the_rules_leave_one_reading(monkeypatch, cell, rival, is_settled):
    real = faces._agreed

    def unsure(middles, chances):
        chances, tile = real(middles, chances), (cell[1] - 1) * 9 + cell[0] - 1
        chances[tile] *= 0.6
        chances[tile, rival] += 0.4
        return chances

    monkeypatch.setattr(faces, "_agreed", unsure)
    assert list(read_screenshot(shot()).doubts) == ([] if is_settled else [cell])


def test_a_tile_with_an_unknown_glyph_is_read_like_its_twins(monkeypatch):
    real, clean = faces._agreed, read_screenshot(shot())

    def strange(middles, chances):
        chances = real(middles, chances)
        chances[13] = 0
        chances[13, Glyph.OTHER] = 1
        return chances

    monkeypatch.setattr(faces, "_agreed", strange)
    assert read_screenshot(shot()) == clean


def read_with_chances(monkeypatch, cell, chances):
    """As if the network gave these chances, by glyph, for one tile of the board."""
    real = faces.glyph_chances

    def misled(ink):
        found, tile = real(ink), (cell[1] - 1) * 9 + cell[0] - 1
        found[tile] = [chances.get(glyph, 0) for glyph in range(found.shape[1])]
        return found

    monkeypatch.setattr(faces, "glyph_chances", misled)
    return read_screenshot(shot())


def test_a_digit_that_is_unlike_its_fellows_is_in_doubt_though_the_rules_allow_it(monkeypatch):
    assert list(read_with_chances(monkeypatch, (6, 7), {1: 1}).doubts) == [(6, 7)]


def test_an_unsure_tile_is_read_like_its_twins(monkeypatch):
    clean = read_screenshot(shot())
    assert read_with_chances(monkeypatch, (6, 7), {2: 0.4, 3: 0.6}) == clean


def test_an_unsure_flag_is_read_as_hidden(monkeypatch):
    found = read_with_chances(monkeypatch, (3, 7), {Glyph.FLAG: 0.6, Glyph.OTHER: 0.4})
    assert str(found.position).splitlines()[1:] == changed(3, 7, "H")


@pytest.mark.parametrize(("columns", "rows"), [(256, 4), (101, 100)])
def test_the_tiles_of_too_large_a_lattice_are_never_read(monkeypatch, columns, rows):
    too_large = Lattice(Axis(0, 2, columns), Axis(0, 2, rows))
    monkeypatch.setattr(reading, "lattices", lambda _: [too_large])
    monkeypatch.setattr(faces, "tiles_of", lambda *_: pytest.fail("its tiles were read"))
    with pytest.raises(InputError, match="no Minesweeper board"):
        read_screenshot(shot())


def table_of_words():
    picture = Image.new("RGB", (700, 500), "white")
    pen, dice = ImageDraw.Draw(picture), Random(1)
    for y in range(0, 500, 22):
        pen.line((0, y, 700, y), "grey")
        pen.text((5, y + 5), " ".join(str(dice.getrandbits(20)) for _ in range(15)), "black")
    return picture


@pytest.mark.parametrize(
    "picture",
    [
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (3000, 20), "grey"),
        Image.frombytes("RGB", (500, 400), Random(1).randbytes(600_000)),
        table_of_words(),
    ],
)
def test_a_picture_with_no_board_says_so(picture):
    with pytest.raises(InputError, match="no Minesweeper board"):
        read_screenshot(as_sent(picture))


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("share", [0.001, 0.5])
def test_a_picture_that_is_cut_short_is_broken(form, share):
    with pytest.raises(InputError, match="broken"):
        read_screenshot(shot(form)[: int(share * len(shot(form)))])


# A turn of 180 degrees, and a maker's name that is typed as a fraction.
MISTYPED = b"II*\0\x08\0\0\0\2\0" + struct.pack("<HHIIHHII", 0x10F, 5, 1, 38, 0x112, 3, 1, 3)
MISTYPED += struct.pack("<III", 0, 1, 2)


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize(("exif", "turn"), [(MISTYPED[:6], 0), (MISTYPED, 180), (b"junk", 0)])
def test_a_picture_with_broken_exif_is_read(form, exif, turn):
    file = io.BytesIO()
    Image.open(io.BytesIO(shot())).rotate(turn).save(
        file, form, exif=b"Exif\0\0" + exif, quality=90
    )
    assert read_screenshot(file.getvalue()) == read_screenshot(shot())


def test_whatever_pillow_raises_is_a_refusal(monkeypatch):
    data = shot()
    monkeypatch.setattr(Image, "open", lambda *_, **__: struct.unpack("I", b""))
    with pytest.raises(InputError, match="broken"):
        read_screenshot(data)


@pytest.mark.parametrize("side", [6400, 60_000])
def test_too_many_pixels_are_refused_before_they_are_decoded(side):
    head = b"IHDR" + struct.pack(">II", side, side) + shot()[24:29]
    data = shot()[:12] + head + struct.pack(">I", zlib.crc32(head)) + shot()[33:]
    with pytest.raises(InputError, match="over 40 million pixels"):
        read_screenshot(data)


def test_what_lies_beside_a_board_is_not_read_as_a_line_of_it(monkeypatch):
    rows = position_in_play(Random(5), "intermediate")
    rows = ["H" * 18, *(f"H{row}H" for row in rows), "H" * 18]
    rows = ["".join("H" if sign == "F" else sign for sign in row) for row in rows]
    picture, (left, top) = drawn(rows)
    picture = ImageOps.expand(picture, 64, "#208020")
    left, top = left + 64, top + 64
    ImageDraw.Draw(picture).rectangle((0, 0, left - 1, picture.height), "#208020")
    too_wide = Lattice(Axis(left - 32, 32, 19), Axis(top, 32, 18))
    monkeypatch.setattr(reading, "lattices", lambda _: [too_wide])
    position = read_screenshot(as_sent(picture)).position
    assert (position.width, position.open_sides) == (18, ("left",))


def test_a_clean_part_of_a_board_is_not_taken_for_the_whole(monkeypatch):
    position = read_screenshot(shot()).position
    whole = reading._Attempt(56, (18, 16), True, reading.Reading(position, [(1, 1)] * 85))
    part = reading._Attempt(31, (10, 16), True, reading.Reading(position, []))
    attempts = iter([whole, part])
    monkeypatch.setattr(reading, "lattices", lambda _: [Lattice(Axis(0, 9, 9), Axis(0, 9, 9))] * 2)
    monkeypatch.setattr(reading, "_attempt", lambda *_: next(attempts))
    assert len(read_screenshot(shot()).position.open_sides) == 4


@pytest.mark.parametrize(("columns_lost", "rows_lost"), [(0, 2), (1, 0)])
def test_a_board_does_not_end_where_numbers_lie_beyond(monkeypatch, columns_lost, rows_lost):
    picture, (left, top) = drawn(ROWS)
    across = Axis(left + 32 * columns_lost, 32, 9 - columns_lost)
    down = Axis(top + 32 * rows_lost, 32, 9 - rows_lost)
    monkeypatch.setattr(reading, "lattices", lambda _: [Lattice(across, down)])
    sides = read_screenshot(as_sent(picture)).position.open_sides
    assert sides == (("top",) if rows_lost else ("left",))


def test_a_tile_that_is_only_roughly_like_the_hidden_ones_is_in_doubt():
    picture, (left, top) = drawn([*ROWS[:7], "HHHHHHH21", "HHHHHHH10"])
    x, y = left + 32 * 8, top + 32 * 8
    hidden = picture.crop((x - 64, y, x - 32, y + 32))
    picture.paste(Image.blend(hidden, Image.new("RGB", hidden.size, "blue"), 0.125), (x, y))
    assert list(read_screenshot(as_sent(picture)).doubts) == [(9, 9)]


def faces_with(monkeypatch, change, sides):
    """The faces of a drawn board, once `change` has had its way with the network's chances."""
    picture, (left, top) = drawn(ROWS)
    lattice = Lattice(Axis(left, 32, len(ROWS[0])), Axis(top, 32, len(ROWS)))
    read = faces.glyph_chances
    monkeypatch.setattr(faces, "glyph_chances", lambda ink: change(read(ink)))
    return picture, lattice, faces.Faces(picture, lattice, sides)


@pytest.mark.parametrize(("sides", "is_trusted"), [((), True), (ALL_SIDES, False)])
def test_a_part_needs_surer_digits(monkeypatch, sides, is_trusted):
    def shake_the_twos(chances):
        twos = chances.argmax(axis=1) == 2
        chances[twos] = 0
        chances[twos, 2:4] = 0.93, 0.07
        return chances

    *_, found = faces_with(monkeypatch, shake_the_twos, sides)
    assert (2 in found.show[found.numbers]) == is_trusted


@pytest.mark.parametrize(("sides", "is_a_board"), [((), True), (ALL_SIDES, False)])
def test_a_part_with_much_unread_ink_is_taken_to_lie_askew(monkeypatch, sides, is_a_board):
    def lose_a_fifth(chances):
        inked = chances.argmax(axis=1).nonzero()[0][: len(chances) // 5]
        chances[inked] = 0
        chances[inked, Glyph.OTHER] = 1
        return chances

    picture, lattice, _ = faces_with(monkeypatch, lose_a_fifth, sides)
    monkeypatch.setattr(faces, "_agreed", lambda _, chances: chances)
    assert bool(reading._attempt(picture, lattice, sides)) == is_a_board

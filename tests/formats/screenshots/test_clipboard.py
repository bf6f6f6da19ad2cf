import io
import struct
import sys

import pytest
from PIL import Image, ImageGrab

from minesweeper.errors import InputError, UnavailableError
from minesweeper.formats.pictures import read_clipboard
from tests.support.shots import shot


def cut_off():
    return Image.open(io.BytesIO(shot()[:200]))


def without_a_tool():
    raise NotImplementedError


@pytest.mark.parametrize(
    ("grab", "cause"),
    [
        (cut_off, "can't be read"),
        (lambda: struct.unpack("I", b""), "can't be read"),
        (without_a_tool, "wl-paste on Wayland"),
    ],
)
def test_a_clipboard_that_fails_says_why(monkeypatch, grab, cause):
    monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
    with pytest.raises(UnavailableError, match=cause):
        read_clipboard()


@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_only_on_macos_may_the_picture_be_a_files_icon(monkeypatch, platform):
    monkeypatch.setattr(ImageGrab, "grabclipboard", lambda: Image.new("RGB", (64, 64)))
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(InputError, match="no Minesweeper board") as refusal:
        read_clipboard()
    assert ("Finder" in str(refusal.value)) == (platform == "darwin")

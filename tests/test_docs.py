import doctest
import re

import pytest

from minesweeper.cli.arguments import SUBCOMMANDS
from minesweeper.formats.replays.record_json import read_record
from minesweeper.records.ranks import RANKS
from minesweeper.records.timeline import Timeline
from minesweeper.tui.settings.preferences import Preferences
from tests.support.commands import ROOT


def page(name):
    return (ROOT / name).read_text("utf-8")


def block(name, language):
    return re.search(f"(?s)```{language}\n(.*?)```", page(name))[1]


def test_the_python_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_the_example_record():
    assert Timeline(read_record(block("docs/formats.md", "json"))).game.status == "won"


def test_the_example_settings(home):
    home.mkdir()
    (home / "settings.toml").write_text(block("docs/playing.md", "toml"))
    assert Preferences({}).file.problem == ""


def test_the_tables_match_the_code():
    for rank in RANKS:
        assert f"| {rank.name} | {rank.xp:,} |" in page("docs/playing.md")
    for name, command in SUBCOMMANDS.items():
        line = re.search(rf"\| `{name}\b.*", page("docs/commands.md"))[0]
        options = set(re.findall(r"--[a-z-]+", command.arguments)) - {"--ascii", "--theme"}
        assert all(option in line for option in options)


@pytest.mark.parametrize("path", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=str)
def test_links_lead_somewhere(path):
    for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
        target = path.parent / name if name else path
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in headings]

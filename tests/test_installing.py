import ast
import os
import shutil
import subprocess
import sys

import pytest

from tests.scripts import pyz
from tests.support.commands import ROOT, environment, run

posix = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="argparse words its help by version")
def test_the_man_page_and_the_completions_are_current():
    pytest.importorskip("shtab")
    from tests.scripts.manuals import manuals

    for path, text in manuals().items():
        assert path.read_text("utf-8") == text, "run: python3 tests/run.py manuals"


@posix
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pu", "puzzle"),
        ("play --gu", "--guesses"),
        ("train ho", "hole"),
        ("text --style sp", "spoken"),
    ],
)
def test_bash_completes(typed, offered):
    words = f"minesweeper {typed}"
    script = (
        run("completion", "bash").out
        + f"""
        COMP_WORDS=({words}); COMP_CWORD={words.count(" ")}; COMP_LINE="{words}"
        _shtab_minesweeper; echo "${{COMPREPLY[@]}}" """
    )
    assert subprocess.run(
        ["bash", "-c", script], capture_output=True, text=True
    ).stdout.split() == [offered]


@pytest.mark.skipif(not shutil.which("zsh"), reason="zsh is not installed")
def test_zsh_takes_its_script():
    subprocess.run(["zsh", "-n"], input=run("completion", "zsh").stdout, check=True)


def test_the_single_file_runs_on_a_bare_python(tmp_path, terminal, monkeypatch):
    pyz.build(str(tmp_path / "minesweeper.pyz"))
    monkeypatch.chdir(tmp_path)
    program = [sys.executable, "-I", "-S", "minesweeper.pyz"]
    assert "Win rate" in run("bot", "b", "--games", "20", "--jobs", "2", program=program).out
    assert (
        run("completion", "zsh", program=program).out
        == (ROOT / "minesweeper/cli/completion.zsh").read_text()
    )
    game = terminal("play", "60x40/300", program=program, PYTHONPATH=None)
    game.wait_for("Mines 300")
    game.press("space o", then="Odds:")


def test_an_old_python_is_told_which_it_needs(tmp_path):
    pyz.build(str(tmp_path / "minesweeper.pyz"))
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 6)")
    told = "minesweeper needs Python 3.11 or newer, and this is Python 3.9.6"

    def errors(*arguments):
        path = os.pathsep.join([str(tmp_path), str(ROOT)])
        options = {"env": environment(PYTHONPATH=path), "cwd": tmp_path, "text": True}
        result = subprocess.run([sys.executable, *arguments], capture_output=True, **options)
        assert (result.returncode, result.stdout) == (1, "")
        return result.stderr.splitlines()

    assert errors("-m", "minesweeper") == errors("minesweeper.pyz") == [told]
    assert errors("-c", "import minesweeper")[-1] == f"ImportError: {told}"


@pytest.mark.parametrize("name", ["__init__.py", "__main__.py"])
def test_what_runs_before_the_version_check_parses_on_any_python(name):
    tree = ast.parse((ROOT / "minesweeper" / name).read_text("ascii"), feature_version=(3, 4))
    for node in ast.walk(tree):  # Python 2 lacks these too.
        assert not isinstance(node, ast.JoinedStr | ast.Starred)
        assert not (getattr(node, "annotation", None) or getattr(node, "returns", None))

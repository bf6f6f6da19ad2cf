import pytest


@pytest.fixture(autouse=True)
def no_particular_terminal(monkeypatch):
    """The screens' words depend on the terminal that the tests are run from."""
    for name in ("TERM_PROGRAM", "LC_TERMINAL", "STY", "TMUX", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)

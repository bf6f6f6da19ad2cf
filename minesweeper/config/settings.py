"""The settings file: TOML that the game and the player may both edit."""

import os
import re
from collections.abc import Callable, Iterator
from typing import Any

from minesweeper.errors import InputError, UnavailableError, quoted

Value = str | bool | list[str]
# Given a setting's name (`keys.dig` for a key binding) and value, returns the value to use.
Check = Callable[[str, object], Value]

_MAX_BYTES = 100_000


class SettingsFile:
    """A file with any fault is left as it is; its sound settings still apply."""

    def __init__(self, path: str, check: Check) -> None:
        self.path = path
        self.values: dict[str, Value] = {}
        self.problem = ""
        try:
            found = list(_flatten(_parse(self._text())))
        except InputError as error:
            self.problem = str(error)
            found = []
        for name, value in found:
            try:
                self.values[name] = check(name, value)
            except InputError as error:
                self.problem = self.problem or str(error)

    def change(self, changes: dict[str, Value]) -> None:
        """Apply the changes, and store them with the file's comments kept."""
        from minesweeper.config.disk import write_whole

        self.values.update(changes)
        try:
            if self.problem:
                raise InputError(self.problem)
            text = self._text()
            wanted = dict(_flatten(_parse(text))) | changes
            for name, value in changes.items():
                text = _patch(text, name, value)
            if not _holds(text, wanted):  # The file is laid out in a way that a patch can't follow.
                text = ""
                for name, value in wanted.items():
                    text = _patch(text, name, value)
            os.makedirs(os.path.dirname(os.path.realpath(self.path)), exist_ok=True)
            write_whole(self.path, text.replace("\n", os.linesep))
        except (InputError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise UnavailableError(f"Not saved to {self.path}: {cause}") from None

    def _text(self) -> str:
        if not os.path.isfile(self.path):
            return ""
        import json

        try:
            with open(self.path, "rb") as file:
                data = file.read(_MAX_BYTES + 1)
        except OSError as error:
            raise InputError(error.strerror) from None
        if len(data) > _MAX_BYTES:
            raise InputError("the file is too large")
        return re.sub("\r\n?", "\n", data.decode(json.detect_encoding(data), "replace"))


def _parse(text: str) -> dict[str, Any]:
    if not text:
        return {}
    import tomllib  # Slow to load, and many players have no file.

    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise InputError(str(error)) from None
    except RecursionError:
        raise InputError(f"{quoted(text)} is nested too deeply") from None


def _flatten(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", item) for inner, item in value.items())
        else:
            yield name, value


def _holds(text: str, wanted: dict[str, Any]) -> bool:
    try:
        return dict(_flatten(_parse(text))) == wanted
    except InputError:
        return False


def _patch(text: str, name: str, value: Value) -> str:
    import json  # Its strings, booleans and lists are TOML too.

    table, _, key = name.rpartition(".")
    line = f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if text and not text.endswith("\n"):
        text += "\n"
    header = re.search(rf"(?m)^\[{table}\].*\n" if table else r"\A", text)
    if not header:
        return f"{text}\n[{table}]\n{line}\n"
    following = re.compile(r"(?m)^\[|\Z").search(text, header.end())
    assert following
    start, end = header.end(), following.start()
    setting = (
        rf"""(?m)^[ \t]*{key}[ \t]*=(?:"[^"\n]*"|'[^'\n]*'|[^#\n])*?(?=[ \t]*(?:#[^"'\n]*)?$)"""
    )
    section, replaced = re.subn(setting, lambda _: line, text[start:end], count=1)
    if not replaced:
        body = section.rstrip("\n")
        section = f"{body}\n{line}{section[len(body) :]}" if body else f"{line}\n{section}"
    return text[:start] + section + text[end:]

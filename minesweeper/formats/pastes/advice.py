"""The `--signs` for a refusal to show. The text is read with them first, so they work."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice, product
from typing import TypeVar

from minesweeper.errors import InputError, quoted
from minesweeper.formats.pastes.lines import BARS, EMPTY, cells_of, lines_of
from minesweeper.formats.pastes.rows import CHANCE_WORD
from minesweeper.formats.pastes.signs import EMPTY_NAME, Alphabet, Signs, UnclearSignsError

T = TypeVar("T")

_MOST_SIGNS = 3  # Each one more takes three times the readings.
_MOST_READ = 600_000  # Characters, over all the readings.
_MEANINGS = {"H": "hidden", "0": "blank", "F": "a flag", ".": "safe", "*": "a mine"}


def read_or_advise(
    text: str,
    signs: Signs,
    alphabet: Alphabet,
    read: Callable[[Signs], T],
    meanings: Callable[[str], str],
    merit: Callable[[T], tuple[int, ...]],
) -> T:
    """`meanings` gives those that a sign may have. `merit` ranks the readings, for advice only."""
    try:
        return read(signs)
    except InputError as error:
        refusal = error
    strangers = _strangers(text[:_MOST_READ], alphabet)
    trials = _trials(signs, refusal, strangers, meanings)
    if re.search("(?m)^[,;\t]|[,;\t]$", text):  # The rows may end in empty cells.
        trials += _trials(signs, InputError(), [EMPTY], meanings)
    readings = []
    for trial in islice(trials, _MOST_READ // max(1, len(text))):  # The list grows meanwhile.
        try:
            readings.append((merit(read(trial)), trial))
        except InputError as error:
            if len(trial) - len(signs) < _MOST_SIGNS:
                trials += _trials(trial, error, strangers, meanings)
    if not readings:
        raise refusal
    _, best = max(readings, key=lambda reading: reading[0])
    names = {sign: EMPTY_NAME if sign == EMPTY else sign.lower() for sign in best}
    option = " ".join(f"{names[sign]}={ours}" for sign, ours in best.items())
    means = " and ".join(
        f"{'an empty cell' if sign == EMPTY else quoted(names[sign])} is {_MEANINGS[ours]}"
        for sign, ours in best.items()
        if sign not in signs
    )
    raise InputError(f"{refusal}. If {means}, use --signs {quoted(option, limit=200)}")


def _strangers(text: str, alphabet: Alphabet) -> list[str]:
    """The foreign signs on lines that may be rows, commonest first."""
    lines = [line.text for line in lines_of(text) if len(cells_of(line.text)) >= CHANCE_WORD]
    known = re.compile(f"[{re.escape(alphabet.signs + BARS + '9/[]<>`')}]")
    filled = [line for line in lines if lines[1:] and not alphabet.only_draws(line)]
    foreign = [known.sub("", cells_of(line)) for line in filled]
    in_rows = [signs for signs in foreign if len(set(signs)) <= _MOST_SIGNS]
    return [sign for sign, _ in Counter("".join(in_rows)).most_common() if sign.isprintable()]


def _trials(
    signs: Signs, error: InputError, strangers: list[str], meanings: Callable[[str], str]
) -> list[Signs]:
    """Each way to name the signs that the error is about, or else the commonest foreign one."""
    unnamed = [sign for sign in strangers if sign not in signs][:1]
    if isinstance(error, UnclearSignsError):
        unnamed = [sign for sign in error.signs if sign not in signs][:_MOST_SIGNS] or unnamed
    choices = product(*map(meanings, unnamed)) if unnamed else ()
    return [{**signs, **dict(zip(unnamed, choice, strict=True))} for choice in choices]

"""One order for what two stores hold."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import accumulate
from operator import itemgetter
from typing import TypeVar

Date = TypeVar("Date", int, str)
T = TypeVar("T")


def by_date(*sides: Sequence[tuple[Date, T]]) -> Iterator[T]:
    """Each side's own order stands, whatever its clock did: no item is older than one before it."""
    dated = (
        zip(accumulate((date for date, _ in side), max), map(itemgetter(1), side), strict=True)
        for side in sides
    )
    return (item for _, item in merge(*dated, key=itemgetter(0)))

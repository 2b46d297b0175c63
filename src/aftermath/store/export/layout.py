"""What the two directions share: an export's mark, its checksum, and its numbers."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any

MARK = "aftermath-campaign"
MOST_BYTES = 500_000_000
_MOST_DIGITS = 15
Record = dict[str, Any]


class Checksum:
    """Of the content with its keys sorted, so that a tool may lay the file out anew. Give it the keys in order."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()
        self._gap = "{"

    def add(self, key: str, value: object) -> None:
        self._digest.update(f'{self._gap}"{key}": {json.dumps(value, sort_keys=True)}'.encode())
        self._gap = ", "

    def through(self, key: str, items: Iterable[Any]) -> Iterator[Any]:
        """Add a list, as its items are taken."""
        self._digest.update(f'{self._gap}"{key}": ['.encode())
        self._gap, gap = ", ", ""
        for item in items:
            self._digest.update((gap + json.dumps(item, sort_keys=True)).encode())
            gap = ", "
            yield item
        self._digest.update(b"]")

    def __str__(self) -> str:
        whole = self._digest.copy()
        whole.update(b"}")
        return whole.hexdigest()


def plain(number: float) -> float:
    """JSON has one kind of number, and tools write 8.0 and 8 as they please."""
    return int(number) if number.is_integer() and abs(number) < 10**_MOST_DIGITS else number


def whole_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError("a number is far too large")
    return int(digits)


def compact(value: object) -> str:
    """As the campaign file holds JSON."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

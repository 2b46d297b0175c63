"""Holding off floods, and guesses at the TV's code."""

import secrets
import time
from collections.abc import Hashable

from aftermath.sharing import limits
from aftermath.sharing.links import Link, LinkFile

_MOST_SENDERS = 1_000


class Rations:
    """Each sender has a burst of requests, which comes back at a steady rate."""

    def __init__(self) -> None:
        self._left: dict[Hashable, tuple[float, float]] = {}

    def take(self, sender: Hashable) -> bool:
        now = time.monotonic()
        left, then = self._left.pop(sender, (limits.BURST, now))
        left = min(limits.BURST, left + (now - then) * limits.EACH_SECOND)
        self._left[sender] = left - 1 if left >= 1 else left, now
        if len(self._left) > _MOST_SENDERS:
            del self._left[next(iter(self._left))]
        return left >= 1


class CodeLock:
    """A code opens the table's page once. A few wrong guesses, from anyone, spend it too."""

    def __init__(self, file: LinkFile) -> None:
        self._file = file
        self._code, self._wrong = "", 0

    def open(self, typed: str) -> Link | None:
        code = self._file.read().live_code
        if not code:
            return None
        if code != self._code:
            self._code, self._wrong = code, 0
        is_right = secrets.compare_digest("".join(typed.split()).encode(), code.encode())
        self._wrong += not is_right
        if not is_right and self._wrong < limits.CODE_GUESSES:
            return None
        with self._file.changing() as links:
            links.code = ""
            return links.of(None) if is_right else None

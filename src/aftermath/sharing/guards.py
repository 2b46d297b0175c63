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
    """A code opens the table's page once. A few wrong guesses, from anyone, spend it too.

    A form sent twice, as by a double press, counts once and gets the same reply.
    """

    def __init__(self, file: LinkFile) -> None:
        self._file = file
        self._code = ""
        self._wrong: set[str] = set()
        # The form that the code was spent on, what that opened, and until when it may be sent again.
        self._spent: tuple[str, Link | None, float] = "", None, 0

    def open(self, typed: str, form: str) -> Link | None:
        """`form` is a secret that each copy of the form has to itself."""
        typed = "".join(typed.split())
        spent_on, opened, until = self._spent
        if form and _matches(form, spent_on) and time.monotonic() < until:
            return opened
        code = self._file.read().live_code
        if not code:
            return None
        if code != self._code:
            self._code, self._wrong = code, set()
        is_right = _matches(typed, code)
        if not is_right:
            self._wrong.add(typed)
            if len(self._wrong) < limits.CODE_GUESSES:
                return None
        with self._file.changing() as links:
            links.code = ""
            opened = links.of(None) if is_right else None
        if opened:
            self._spent = form, opened, time.monotonic() + limits.CODE_REPEAT_SECONDS
        return opened


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())

"""The part of the log in view, read from one end and a little at a time, so that no key waits for a search."""

import time
from collections.abc import Sequence
from copy import copy

from aftermath.engine.state.events import TURN_BEGAN, Event
from aftermath.table import Table

# Most frames need only the last few steps. A search goes on in larger stretches, each about a millisecond.
_FIRST_STRETCH, _LONGEST_STRETCH = 2, 400
_SECONDS_AT_ONCE = 0.002


class LogReader:
    def __init__(self, table: Table, holding: str = "", from_start: bool = False, whole: bool = False) -> None:
        # The party pane says who is up, and in a short pane those lines would crowd out what was done.
        self._without = "" if whole else TURN_BEGAN.kind
        self._past, self._holding, self.from_start = table.past, holding, from_start
        # Beginning with the event at the end that is read from.
        self.events: list[Event] = []
        self._unread = range(1, table.place.head + 1)
        self._stretch = _FIRST_STRETCH
        # How many are in force.
        self.steps = table.step

    def read(self, count: int) -> bool:
        """Toward having this many events. False if it must be called again for the rest."""
        deadline = time.monotonic() + _SECONDS_AT_ONCE
        while len(self.events) < count and self._unread:
            self._read_a_stretch(count - len(self.events))
            # Only a search can find nothing in a long stretch.
            if self._holding and time.monotonic() > deadline:
                break
        return len(self.events) >= count or not self._unread

    def followed_by(self, added: Sequence[Event]) -> "LogReader":
        """The log after one more step, with no reading."""
        log = copy(self)
        log.events = [event for event in reversed(added) if event.kind != self._without] + self.events
        log.steps += 1
        return log

    def _read_a_stretch(self, wanted: int) -> None:
        size = self._stretch
        if self.from_start:
            steps, self._unread = self._unread[:size], self._unread[size:]
        else:
            steps, self._unread = self._unread[-size:], self._unread[:-size]
        found = [event for event in self._past.within(steps, self._holding) if event.kind != self._without]
        self.events += found if self.from_start else reversed(found)
        if len(found) < wanted:
            self._stretch = min(2 * size, _LONGEST_STRETCH)

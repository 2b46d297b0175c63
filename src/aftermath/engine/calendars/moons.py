"""Moons and their phases."""

import math
from typing import NamedTuple

_QUARTERS = ("new", "first quarter", "full", "last quarter")
_AFTER_EACH = ("waxing crescent", "waxing gibbous", "waning gibbous", "waning crescent")


class Moon(NamedTuple):
    name: str
    # Days from one new moon to the next.
    cycle: float
    # The ordinal of any new moon. A whole number is the middle of that day.
    new: float = 0

    def phase(self, ordinal: int) -> str:
        """A quarter names the one day in which it falls."""
        quarter = self._quarters_by(ordinal + 0.5)
        if quarter == self._quarters_by(ordinal - 0.5):
            return _AFTER_EACH[quarter % 4]
        return _QUARTERS[quarter % 4]

    def next_full(self, ordinal: int) -> int:
        """The first day after this one on which it is full."""
        quarter = self._quarters_by(ordinal + 0.5) + 1
        quarter += (2 - quarter) % 4
        return math.ceil(round(self.new + quarter * self.cycle / 4 - 0.5, 6))

    def _quarters_by(self, moment: float) -> int:
        return math.floor(round((moment - self.new) * 4 / self.cycle, 8))

"""What is read from another tool's calendar, whichever the tool."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from aftermath.engine.calendars.calendar import Calendar
from aftermath.engine.calendars.typed_dates import name_key


class Found(NamedTuple):
    calendar: Calendar
    today: int
    # What the file has and the tracker does not keep.
    dropped: list[str]
    remarks: list[str]


@dataclass
class Names:
    """Other tools let two months or two weekdays share a name. Here a date is typed, so each needs its own."""

    remarks: list[str]
    taken: set[str] = field(default_factory=set)

    def own(self, name: str) -> str:
        own, numbers = name, count(2)
        while name_key(own) in self.taken:
            own = f"{name} {next(numbers)}"
        if own != name:
            self.remarks.append(f"Another {name} is named {own}.")
        self.taken.add(name_key(own))
        return own

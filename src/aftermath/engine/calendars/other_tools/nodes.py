"""Reading another tool's JSON, with the key named in every refusal."""

import math
from contextlib import suppress
from dataclasses import dataclass

from aftermath.engine import limits
from aftermath.engine.calendars import vetting
from aftermath.engine.calendars.moons import Moon
from aftermath.engine.calendars.typed_dates import name_key
from aftermath.engine.refusal import Refusal, naming
from aftermath.engine.text import excerpt


@dataclass(frozen=True)
class Node:
    value: object
    key: str = ""

    def __getitem__(self, name: str) -> "Node":
        """One that is missing has the value None."""
        held = {} if self.value in (None, []) else self.value
        if not isinstance(held, dict):
            raise self.refuse("It should be an object.")
        return Node(held.get(name), f"{self.key}.{name}".lstrip("."))

    def __bool__(self) -> bool:
        return bool(self.value) and self.value not in ("false", "0")

    def refuse(self, why: str) -> Refusal:
        return Refusal(f"{self.key}: {why}")

    def items(self, most: int) -> list["Node"]:
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self.refuse("It should be a list.")
        with naming(self.key):
            vetting.require_few(self.value, most)
        return [Node(value, f"{self.key}[{at}]") for at, value in enumerate(self.value)]

    def number(self, default: float | None = None) -> float:
        """Both tools save some numbers as text."""
        if self.value in (None, ""):
            if default is None:
                raise self.refuse("It is missing.")
            return default
        if isinstance(self.value, int | float | str) and not isinstance(self.value, bool):
            with suppress(ValueError, OverflowError):
                if math.isfinite(number := float(self.value)):
                    return number
        raise self.refuse(f"{excerpt(str(self.value))} is not a number.")

    def whole(self, default: int | None = None) -> int:
        number = self.number(default)
        if number != int(number) or abs(number) > limits.LAST_YEAR:
            raise self.refuse(f"{number:.10g} is not a whole number within the limit of {limits.LAST_YEAR:,}.")
        return int(number)

    def month(self, months: int) -> int:
        """The number of one of so many."""
        if not 0 <= (month := self.whole()) < months:
            raise self.refuse(f"There is no month {month}. They are counted from 0 to {months - 1}.")
        return month

    def text(self) -> str:
        if isinstance(self.value, list | dict):
            raise self.refuse("It should be text.")
        return "" if self.value is None else str(self.value).strip()

    def name(self, default: str = "") -> str:
        text = self.text() or default
        if not text:
            raise self.refuse("It has no name.")
        with naming(self.key):
            return vetting.name(text)

    def moon(self, cycle_key: str, new: float) -> Moon:
        name, cycle = self["name"].name("Moon"), self[cycle_key].number()
        with naming(self[cycle_key].key):
            return vetting.moon(name, cycle, new)

    def forbid(self, feature: str) -> None:
        if self:
            raise self.refuse(f"{feature} is not built.")

    def require(self, usual: int, otherwise: str) -> None:
        if self.number(usual) != usual:
            raise self.refuse(f"It is {self.number():.10g}, and {otherwise} is not built.")


class Names:
    """Other tools let two months or two weekdays share a name. Here a date is typed, so each needs its own."""

    def __init__(self, remarks: list[str]) -> None:
        self.remarks = remarks
        self.taken: set[str] = set()

    def own(self, saved: Node, default: str = "") -> str:
        own = name = saved.name(default)
        number = 1
        while name_key(own) in self.taken:
            number += 1
            own = f"{name} {number}"
        if own != name:
            self.remarks.append(f"Another {name} is named {own}.")
        self.taken.add(name_key(own))
        return own

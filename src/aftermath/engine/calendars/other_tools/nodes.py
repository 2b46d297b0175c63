"""Reading another tool's JSON, with the key named in every refusal."""

import math
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass

from aftermath.engine import limits
from aftermath.engine.calendars import vetting
from aftermath.engine.prepared.entries import excerpt
from aftermath.engine.refusal import Refusal


@dataclass(frozen=True)
class Node:
    value: object
    key: str = ""

    def __getitem__(self, name: str) -> "Node":
        """One that is missing has the value None."""
        if self.value is not None and not isinstance(self.value, dict) and self.value != []:
            raise self.refuse("It should be an object.")
        return Node(self.value.get(name) if isinstance(self.value, dict) else None, f"{self.key}.{name}".lstrip("."))

    def __bool__(self) -> bool:
        return bool(self.value) and self.value not in ("false", "0")

    def refuse(self, why: str) -> Refusal:
        return Refusal(f"{self.key}: {why}")

    def blamed(self) -> AbstractContextManager[None]:
        return vetting.at_key(self.key)

    def items(self, most: int) -> list["Node"]:
        if self.value is None:
            return []
        if not isinstance(self.value, list):
            raise self.refuse("It should be a list.")
        with self.blamed():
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

    def text(self) -> str:
        if isinstance(self.value, list | dict):
            raise self.refuse("It should be text.")
        return "" if self.value is None else str(self.value).strip()

    def name(self, default: str = "") -> str:
        text = self.text() or default
        if not text:
            raise self.refuse("It has no name.")
        with self.blamed():
            return vetting.name(text)

    def require(self, usual: int, otherwise: str) -> None:
        if self.number(usual) != usual:
            raise self.refuse(f"It is {self.number():.10g}, and {otherwise} is not built.")

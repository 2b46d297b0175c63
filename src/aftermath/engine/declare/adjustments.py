"""Values that measure something, and adjusting one by a sign: `health=+5`."""

import re
from typing import Any, NamedTuple

from aftermath.engine.declare.values import SIGNED, SIGNS, Choices, Duration, Either, Number, OutOf, Value, Words
from aftermath.engine.frozen import frozen
from aftermath.engine.refusal import Refusal


def measure_of(reads: object) -> Number | OutOf | Duration | None:
    """The number, pool or duration that a value is read as, if it is any of them."""
    if isinstance(reads, Either | Adjustable):
        return measure_of(reads.value)
    return reads if isinstance(reads, Number | OutOf | Duration) else None


class Adjustment(NamedTuple):
    """`+5`, or `+5/+5` for a pool: numbers to add to a field's present ones."""

    reads: Value[Any]
    numbers: tuple[int, ...]
    # One that is not signed takes the place of the present one.
    signed: tuple[bool, ...]


class Amendment(NamedTuple):
    """`+cold` or `-cold`: words to add to a field's list, or to take from it."""

    reads: Words
    words: list[str]
    adds: bool

    def made_to(self, typed: str) -> list[str]:
        others = [word for word in self.reads.read(typed) if word not in self.words]
        return others + self.words if self.adds else others


@frozen
class Adjustable(Value[Any]):
    """A field as `set` reads it. On whatever can't be negative, a sign adjusts it."""

    value: Value[Any]

    @classmethod
    def around(cls, value: Value[Any]) -> Value[Any]:
        measure = measure_of(value)
        is_a_count = isinstance(measure, Number) and measure.is_a_count
        return cls(value) if is_a_count or isinstance(measure, OutOf) or isinstance(value, Words) else value

    @property
    def wanted(self) -> str:
        return self.value.wanted

    @property
    def choices(self) -> Choices:
        return self.value.choices

    def read(self, text: str) -> Any:
        return self.value.read(text)

    def typed(self, text: str) -> Any:
        parts = [part.strip() for part in (text.split("/", 1) if isinstance(self.value, OutOf) else [text])]
        signed = tuple(part.startswith(SIGNS) for part in parts)
        if not any(signed):
            return self.value.typed(text)
        if isinstance(self.value, Words):
            if re.search(r"[,;] *[-−–]" if text[0] == "+" else r"\+", text):
                raise Refusal("A list is added to or taken from, and not both at once.", "Give two lines.")
            return Amendment(self.value, self.value.read(re.sub("(^|,) *[-−–]", ",", text)), adds=text[0] == "+")
        return Adjustment(self.value, tuple(map(SIGNED.typed, parts)), signed)

    def reach(self, words: list[str]) -> int:
        return self.value.reach(words)

"""Values that measure something, and adjusting one by a sign: `health=+5`."""

from typing import Any, NamedTuple

from aftermath.engine.declare.values import SIGNED, SIGNS, Duration, Either, Number, OutOf, Value
from aftermath.engine.frozen import frozen


def measure_of(reads: object) -> Number | OutOf | Duration | None:
    """The number, pool or duration that a value is read as, if it is any of them."""
    inner = reads.value if isinstance(reads, Either | Adjustable) else reads
    if isinstance(inner, Either):
        return measure_of(inner)
    return inner if isinstance(inner, Number | OutOf | Duration) else None


class Adjustment(NamedTuple):
    """`+5`, or `+5/+5` for a pool: numbers to add to a field's present ones."""

    reads: Value[Any]
    numbers: tuple[int, ...]
    # One that is not signed takes the place of the present one.
    signed: tuple[bool, ...]
    # What a sheet that does not list the field holds.
    unlisted: str


@frozen
class Adjustable(Value[Any]):
    """A field as `set` reads it. On whatever can't be negative, a sign adjusts it."""

    value: Value[Any]
    unlisted: str = ""

    @classmethod
    def around(cls, value: Value[Any], declared: bool = True) -> Value[Any]:
        measure = measure_of(value)
        if isinstance(measure, Number) and measure.least is not None and measure.least >= 0:
            # A sheet may leave out a declared number that is 0.
            return cls(value, "0" if declared else "")
        return cls(value) if isinstance(measure, OutOf) else value

    @property
    def wanted(self) -> str:
        return self.value.wanted

    def read(self, text: str) -> Any:
        return self.value.read(text)

    def typed(self, text: str) -> Any:
        parts = [part.strip() for part in (text.split("/", 1) if isinstance(self.value, OutOf) else [text])]
        signed = tuple(part.startswith(SIGNS) for part in parts)
        if not any(signed):
            return self.value.typed(text)
        return Adjustment(self.value, tuple(map(SIGNED.typed, parts)), signed, self.unlisted)

    def reach(self, words: list[str]) -> int:
        return self.value.reach(words)

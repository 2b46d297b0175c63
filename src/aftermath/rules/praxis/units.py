"""Temperatures and heights. The rules are metric, and °F and feet are converted to the nearest whole unit."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from aftermath.engine.declare.values import Number
from aftermath.engine.frozen import frozen
from aftermath.engine.rolls.formulas import Formula, Thrower, Worked

# The unit that ends an amount: the ` °F` of `105 °F`, or the `ft` of `2d6+20ft`.
_UNIT = re.compile(r"(?:(?<=[\d)])|\s)\s*(?:[°º]|deg(?:rees?)?)?\s*([a-z]*|['’′])$", re.IGNORECASE)


class Conversion(NamedTuple):
    name: str
    ratio: Fraction
    zero: int = 0


@dataclass(frozen=True)
class Converted(Formula):
    conversion: Conversion

    def work(self, throw: Thrower) -> Worked:
        amount, working = super().work(throw)
        exact = (amount - self.conversion.zero) * self.conversion.ratio
        return Worked(math.floor(exact + Fraction(1, 2)), f"{working} {self.conversion.name}")


@frozen
class Measure(Number):
    """A number, sum or roll, which may end in a unit."""

    example: str = ""
    # By each spelling. The rules' own unit needs no conversion.
    units: Mapping[str, Conversion | None] = field(default_factory=dict)

    @property
    def wanted(self) -> str:
        return self.example

    def typed(self, text: str) -> int:
        text = text.strip()
        unit = _UNIT.search(text)
        if unit is None or unit[1].casefold() not in self.units:
            return super().typed(text)
        amount, conversion = text[: unit.start()], self.units[unit[1].casefold()]
        return self._amount(Converted(amount, conversion)) if conversion else super().typed(amount)

    def reach(self, words: list[str]) -> int:
        count = super().reach(words)
        while count < len(words) and self._is_unit(words[count]):
            count += 1
        return count

    def _is_unit(self, word: str) -> bool:
        unit = _UNIT.match(f" {word}")
        return unit is not None and unit[1].casefold() in self.units


_FAHRENHEIT = Conversion("°F in °C", Fraction(5, 9), zero=32)
_FEET = Conversion("ft in metres", Fraction("0.3048"))

TEMPERATURE = Measure(
    least=-273,
    most=9_999,
    example="whole degrees Celsius such as -12, or Fahrenheit such as 105F",
    units=dict.fromkeys(("", "c", "celsius")) | dict.fromkeys(("f", "fahrenheit"), _FAHRENHEIT),
)
HEIGHT = Measure(
    example="whole metres such as 8, or feet such as 26ft",
    units=dict.fromkeys(("m", "metre", "metres", "meter", "meters"))
    | dict.fromkeys(("ft", "foot", "feet", "'", "’", "′"), _FEET),
)

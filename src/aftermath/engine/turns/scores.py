"""Initiative as it is typed: a number, with decimals to break ties, or dice."""

import re
from collections.abc import Callable

from aftermath.engine.declare.values import SIGNED, Value
from aftermath.engine.refusal import Misfit
from aftermath.engine.rolls import formulas
from aftermath.engine.rolls.formulas import Amount, Formula

_DECIMAL = re.compile(r"[-+]?\d{0,5}[.,]\d{1,3}")
Score = int | float | Formula


class Initiative(Value[Score]):
    wanted = "a number such as 12 or 12.5, or dice such as 1d20+2"

    def read(self, text: str) -> Score:
        return self._decimal_or(SIGNED.read, text)

    def typed(self, text: str) -> Score:
        return self._decimal_or(SIGNED.typed, text)

    def reach(self, words: list[str]) -> int:
        return formulas.reach(words)

    def _decimal_or(self, read: Callable[[str], int], text: str) -> Score:
        if _DECIMAL.fullmatch(text.strip()):
            number = float(text.replace(",", "."))
            return int(number) if number.is_integer() else number
        try:
            return read(text)
        except Misfit:
            raise self.refuse(text) from None


class Unrolled(Initiative):
    """An initiative whose dice are left for the command to roll, as it does for each character."""

    def typed(self, text: str) -> Score:
        value = super().typed(text)
        if isinstance(value, Amount):
            return value.formula if value.formula.has_dice else int(value)
        return value

    read = typed


INITIATIVE, UNROLLED = Initiative(), Unrolled()
